"""Keys under which whatever is surely one thing is one phrase, and nothing else is.

Porter's stems would make "community" and "communication" one, so in English only spellings and plurals are joined.
"""

import re
import tomllib
from collections import Counter, defaultdict
from collections.abc import Callable
from difflib import SequenceMatcher
from functools import cache, lru_cache
from pathlib import Path

import numpy as np

from snc_search.extraction.phrases.acronyms import HYPHENS, could_be_acronym, definitions, with_long_forms
from snc_search.extraction.phrases.occurrences import occurrences
from snc_search.extraction.phrases.variants import restemmed
from snc_search.text.arrays import Column
from snc_search.text.phrase_keys import Mentions, Merges
from snc_search.text.stemming import stemmer
from snc_search.text.text import Text

ENGLISH = tomllib.loads(Path(__file__).with_name("spelling.toml").read_text(encoding="utf-8"))
ANY_SPELLING = re.compile("|".join(ENGLISH["spellings"]))
SHORTEST_PART = 3
LIKE_LONG_FORMS = 0.8
SYMBOL_DEFINITIONS = 3


def by_concept(text: Text) -> Text:
    return text.rekeyed(_by_concept)


def _by_concept(text: Text) -> Text:
    stem = _english_stemmer(text) if text.language == "en" else stemmer(text.language)
    words = _with_compounds_opened(restemmed(text, stem))
    shorts, defined = definitions(words, lambda word: _is_abbreviation(word) or _could_be_symbol(word))
    # One "group (G)" does not define a symbol, as many "nitrogen (N)" do.
    is_sure = np.array([_is_abbreviation(short) for short in shorts], bool)
    defined = defined[(is_sure | (np.bincount(defined.phrase) >= SYMBOL_DEFINITIONS))[defined.phrase]]
    keys = words.key_strings(defined)
    usual = _usual_long_forms(defined, keys)
    joined = with_long_forms(
        _with_capitals_restored(words, shorts), shorts, defined, [usual.get(key, key) for key in keys]
    )
    joined = joined.reread(words=words.words)
    return joined.merged(Merges(list(usual.values()), [], occurrences(joined, list(usual))))


def _english_stemmer(text: Text) -> Callable[[str], str]:
    known = {
        _respelled(part.lower()) for word in text.words.values for part in [*HYPHENS.split(word), HYPHENS.sub("", word)]
    }
    plurals = ENGLISH["plurals"]
    not_plural = set(plurals["not_plural"].split())
    long_irregulars = tuple(each for each in plurals["irregular"] if len(each) > 6)  # they also end longer words

    @cache
    def stem(written: str) -> str:
        word = _respelled(written.lower().removesuffix(".").lstrip("@#") or written)
        if word in not_plural or len(word) < 4 or word.endswith("ss") or (written.isupper() and len(word) < 5):
            return word
        if word in plurals["irregular"] or word.endswith(long_irregulars):
            irregular = next(each for each in (*long_irregulars, word) if word.endswith(each))
            return word.removesuffix(irregular) + plurals["irregular"][irregular]
        singulars = (word.removesuffix(plural) + end for plural, end in plurals["regular"] if word.endswith(plural))
        return next((each for each in singulars if each in known), word)

    return stem


@lru_cache(100_000)
def _respelled(word: str) -> str:
    if ANY_SPELLING.search(word):
        for british, american in ENGLISH["spellings"].items():
            word = re.sub(british, american, word)
    return word


def _with_compounds_opened(text: Text) -> Text:
    """Read "healthcare" as "health care", if the corpus has that, or "health-care"."""
    stems, size = text.stems.values, len(text.stems.values)
    is_part = ~text.is_stop & text.stems.map(lambda stem: len(stem) >= SHORTEST_PART and stem.isalpha())
    firsts = np.flatnonzero(is_part[:-1] & is_part[1:])
    pairs = np.unique(text.stems.codes[firsts].astype(np.int64) * size + text.stems.codes[firsts + 1])
    closed, opened = set(stems), {}
    for first, second in np.column_stack(np.divmod(pairs, size)).tolist():
        if stems[first] + stems[second] in closed:
            opened[stems[first] + stems[second]] = f"{stems[first]} {stems[second]}"
    # Where a hyphen only breaks a word, as in "co-operation" or "in-formation", the word is closed.
    whole = [stem.replace(" ", "") if stem.replace(" ", "") in closed and _is_broken(stem) else stem for stem in stems]
    opened |= {stem.replace(" ", ""): stem for stem in whole if " " in stem and stem.replace(" ", "").isalpha()}
    renamed = Column.of(" ".join(opened.get(part, part) for part in stem.split(" ")) for stem in whole)
    return text.reread(stems=renamed[text.stems.codes])


def _with_capitals_restored(text: Text, shorts: list[str]) -> Text:
    """A long acronym is often written as a name, "Electre" for ELECTRE. "Smart" is no acronym if "smart" is common."""
    uses = Counter(dict(zip(text.words.values, np.bincount(text.words.codes).tolist(), strict=False)))
    as_names = {each.title(): each for each in shorts if len(each) >= 5 and 10 * uses[each.lower()] < uses[each]}
    return text.reread(words=Column([as_names.get(word, word) for word in text.words.values], text.words.codes))


def _is_broken(stem: str) -> bool:
    return " " in stem and not stem.startswith("no ") and min(map(len, stem.split())) < SHORTEST_PART


def _is_abbreviation(word: str) -> bool:
    return could_be_acronym(word) or bool(re.fullmatch("[a-z][A-Z][a-z]+", word))  # as "mHealth" is


def _could_be_symbol(word: str) -> bool:
    return len(word) <= 2 and word.isalpha() and word.istitle() and word not in ("A", "I", "In", "As", "At", "No", "He")


def _usual_long_forms(defined: Mentions, keys: list[str]) -> dict[str, str]:
    """Long forms of one acronym that are nearly its commonest, as "convolution neural network" is, with that one."""
    forms: dict[int, Counter[str]] = defaultdict(Counter)
    for short, key in zip(defined.phrase.tolist(), keys, strict=True):
        forms[short][key] += 1
    usual: dict[str, str] = {}
    for (commonest, _), *others in (counts.most_common() for counts in forms.values()):
        usual |= {key: commonest for key, _ in others if _are_alike(key, commonest)}
    return {key: other for key, other in usual.items() if other not in usual}


def _are_alike(one: str, other: str) -> bool:
    """Word by word, so that "deep belief network" and "dynamic Bayesian network" stay apart."""
    words, others = one.split(), other.split()
    if len(words) != len(others):
        return set(words) <= set(others) or set(others) <= set(words)  # "health" and "health care"
    return all(SequenceMatcher(None, *each).ratio() >= LIKE_LONG_FORMS for each in zip(words, others, strict=True))
