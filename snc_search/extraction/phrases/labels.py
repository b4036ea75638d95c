"""What to call a phrase."""

from collections import Counter, defaultdict

import numpy as np

from snc_search.extraction.phrases.acronyms import could_be_acronym
from snc_search.extraction.phrases.generic_words import names_a_thing
from snc_search.extraction.phrases.occurrences import occurrences
from snc_search.text.arrays import Column, Spans
from snc_search.text.keyword_lists import KEYWORD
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
    is_telling, is_noun = found.total(text.per_token(_in_running_text)) == found.length, names_a_thing(text, found)
    names: list[str] = []
    taken: set[str] = set()
    for number in range(len(keys)):
        own = np.flatnonzero(found.phrase == number)
        own = own[:: 1 + len(own) // MOST_MENTIONS]
        best = _best_names(text, found[own], is_telling[own].tolist(), is_noun[own].tolist())
        names.append(next((each for each in best if each.lower() not in taken), f"{best[0]} ({number + 1})"))
        taken.add(names[-1].lower())
    return names


def _best_names(text: Text, mentions: Spans, is_telling: list[bool], is_noun: list[bool]) -> list[str]:
    """The best first. A mention is telling if its letter case means something."""
    documents: dict[str, set[int]] = defaultdict(set)
    cases: dict[str, Counter[str]] = defaultdict(Counter)
    examples: dict[str, int] = {}
    for number, surface in enumerate(text.surfaces(mentions)):
        examples.setdefault(wording := surface.lower(), number)
        if is_noun[number]:
            documents[wording].add(text.document[mentions.start[number]])
        if is_telling[number]:
            cases[wording][surface] += 1

    def cased(wording: str) -> str:
        if cases[wording]:
            return _commonest(cases[wording])
        # The phrase is only in titles, or at the start of sentences.
        usual, example = text.per_token(_usual_forms), examples[wording]
        for code in usual.codes[mentions.start[example] : mentions.end[example]]:
            wording = wording.replace(usual.values[code].lower(), usual.values[code], 1)
        return wording

    def worth(wording: str) -> float:
        if len(wording) == 1:
            return 0
        is_acronym = " " not in wording and (len(wording) == 2 or could_be_acronym(cased(wording)))
        return len(documents[wording]) * (0.5 if is_acronym else 1)

    return [cased(wording) for wording in sorted(examples, key=worth, reverse=True)[:3]]


def _usual_forms(text: Text) -> Column:
    """Each token in the letter case that its word has in running text."""
    uses = np.bincount(text.words.codes, text.per_token(_in_running_text), len(text.words.values))
    forms: dict[str, Counter[str]] = defaultdict(Counter)
    for word, count in zip(text.words.values, uses.tolist(), strict=True):
        if count:
            forms[word.lower()][word] = int(count)

    def usual(word: str) -> str:
        if word.lower() in forms:
            return _commonest(forms[word.lower()])
        return word if could_be_acronym(word) and (len(word) < 4 or not word.isupper()) else word.lower()

    return Column(list(map(usual, text.words.values)), text.words.codes)


def _in_running_text(text: Text) -> np.ndarray:
    """The tokens whose letter case means something: not a sentence's first, nor in one that is mostly capitalised."""
    is_long = text.words.map(lambda word: len(word) > 3 and word.isalpha())
    capitalised = is_long & text.words.map(lambda word: word[0].isupper())
    is_ordinary = 2 * np.bincount(text.sentence, capitalised) <= np.bincount(text.sentence, is_long)
    is_ordinary |= text.language == "de"  # which capitalises every noun
    in_capitals = np.array([each.isupper() for each in text.documents], bool)[text.document]
    return is_ordinary[text.sentence] & ~text.opens_sentence & ~in_capitals | text.tags.isin([KEYWORD])


def wordings(surfaces: list[str]) -> list[str]:
    """The distinct wordings, whatever their letter case, the commonest first."""
    forms: dict[str, Counter[str]] = defaultdict(Counter)
    for surface in surfaces:
        forms[surface.lower()][surface] += 1
    return [_commonest(each) for each in sorted(forms.values(), key=Counter.total, reverse=True)]
