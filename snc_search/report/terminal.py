"""Progress bars and tables in the terminal."""

import sys
import threading
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import Any, Self

from rich import box
from rich import progress as bars
from rich.console import Console
from rich.table import Column, Table

from snc_search.files import printable
from snc_search.shell import command_line
from snc_search.study.progress import Progress


def console(stderr: bool = False) -> Console:
    """Users' text is never read as markup."""
    plain = Console(stderr=stderr, markup=False, emoji=False, highlight=False)
    if not (plain.is_terminal or plain.is_jupyter):
        plain.width = 160
    return plain


class Bars(Progress):
    """Progress on standard error."""

    def __init__(self) -> None:
        columns = (
            bars.TextColumn("{task.description}", markup=False),
            bars.BarColumn(),
            bars.TaskProgressColumn(),
        )
        self._bars = bars.Progress(
            *columns,
            bars.TimeRemainingColumn(),
            console=console(stderr=True),
            transient=True,
            refresh_per_second=4,
        )
        self._tasks: dict[str, bars.TaskID] = {}
        self._lock = threading.Lock()

    def __enter__(self) -> Self:
        if self._bars.console.is_terminal or self._bars.console.is_jupyter:
            self._bars.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._bars.live.stop()

    def say(self, message: str) -> None:
        self._bars.console.print(printable(message), soft_wrap=True)

    def advance(self, task: str, done: float, total: float) -> None:
        with self._lock:
            if task not in self._tasks:
                self._tasks[task] = self._bars.add_task(printable(task))
            self._bars.update(self._tasks[task], completed=done, total=total, visible=done < total)


class WarningsOnly(Progress):
    def warn(self, message: str) -> None:
        print(printable(message), file=sys.stderr)


def progress_for(shown: bool) -> AbstractContextManager[Progress]:
    return Bars() if shown else nullcontext(WarningsOnly())


def plain_table(*headers: str, numbers: tuple[str, ...] = ()) -> Table:
    columns = (Column(header, justify="right" if header in numbers else "left", overflow="fold") for header in headers)
    return Table(*columns, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def figure(value: Any) -> str:
    return "" if value is None or value != value else f"{value:.3f}"


def store_command(store: Path, *words: str) -> str:
    """A command that finds this store from here."""
    option = [] if store == Path("mlruns").resolve() else ["--store", store]
    return command_line("snc-search", *words, *option)
