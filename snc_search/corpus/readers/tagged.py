"""Records of tagged lines: RIS, Web of Science, PubMed and BibTeX."""

import io
import logging
import re
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from snc_search.corpus.readers.table import Table


def ris(text: str) -> Table:
    import rispy

    # Editors strip the space after "ER  -" and restyle the dash, and some databases write one space before it.
    text = re.sub(r"^([A-Z][A-Z0-9])[ \xa0]{1,2}[-–—](?:[ \xa0]|$)", r"\1  - ", text, flags=re.MULTILINE)
    return _by_rispy("RIS", rispy.RisParser, text, "TY  - ", "ER  - ", {"AB": " ", "N2": " ", "KW": "\n"})


def web_of_science(text: str) -> Table:
    import rispy

    return _by_rispy("tagged text", rispy.WokParser, text, "PT ", "ER", {})


def _by_rispy(format: str, parser: Any, text: str, start: str, end: str, joints: dict[str, str]) -> Table:
    """Every tag is read as a list of lines, so that no repeated one is lost."""
    tags = {line[:2] for line in text.split("\n")}
    reader = parser(
        mapping={tag: tag for tag in tags}, list_tags=sorted(tags), delimiter_tags_mapping={}, skip_unknown_tags=True
    )
    # rispy would drop a record that lacks its end tag, or run it into the next.
    lines = (text.replace(f"\n{start}", f"\n{end}\n{start}") + f"\n{end}").split("\n")
    records = reader.parse_lines(line for line in lines if line.strip())
    return Table.of_records(format, (_joined(record, joints) | {"ER": ""} for record in records))


def medline(text: str) -> Table:
    from Bio import Medline

    text = re.sub(r"\n\s*\n", "\n", text[text.find("PMID-") :]).replace("\nPMID-", "\n\nPMID-")
    # Biopython would take the second line of a long keyword for another keyword.
    records = []
    for record in Medline.parse(io.StringIO(re.sub(r" *\n {6}", " ", text))):
        identifiers = " ".join([record.get("LID", ""), *record.get("AID", [])])
        doi = re.search(r"(\S+) \[doi\]", identifiers)
        records.append(_joined(record, {"OT": "\n"}) | {"doi": doi[1] if doi else ""})
    return Table.of_records("MEDLINE", records)


def bibtex(text: str) -> Table:
    import bibtexparser
    from bibtexparser.middlewares import RemoveEnclosingMiddleware

    logging.getLogger("bibtexparser").setLevel(logging.ERROR)  # broken entries are counted below
    records, broken = [], 0
    library = bibtexparser.parse_string(text, parse_stack=[])
    for block in library.blocks:
        # An entry with a repeated key or field is set aside as failed, though it is whole.
        entry: Any = block
        while getattr(entry, "ignore_error_block", None):
            entry = entry.ignore_error_block
        if isinstance(entry, bibtexparser.model.Entry):
            fields = defaultdict(list)
            for field in RemoveEnclosingMiddleware().transform_entry(entry, library).fields:
                fields[field.key.lower()].append(_without_braces(" ".join(str(field.value).split())))
            records.append(_joined(fields, {"keywords": ";", "author_keywords": ";"}) | {"citation key": entry.key})
        broken += isinstance(entry, bibtexparser.model.ParsingFailedBlock)
    table = Table.of_records("BibTeX", records)
    table.noted["entries with broken syntax, not read"] += broken
    return table


def _without_braces(value: str) -> str:
    """Drop the braces that only protect letter case. A command keeps those of its argument."""
    if "{" not in value:
        return value
    return re.sub(r"(\\(?:[a-zA-Z]+ ?|.)(?:\{(?:[^{}]|\{[^{}]*\})*\})?)(\}?)|[{}]", _command, value)


def _command(match: re.Match[str]) -> str:
    # "{\ss}e" must not become the command "\sse".
    return (match[1] or "") + "{}" * bool(match[2] and match[1][-1].isalpha() and match[1][1].isalpha())


def _joined(record: dict[str, Any], joints: dict[str, str]) -> dict[str, str]:
    def join(tag: str, lines: str | Iterable[str]) -> str:
        return lines if isinstance(lines, str) else joints.get(tag, " ").join(lines)

    return {tag: join(tag, lines) for tag, lines in record.items()}
