"""The commands that work on a corpus before a search."""

import json
from pathlib import Path
from textwrap import fill
from typing import Annotated

from typer import Option

import snc_search
from snc_search.cli import reading
from snc_search.cli.options import Corpus, Json, Seed, given
from snc_search.files import printable
from snc_search.shell import command_line

DROPPED_SHOWN = 5


def inspect(
    corpus: Corpus,
    as_json: Json = False,
    text: reading.TextColumn = None,
    title: reading.TitleColumn = None,
    keywords: reading.KeywordsColumn = None,
    id: reading.IdColumn = None,
    year: reading.YearColumn = None,
    label: reading.LabelColumn = None,
    sheet: reading.Sheet = None,
    separator: reading.Separator = None,
    encoding: reading.Encoding = None,
    language: reading.Language = None,
    window: reading.Window = None,
    years: reading.Years = None,
    types: reading.Types = None,
    groups: reading.Groups = None,
    from_keywords: reading.FromKeywords = False,
) -> None:
    """Show how a corpus is understood: its format, columns, counts and first documents."""
    found = snc_search.inspect(*corpus, **given(locals()))
    if as_json:
        return print(json.dumps(found.summary, indent=2))
    lines = found.lines()
    for format, roles in found.summary["columns"].items():
        lines.append(f"\nColumns ({format})")
        lines += [f"  {role:9} {', or else '.join(names)}" for role, names in roles.items()]
    if dropped := found.corpus.dropped:
        lines.append(f"\nLeft out ({min(len(dropped), DROPPED_SHOWN)} of {len(dropped):,})")
    for each in dropped[:DROPPED_SHOWN]:
        reason = f"{each.reason}, kept as {each.kept_id}" if each.kept_id else each.reason
        lines.append(f"  {each.id} ({reason}) {each.title[:60]}".rstrip())
    for sample in found.summary["samples"]:
        lines.append(f"\nDocument {sample['id']}" + (f" ({sample['year']})" if sample["year"] else ""))
        lines.append(
            fill(
                sample["text"] + ("…" if len(sample["text"]) == 300 else ""),
                100,
                initial_indent="  ",
                subsequent_indent="  ",
            )
        )
        if sample["keyphrases"]:
            lines.append(f"  Keywords: {'; '.join(sample['keyphrases'])}")
    return print(printable("\n".join(lines)))


def label(
    corpus: Corpus,
    out: Annotated[Path, Option(metavar="FILE", help="The sheet. Filled rows are never changed.")] = Path("labels.csv"),
    size: Annotated[int, Option(metavar="N", help="Documents in the sample.")] = 50,
    seed: Seed = 2026,
    endpoint: Annotated[
        str | None,
        Option(metavar="URL", help="An OpenAI-compatible server to fill the sheet. Key: SNC_SEARCH_API_KEY."),
    ] = None,
    model: Annotated[str | None, Option(metavar="NAME", help="The model at that endpoint.")] = None,
    text: reading.TextColumn = None,
    title: reading.TitleColumn = None,
    keywords: reading.KeywordsColumn = None,
    id: reading.IdColumn = None,
    year: reading.YearColumn = None,
    label: reading.LabelColumn = None,
    sheet: reading.Sheet = None,
    separator: reading.Separator = None,
    encoding: reading.Encoding = None,
    language: reading.Language = None,
    window: reading.Window = None,
    years: reading.Years = None,
    types: reading.Types = None,
    groups: reading.Groups = None,
) -> None:
    """Write a sample of documents to give keyphrases, for `run --gold`."""
    labels = snc_search.label(*corpus, **given(locals()))
    empty = int((labels.keyphrases.str.strip() == "").sum())
    print(f"{out} has {len(labels)} documents, {empty} of them without keyphrases.")
    if empty:
        print("Give each 5 to 10 keyphrases, worded as in its text, with semicolons between them.")
    print(f"Then add to your `snc-search run` command: --gold {command_line(out)}")
