"""A methods section, ready to paste: its paragraphs, its references and the command that repeats the search."""

import re
import textwrap
from typing import Any

from snc_search.report.results.methods_section.corpus_sentences import corpus_sentences
from snc_search.report.results.methods_section.network_sentences import network_sentences
from snc_search.report.results.methods_section.references import Citations, Work
from snc_search.report.results.methods_section.theme_sentences import theme_sentences
from snc_search.report.results.result import Result
from snc_search.shell import command_line

PARAGRAPHS = corpus_sentences, network_sentences, theme_sentences
# What Markdown would read as emphasis, code, a link, a tag or an entity.
MARKUP = re.compile(r"[\\`*\[\]~]|<(?! )|&(?=#?\w+;)|(?<![^\W_])_|_(?![^\W_])")


def methods_paragraph(result: Result) -> list[str]:
    """A paragraph each on the corpus, the network and the themes."""
    return _paragraphs(result, Citations())


def references(result: Result) -> list[str]:
    return [work.reference for work in _cited(result).values()]


def bibtex(result: Result) -> str:
    return "\n".join(work.bibtex(key) for key, work in _cited(result).items())


def command(result: Result) -> str:
    """Empty where none is known, as for a DataFrame. The options added here can change after the search began."""
    plan = result.plan
    if not plan.command:
        return ""
    trials = ["--trials", plan.trials] if plan.space.sampler != "grid" else []
    periods = ["--periods", plan.periods] if plan.periods else []
    width = ["--width", f"{plan.width:g}"] if plan.width else []
    search = command_line(*plan.command, *trials, *periods, *width, *(["--typed-edges"] if plan.typed_edges else []))
    return "\n".join([search, *_tidying(result)])


def _tidying(result: Result) -> list[str]:
    """Names and places go last, since they are given to the edited themes and phrases."""
    assert result.review
    edits, labels = result.applied_edits, {each.key: each.label for each in result.review.drawing.vertices}
    names, moves = ["--names", "communities.csv"], [f"--move={labels[key]}={x:g},{y:g}" for key, x, y in edits.moved]
    words = [
        *(["--rank", result.featured.rank] if edits.trial is not None else []),
        *(["--thesaurus", "edits.csv"] if edits.rules else []),
        *(f"--add={each}" for each in edits.added),
        *(["--themes", edits.themes] if edits.themes else []),
    ]
    steps: list[list[Any]] = [words, [*(names if edits.names else []), *moves]]
    return [command_line("snc-search", "tidy", *each) for each in steps if each]


def methods_markdown(result: Result) -> str:
    parts = ["# Methods", *map(_plain, methods_paragraph(result)), "## References", *map(_plain, references(result))]
    if line := command(result):
        parts += ["## Repeating the search", "In a folder with the same files:", textwrap.indent(line, "    ")]
    return "\n\n".join(parts) + "\n"


def _paragraphs(result: Result, cite: Citations) -> list[str]:
    return [" ".join(sentences(result, cite)) for sentences in PARAGRAPHS]


def _cited(result: Result) -> dict[str, Work]:
    cite = Citations()
    _paragraphs(result, cite)
    return cite.cited


def _plain(text: str) -> str:
    return MARKUP.sub(r"\\\g<0>", " ".join(text.split()))
