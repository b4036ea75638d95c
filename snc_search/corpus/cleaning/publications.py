"""Whether two records describe one publication: a like title, backed by the DOI, the abstract, or author and year."""

import re
import unicodedata
from difflib import SequenceMatcher
from functools import cached_property, lru_cache

from snc_search.corpus.cleaning.placeholders import is_placeholder
from snc_search.corpus.cleaning.record import Record

TELLING_WORDS = 4  # a shorter title, such as "Editorial", is that of many works
COMPARED_CHARACTERS = 1_500
FEWEST_TRIPLES = 8
LIKE, UNLIKE = 0.8, 0.3  # shares of the shorter abstract that are in the longer

_WORD = re.compile(r"[^\W_]+")
_SIGNED = re.compile(r"\b(\w+)(\++|#|-(?!\w))")
_SPELLINGS = {"α": "alpha", "β": "beta", "γ": "gamma", "δ": "delta", "κ": "kappa", "ß": "ss", "ø": "o", "ł": "l"}
_ROMAN = {numeral: str(value) for value, numeral in enumerate(["i", "ii", "iii", "iv", "v", "vi", "vii", "viii"], 1)}
_NOT_TELLING = {"the", "an", "and"}
_NOT_NAMES = {"anonymous", "anon", "unknown", "van", "von", "der", "de", "al", "et"}


class Publication:
    """A record's fields in the form in which they are compared."""

    def __init__(self, record: Record) -> None:
        self.record = record
        title = re.sub(r"(?i)(?<=\S) \[(?!part)[^\[\]\d]*\]\.?$", "", record.title[:COMPARED_CHARACTERS])  # "[Review]"
        self.words = [_ROMAN.get(word, word) for word in _words(title) if word not in _NOT_TELLING]
        self.title = "".join(self.words)
        self.has_telling_title = len(self.words) >= TELLING_WORDS

    @cached_property
    def name(self) -> list[str]:
        """The words and initials of the first author's name, in whichever order they were written."""
        first = re.split(r"[;\n|]| and ", self.record.authors[:100])[0]
        return [] if is_placeholder(first) else [word for word in _words(first) if word not in _NOT_NAMES][:4]

    @cached_property
    def first_author(self) -> list[str]:
        return [word for word in self.name if len(word) > 1]

    @cached_property
    def signs(self) -> dict[str, str]:
        """What tells HER2+ from HER2-, and C++ from C#."""
        return dict(_SIGNED.findall(re.sub("[−–]", "-", self.record.title[:COMPARED_CHARACTERS].lower())))

    @cached_property
    def numbers(self) -> set[str]:
        """What tells Part 1 from Part 2, and vitamin C from vitamin D."""
        return {word for word in self.words if len(word) == 1 or not word.isalpha()}


def is_same_publication(one: Publication, other: Publication) -> bool:
    a, b = one.record, other.record
    same_title, same_doi = one.title == other.title, bool(a.doi) and a.doi == b.doi
    if not same_title and one.numbers - other.numbers and other.numbers - one.numbers:
        return False
    if any(other.signs.get(word, sign) != sign for word, sign in one.signs.items()):
        return False
    shared_names = set(one.first_author) & set(other.first_author)
    same_author = bool(shared_names) and _initials_agree(one.name, other.name, shared_names)
    other_author = bool(one.first_author and other.first_author) and not shared_names
    telling = one.has_telling_title and other.has_telling_title
    other_doi = bool(a.doi and b.doi) and not same_doi
    if same_title and a.body and b.body and _same_letters(a.body, b.body):
        return telling or not (other_doi or other_author)
    if other_doi:
        return False
    like_title = same_title or _differ_in_spelling(one.words, other.words)

    if same_doi:  # which may be that of a whole supplement
        if same_title and telling:
            return True
        if like_title or _lacks_subtitle(one.words, other.words):
            if a.body and b.body:
                return _shared_text(a.body, b.body) > (UNLIKE if telling else LIKE)
            return bool(one.title) and not other_author
        return _share_most_words(one.words, other.words) and _shared_text(a.body, b.body) > LIKE
    if same_title and not (a.body or b.body) and (a.year, a.authors) == (b.year, b.authors) and a.doi == b.doi:
        return telling or a.id == b.id  # one record, exported twice
    if other_author or (a.year and b.year and abs(a.year - b.year) > 1):
        return False
    if telling and like_title and same_author and a.year and a.year == b.year:
        if not (a.body and b.body):
            return True
        return _shared_text(a.body, b.body) > UNLIKE or (same_title and _shared_words(a.body, b.body) > UNLIKE)
    if (telling or same_author) and (like_title or _lacks_subtitle(one.words, other.words)):
        return _shared_text(a.body, b.body) > LIKE
    return False


def _words(text: str) -> list[str]:
    text = text.lower()
    if not text.isascii():
        letters = (each for each in unicodedata.normalize("NFKD", text) if not unicodedata.combining(each))
        text = "".join(_SPELLINGS.get(letter, letter) for letter in letters)
    return _WORD.findall(text)


def _initials_agree(one: list[str], other: list[str], shared: set[str]) -> bool:
    """As those of "Wang, L." and "Li Wang" do, but not those of "Wang, Li" and "Wang, Jun"."""
    a, b = ({word[0] for word in name if word not in shared} for name in (one, other))
    return not (a and b) or not a.isdisjoint(b)


def _differ_in_spelling(one: list[str], other: list[str]) -> bool:
    """As "tumour" and "tumor" do, but not "male" and "female", or "hypertension" and "hypotension"."""
    if len(one) != len(other):
        return False
    pairs = [(a, b) for a, b in zip(one, other, strict=True) if a != b]
    return len(pairs) <= 2 and all(_one_letter_apart(a, b) for a, b in pairs)


def _one_letter_apart(one: str, other: str) -> bool:
    longest = max(len(one), len(other))
    if longest < 5 or one[0] != other[0] or not (one + other).isalpha():
        return False
    return sum(block.size for block in SequenceMatcher(None, one, other).get_matching_blocks()) >= longest - 1


def _lacks_subtitle(one: list[str], other: list[str]) -> bool:
    short, long = sorted([one, other], key=len)
    rest = long[len(short) :]
    is_sequel = "part" in rest or (len(rest) > 0 and rest[0].isdigit())
    return len(short) > 1 and long[: len(short)] == short and not is_sequel


def _share_most_words(one: list[str], other: list[str]) -> bool:
    return len(set(one) & set(other)) > 2 / 3 * max(len(set(one)), len(set(other)))


def _same_letters(one: str, other: str) -> bool:
    if one == other:
        return True
    return _letters(one[:40])[:20] == _letters(other[:40])[:20] and _letters(one) == _letters(other)


def _letters(text: str) -> str:
    return "".join(_WORD.findall(text.lower()))


def _shared_text(one: str, other: str) -> float:
    """The share of the shorter text's triples of words that are in the longer."""
    short, long = sorted([_triples(one[:COMPARED_CHARACTERS]), _triples(other[:COMPARED_CHARACTERS])], key=len)
    if len(short) < FEWEST_TRIPLES:
        return float(bool(one) and _same_letters(one, other))
    return len(short & long) / len(short)


def _shared_words(one: str, other: str) -> float:
    """The share of the shorter text's long words that are in the longer. An indexer's own summary has many."""
    short, long = sorted(
        (set(re.findall(r"\w{5,}", text[:COMPARED_CHARACTERS].lower())) for text in (one, other)), key=len
    )
    return len(short & long) / len(short) if short else 1


@lru_cache(maxsize=32)  # a record is compared with several neighbours in a row
def _triples(text: str) -> set[tuple[str, str, str]]:
    words = _WORD.findall(text.lower())
    return set(zip(words, words[1:], words[2:], strict=False))
