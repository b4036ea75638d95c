"""Relating texts by meaning: pairs, and one document's structure."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from snc_search.corpus.limits import refuse_past
from snc_search.corpus.pairs import read_pairs
from snc_search.errors import InputError, unknown
from snc_search.shgrs.wordnet import find_wordnet, lexicon
from snc_search.study.definition.plan import within
from snc_search.text.language import MINILM, Language

if TYPE_CHECKING:
    from snc_search.shgrs.tree import Structure

PAIR_CHARACTERS = 20_000


def relate(one: str, other: str, **options: Any) -> float:
    """How related two words, phrases or sentences are, from 0 to 1. The options are those of `relate_pairs`."""
    return relate_pairs([(one, other)], **options)[0]


def relate_pairs(
    pairs: Iterable[tuple[str, str]] | str | Path,
    *,
    method: str = "blend",
    share: float = 0.7,
    local: bool = False,
    model: str = MINILM,
    wordnet: str | Path | None = None,
) -> list[float]:
    """The relatedness of each pair of texts, or of each row of a table with the header `a,b`.

    Args:
        method: `mfssr` is the pure WordNet method, `embedding` a model's cosine, and `blend` both.
        share: λ, the part of MFsSR that is direct relatedness.
        local: Count information content within the pair alone, as the paper does.
    """
    from snc_search.shgrs.pairs import METHODS, blended, by_embedding, by_wordnet
    from snc_search.shgrs.relatedness import Mfssr

    if method not in METHODS:
        raise unknown("method", method, METHODS)
    within("--share", share, 0.5, 1)
    texts = [
        (" ".join(one.split()), " ".join(other.split()))
        for one, other in (read_pairs(pairs) if isinstance(pairs, str | Path) else pairs)
    ]
    for number, pair in enumerate(texts, 1):
        if not all(pair):
            raise InputError(f"Pair {number} lacks a text: {pair[0][:40]!r}, {pair[1][:40]!r}.")
        refuse_past(PAIR_CHARACTERS, max(map(len, pair)), "characters", f"A text of pair {number}", "Use `cluster`.")
    if not texts:
        raise InputError("There are no pairs.")
    if method == "embedding":
        return by_embedding(texts, model).round(6).tolist()
    measure = Mfssr(lexicon(find_wordnet(wordnet)), share, local)
    return (by_wordnet(texts, measure)[0] if method == "mfssr" else blended(texts, measure, model)).round(6).tolist()


def structure(text: str, *, wordnet: str | Path | None = None) -> Structure:
    """An English document's tree of sentences, main features and attributes, and its graph with typed links."""
    from snc_search.shgrs.tree import structure_of
    from snc_search.text.assembly import text_of

    return structure_of(text_of([text], Language(entities=True)), lexicon(find_wordnet(wordnet)))
