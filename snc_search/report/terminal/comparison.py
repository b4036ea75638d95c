"""A comparison in the terminal. The advice comes last, where the eye is when the command ends."""

from collections.abc import Iterator

import pandas as pd
from rich.table import Table
from rich.text import Text

from snc_search.analysis.comparison.agreement import SHARES
from snc_search.analysis.comparison.group import Group
from snc_search.files import printable
from snc_search.report.results.compared import AGREEMENT_KEY, Compared
from snc_search.report.terminal.console import console, figure, plain_table

MOST_COLUMNS, MOST_SETTINGS, MOST_PAIRS = 4, 8, 10
HEADERS = {"hf1": "hF1", "ri": "RI", "q": "Q", "j": "J"}
PERCENTAGES = {"worst_loss": "{:.1%}", "mean_loss": "{:.1%}"} | dict.fromkeys(SHARES, "{:.0%}")

Part = Text | Table | str


def show_comparison(compared: Compared, parameter: str | None) -> None:
    if parameter:
        compared.check(parameter)
    out = console()
    for part in _parts(compared, parameter):
        if isinstance(part, str):
            out.print(printable(part), soft_wrap=True)
        else:
            out.print(part)


def _parts(compared: Compared, parameter: str | None) -> Iterator[Part]:
    yield _title("The best on each")
    yield _table(compared.best.drop(columns="objective" if compared.best.j.notna().all() else []))
    for group in compared.groups:
        if len(group.safety):
            yield _title(f"Safest {group.name}, by the share of a search's best {group.score_name} given up")
            yield _table(group.safety.head(MOST_SETTINGS), PERCENTAGES)
        if parameter:
            yield from _effect(group, parameter)
    yield from _agreement(compared.agreement)
    if warnings := compared.warnings:
        yield from ["", *(f"Note: {warning}" for warning in warnings)]
    yield _title("Advice")
    yield from compared.advice
    yield ""
    yield from (f"On a new corpus {name}: {command}" for name, command in compared.run_commands.items())
    yield f"Page:   {compared.out / 'comparison.html'}"
    yield f"MLflow: {compared.link}"
    yield f"        after: {compared.ui_command}"


def _effect(group: Group, parameter: str) -> Iterator[Part]:
    effect = group.effect(parameter)
    if len(effect):
        wide = effect.shape[1] > max(MOST_COLUMNS, len(effect))
        yield _title(f"Mean {group.score_name} by {parameter}, {group.name}")
        yield _table(effect.T.rename_axis("search") if wide else effect)
    if test := group.tests.get(parameter):
        yield f"{test.verdict}; mean ranks differ beyond {test.critical_difference:.2f} (Nemenyi)."


def _agreement(pairs: pd.DataFrame) -> Iterator[Part]:
    if len(pairs):
        yield _title("How far the maps of searches that share documents agree")
        yield _table(pairs.head(MOST_PAIRS).set_index("first").drop(columns=["only_first", "only_second"]), PERCENTAGES)
        yield AGREEMENT_KEY
    if len(pairs) > MOST_PAIRS:
        yield f"The page has all {len(pairs)} pairs."


def _title(text: str) -> Text:
    return Text(f"\n{printable(text)}", "bold")


def _table(frame: pd.DataFrame, formats: dict[str, str] | None = None) -> Table:
    def cell(column: str, value: str | float) -> str:
        if isinstance(value, str | int):
            return printable(str(value))
        return formats[column].format(value) if formats and column in formats and pd.notna(value) else figure(value)

    frame = frame.reset_index()
    headers = {name: HEADERS.get(name, name) for name in frame}
    numbers = tuple(headers[name] for name in frame.select_dtypes("number"))
    table = plain_table(*headers.values(), numbers=numbers)
    for row in frame.to_dict("records"):
        table.add_row(*(cell(column, value) for column, value in row.items()))
    return table
