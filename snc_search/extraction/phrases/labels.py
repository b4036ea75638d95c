"""What to call a phrase."""

from collections import Counter, defaultdict

import numpy as np

from snc_search.extraction.candidates import NOUNS
from snc_search.extraction.phrases.acronyms import could_be_acronym
from snc_search.extraction.phrases.occurrences import occurrences
from snc_search.text.arrays import Spans
from snc_search.text.phrase_keys import Mentions
from snc_search.text.text import Text

MOST_MENTIONS = 500  # enough to tell how a phrase is usually written


def commonest_forms(text: Text, mentions: Mentions, phrases: int) -> list[str]:
    """The commonest wording of each phrase, in the letter case that it has in running text."""
    written: list[Counter[str]] = [Counter() for _ in range(phrases)]
    for index, surface in zip(mentions.phrase.tolist(), text.surfaces(mentions), strict=True):
        written[index][surface] += 1
    return [_commonest(forms) for forms in written]


def _commonest(forms: Counter[str]) -> str:
    uses: Counter[str] = Counter()
    for form, count in forms.items():
        uses[form.lower()] += count
    wording, count = uses.most_common(1)[0]
    # Titles and sentence openings capitalise ordinary words, so some lower-case use settles it.
    if forms[wording] * 5 >= count:
        return wording
    return next(form for form, _ in forms.most_common() if form.lower() == wording)


def usual_names(text: Text, keys: list[str]) -> list[str]:
    """The wording that most documents use for each phrase, in the letter case of running text. No two are equal.

    A long form needs only half as many documents as its acronym, since it tells a reader more.
    """
    found = occurrences(text, keys)
    names: list[str] = []
    for number in range(len(keys)):
        own = found[found.phrase == number]
        own = own[:: 1 + len(own) // MOST_MENTIONS]
        best = _best_names(text, own)
        taken = {name.lower() for name in names}
        names.append(next((each for each in best if each.lower() not in taken), f"{best[0]} ({number + 1})"))
    return names


def _best_names(text: Text, mentions: Spans) -> list[str]:
    """The best first."""
    surfaces = text.surfaces(mentions)
    is_telling = (mentions.total(text.per_token(_in_running_text)) == mentions.length).tolist()
    is_noun = text.pos.isin(NOUNS)[mentions.end - 1].tolist()
    documents: dict[str, set[int]] = defaultdict(set)
    cases: dict[str, Counter[str]] = defaultdict(Counter)
    for surface, document, telling, noun in zip(
        surfaces, text.document[mentions.start], is_telling, is_noun, strict=True
    ):
        documents[surface.lower()].update([document] if noun else [])
        cases[surface.lower()].update([surface] if telling else [])

    def cased(wording: str) -> str:
        if cases[wording]:
            return _commonest(cases[wording])
        written = next(each for each in surfaces if each.lower() == wording)
        return " ".join(_usual_case(text, word) for word in written.split())

    def worth(wording: str) -> float:
        if len(wording) == 1:
            return 0
        is_acronym = " " not in wording and (len(wording) == 2 or could_be_acronym(cased(wording)))
        return len(documents[wording]) * (0.5 if is_acronym else 1)

    return [cased(wording) for wording in sorted(documents, key=worth, reverse=True)[:3]]


def _usual_case(text: Text, word: str) -> str:
    """For a word that this phrase has only in titles, or at the start of sentences."""
    forms = text.words.map(lambda each: each.lower() == word.lower()) & text.per_token(_in_running_text)
    counts = Counter(text.words.values[code] for code in text.words.codes[forms].tolist())
    return _commonest(counts) if counts else word if could_be_acronym(word) and len(word) < 4 else word.lower()


def _in_running_text(text: Text) -> np.ndarray:
    """The tokens whose letter case means something: not a sentence's first, nor in one that is mostly capitalised."""
    is_long = text.words.map(lambda word: len(word) > 3 and word.isalpha())
    capitalised = is_long & text.words.map(lambda word: word[0].isupper())
    is_ordinary = 2 * np.bincount(text.sentence, capitalised) <= np.bincount(text.sentence, is_long)
    is_ordinary |= text.language == "de"  # which capitalises every noun
    in_capitals = np.array([each.isupper() for each in text.documents], bool)[text.document]
    return is_ordinary[text.sentence] & ~text.opens_sentence & ~in_capitals


def wordings(surfaces: list[str]) -> list[str]:
    """The distinct wordings, whatever their letter case, the commonest first."""
    forms: dict[str, Counter[str]] = defaultdict(Counter)
    for surface in surfaces:
        forms[surface.lower()][surface] += 1
    return [_commonest(each) for each in sorted(forms.values(), key=Counter.total, reverse=True)]
