"""Progress bars and the closing summary."""

import shlex
import threading
from pathlib import Path
from typing import Any, Self

from rich import box
from rich import progress as bars
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from snc_search.files import printable
from snc_search.report.result import Result
from snc_search.study.progress import Progress

TOP = 8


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


def plain_table(*headers: str, numbers: tuple[str, ...] = ()) -> Table:
    columns = (
        Column(header, justify="right" if header in numbers else "left", overflow="fold")
        for header in headers
    )
    return Table(*columns, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)


def figure(value: Any) -> str:
    return "" if value is None else f"{value:.3f}"


def show(result: Result) -> None:
    """Print the top pipelines, the winner's communities and where the files are."""
    out = console()
    out.print(Text(f"\nBest of {len(result.standings)} pipelines", "bold"))
    out.print(_ranking(result))
    for line in result.setbacks:
        out.print(printable(line), soft_wrap=True)
    out.print(Text("\nThe winner's communities", "bold"))
    grid = Table.grid(padding=(0, 2))
    for number, phrases in result.communities.items():
        grid.add_row(str(number), ", ".join(phrases))
    out.print(grid)
    store = "" if result.store == Path("mlruns").resolve() else f" --store {shlex.quote(str(result.store))}"
    out.print(
        f"\nFiles: {result.out}\nRuns:  snc-search ui {shlex.quote(result.name)}{store}", soft_wrap=True
    )


def _ranking(result: Result) -> Table:
    score = "J" if "j" in result.standings[0].metrics else "objective"
    table = plain_table("#", "pipeline", "hF1", "RI", "Q", score, numbers=("#", "hF1", "RI", "Q", score))
    for trial in result.standings[: min(TOP, result.states["complete"])]:
        figures = (figure(trial.metrics.get(name)) for name in ("hf1", "ri", "q", "objective"))
        table.add_row(str(trial.rank), result.plan.space.describe(trial.outcome.pipeline), *figures)
    return table
