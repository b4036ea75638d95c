"""A user's thesaurus and stop phrases, as rules."""

from pathlib import Path

from snc_search.corpus.content import decode, read_bytes
from snc_search.corpus.corpus import Rules
from snc_search.corpus.formats import naming, read_sheet
from snc_search.errors import InputError


def read_rules(thesaurus: str | Path | None, stop_phrases: str | Path | None) -> Rules:
    """Pairs of a phrase and its replacement, which is empty to drop it. The first rule for a phrase holds."""
    rules: list[tuple[str, str]] = []
    if stop_phrases:
        with naming(stop_phrases):
            rules += [(line.strip().strip('",;'), "") for line in decode(read_bytes(Path(stop_phrases))).split("\n")]
    if thesaurus:
        sheet = read_sheet(Path(thesaurus), ["label", "replace by"])
        if not {"label", "replace by"} <= set(sheet):
            raise InputError(f"{thesaurus}: A thesaurus needs a header with the columns `label` and `replace by`.")
        rules += zip(sheet["label"], sheet["replace by"], strict=True)
    return tuple((" ".join(phrase.split()), " ".join(other.split())) for phrase, other in rules if phrase.strip())
