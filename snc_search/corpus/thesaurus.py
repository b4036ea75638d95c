"""A user's thesaurus and stop phrases, as rules."""

from collections.abc import Collection, Mapping
from pathlib import Path

from snc_search.corpus.corpus import Rules
from snc_search.corpus.readers.decoding import decode, read_bytes
from snc_search.corpus.readers.formats import naming, read_sheet
from snc_search.errors import InputError

Thesaurus = str | Path | Mapping[str, str] | None
StopPhrases = str | Path | Collection[str] | None


def read_rules(thesaurus: Thesaurus, stop_phrases: StopPhrases) -> Rules:
    """Pairs of a phrase and its replacement, which is empty to drop it. The first rule for a phrase holds."""
    rules = [*((phrase, "") for phrase in _stop_phrases(stop_phrases)), *_replacements(thesaurus)]
    return tuple((" ".join(phrase.split()), " ".join(other.split())) for phrase, other in rules if phrase.strip())


def _stop_phrases(source: StopPhrases) -> list[str]:
    if not isinstance(source, str | Path):
        return [] if source is None else sorted(source)
    with naming(source):
        return [line.strip().strip('",;') for line in decode(read_bytes(Path(source))).split("\n")]


def _replacements(source: Thesaurus) -> list[tuple[str, str]]:
    if not isinstance(source, str | Path):
        return [] if source is None else [(phrase, other or "") for phrase, other in source.items()]
    sheet = read_sheet(Path(source), ["label", "replace by"])
    if not {"label", "replace by"} <= set(sheet):
        raise InputError(f"{source}: A thesaurus needs a header with the columns `label` and `replace by`.")
    return list(zip(sheet["label"], sheet["replace by"], strict=True))
