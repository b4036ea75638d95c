"""The terminal as a listener: notes and progress bars on standard error."""

from collections.abc import Iterator
from contextlib import contextmanager

from rich import progress as bars

from snc_search.files import printable
from snc_search.report.terminal.console import console
from snc_search.study.execution.events import Event, Listener, Note, Progress


@contextmanager
def terminal_listener(progress: bool) -> Iterator[Listener]:
    """Without `progress`, only important notes are shown."""
    columns = bars.TextColumn("{task.description}", markup=False), bars.BarColumn(), bars.TaskProgressColumn()
    out = console(stderr=True)
    display = bars.Progress(*columns, bars.TimeRemainingColumn(), console=out, transient=True, refresh_per_second=4)
    tasks: dict[str, bars.TaskID] = {}

    def show(event: Event) -> None:
        if isinstance(event, Note) and (progress or event.important):
            out.print(printable(event.message), soft_wrap=True)
        elif isinstance(event, Progress):
            if event.task not in tasks:
                tasks[event.task] = display.add_task(printable(event.task))
            display.update(tasks[event.task], completed=event.done, total=event.total, visible=event.done < event.total)

    if progress and (out.is_terminal or out.is_jupyter):
        display.start()
    try:
        yield show
    finally:
        display.live.stop()
