"""What to call a phrase."""

from collections import Counter

from snc_search.text.phrase_keys import Mentions
from snc_search.text.text import Text


def commonest_forms(text: Text, mentions: Mentions, phrases: int) -> list[str]:
    """The commonest wording of each phrase, in the letter case that it has in running text."""
    written: list[Counter[str]] = [Counter() for _ in range(phrases)]
    for index, surface in zip(mentions.phrase.tolist(), text.surfaces(mentions), strict=True):
        written[index][surface] += 1
    return [_commonest(forms) for forms in written]


def _commonest(forms: Counter[str]) -> str:
    wordings: Counter[str] = Counter()
    for form, count in forms.items():
        wordings[form.lower()] += count
    wording, count = wordings.most_common(1)[0]
    # Titles and sentence openings capitalise ordinary words, so some lower-case use settles it.
    if forms[wording] * 5 >= count:
        return wording
    return next(form for form, _ in forms.most_common() if form.lower() == wording)
