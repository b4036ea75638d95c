"""The options that say how to read a corpus."""

from typing import Annotated, Any

from typer import Option

from snc_search.corpus.languages import LANGUAGES
from snc_search.corpus.options import WINDOWS


def _option(name: str, value: str, help: str) -> Any:
    return Option(name, metavar=value, help=help)


TextColumn = Annotated[
    str | None, _option("--text", "COLUMN", "The column of text. Default: found by its name or content.")
]
TitleColumn = Annotated[str | None, _option("--title", "COLUMN", "The column of titles, which open the texts.")]
KeywordsColumn = Annotated[
    str | None, _option("--keywords", "COLUMN", "The column of gold keyphrases. Default: the author keywords.")
]
IdColumn = Annotated[str | None, _option("--id", "COLUMN", "The column of identifiers.")]
YearColumn = Annotated[str | None, _option("--year", "COLUMN", "The column of years or dates.")]
LabelColumn = Annotated[str | None, _option("--label", "COLUMN", "The column of known classes.")]
Sheet = Annotated[str | None, _option("--sheet", "NAME", "The sheet of a workbook.")]
Separator = Annotated[str | None, _option("--separator", "CHARACTER", "Between a table's fields, or `tab`.")]
Encoding = Annotated[str | None, _option("--encoding", "NAME", "If it is not UTF-8, UTF-16 or Windows-1252.")]
Language = Annotated[str | None, _option("--language", "CODE", f"From: {', '.join(LANGUAGES)}. Default: en.")]
Window = Annotated[str | None, _option("--window", "UNIT", f"What counts as occurring together: {', '.join(WINDOWS)}.")]
Years = Annotated[str | None, _option("--years", "RANGE", "Keep these years: 2010-2024, 2010-, -2015 or 2020.")]
Types = Annotated[str | None, _option("--types", "A,B", "Keep these document types, such as Article,Review.")]
Groups = Annotated[
    str | None, _option("--groups", "COLUMN", "Another name for --label. Also: file, source, type or year.")
]
FromKeywords = Annotated[bool, Option("--from-keywords", help="Map the authors' keywords, not phrases of the texts.")]
