"""Formats that we know and do not read, each refused by its name."""

import re
from collections.abc import Iterable

from snc_search.errors import InputError

_AS_TEXT = "Save it as .docx, .pdf or .txt"
_AS_TABLE = "Save the table as CSV"
BY_FIRST_BYTES = {
    rb"\{\\rtf": f"in Rich Text Format (RTF). {_AS_TEXT}",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*": "an image. Run text recognition (OCR) on it first",
    rb"ID3[\x02-\x04]|RIFF....(?:WAVE|AVI)|\0\0\0.ftyp|OggS\0": "a recording. Have it transcribed first",
    rb"SQLite format 3": "an SQLite database, such as a Zotero or EndNote library. Export it as CSV or RIS",
    rb"\$FL[23]@": f"an SPSS file. {_AS_TABLE}",
    rb"<stata_dta>": f"a Stata file. {_AS_TABLE}",
    rb"RD[XA][23]\n|X\n\0\0\0": f"an R data file. {_AS_TABLE}",
    rb"\x80[\x02-\x05]": f"a Python pickle. {_AS_TABLE}",
    rb"ARROW1": f"a Feather file. {_AS_TABLE} or Parquet",
    rb"Rar!\x1a|7z\xbc\xaf|BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd|.{257}ustar[\0 ]": "an archive. Unpack it first",
}
# Parts of a zip file, or of an older Office file.
BY_PART = {
    "WordDocument": "a Word file in the old .doc format. Save it as .docx",
    "PowerPoint Document": f"a PowerPoint file. {_AS_TEXT}",
    "ppt/presentation.xml": f"a PowerPoint file. {_AS_TEXT}",
    "EncryptedPackage": "an Office file with a password. Save it without",
    "__properties_version1.0": f"an Outlook message. {_AS_TEXT}",
    "META-INF/container.xml": f"an EPUB book. {_AS_TEXT}",
    "META-INF/manifest.xml": f"an OpenDocument file. {_AS_TEXT}",
}
BY_OPENING_TEXT = {
    r"(?i)\A\s*(?:<\?xml[^>]*>\s*|<!--.*?-->\s*){0,3}<(?:!doctype html|html|head|body|table)\b": (
        f"a web page (HTML). {_AS_TEXT}, or a table as CSV"
    ),
    r"\A(?:%.*\n|\n)*\\documentclass\b": "LaTeX source. Use the PDF",
    r"\A(?:From \S+ .*\d{4}|Received: .*|Return-Path: .*|MIME-Version: .*)\n": f"e-mail. {_AS_TEXT}",
    r"\A\[Script Info\]": "subtitles in the SubStation format. Save them as SRT or VTT",
}
_PUBMED_TEXT = "PubMed's Abstract or Summary text. Save it in the format PubMed"
TEXT_EXPORTS = {
    r"^EXPORT DATE: ?\d": "Scopus's plain text, without the citation fields. Export it as CSV or BibTeX",
    r"^PMID: \d+|\bPMID: \d+[.;](?: PMCID: \w+\.)?$": _PUBMED_TEXT,
    r"^Document [A-Z0-9]{8,}\w{10,}$": "Factiva's text. Save the articles as a table, or each as a file",
}


def refuse_by_first_bytes(content: bytes) -> None:
    _refuse(name for pattern, name in BY_FIRST_BYTES.items() if re.match(pattern, content, re.DOTALL))


def refuse_by_parts(parts: Iterable[str]) -> None:
    _refuse(BY_PART[part] for part in parts if part in BY_PART)


def refuse_by_opening_text(text: str) -> None:
    _refuse(name for pattern, name in BY_OPENING_TEXT.items() if re.match(pattern, text[:20_000]))


def refuse_text_export(text: str) -> None:
    _refuse(name for pattern, name in TEXT_EXPORTS.items() if re.search(pattern, text[:20_000], re.MULTILINE))


def refuse_pubmed_abstracts(text: str) -> None:
    """They are sure enough to refuse among other texts too, however long the first record is."""
    if re.match(r"\s*1\. ", text) and re.search(r"\nPMID: \d+.*\n\s*\n\d+\. ", text):
        _refuse([_PUBMED_TEXT])


def _refuse(names: Iterable[str]) -> None:
    for name in names:
        raise InputError(f"It is {name}.")
