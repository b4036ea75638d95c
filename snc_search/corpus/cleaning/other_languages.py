"""Texts and passages that are not in the chosen language, whose function words would become vertices."""

import re
from collections import Counter, defaultdict
from dataclasses import replace
from functools import cache
from typing import Any

from snc_search.corpus.cleaning.record import Record
from snc_search.corpus.corpus import Dropped
from snc_search.corpus.languages import LANGUAGES, SAME
from snc_search.errors import InputError

OTHER_LANGUAGE = "another language"
SAMPLE_CHARACTERS, SAMPLES = 400, 60
PASSAGE_CHARACTERS = 200
STRAYS, STRAY_SHARE = 4, 0.005  # so few texts, among so many, cannot reach the map
SMALLEST_SHARE = 0.15  # of a text: less is a quotation or a reference
FEWEST_BYTES = 20
SURE, RULED_OUT = 0.4, 0.005  # probabilities

# Common words that neighbouring languages lack. A passage with one of them needs no model.
TELLTALE_WORDS = {
    "en": "the and that with this which from were have been they their you not but would should it its than",
    "ar": "في على إلى التي الذي هذا هذه أن عن",
    "da": "af efter nogle meget mellem blev ud hvad blevet",
    "de": "und nicht von mit ist auf für eine wird werden sich auch",
    "es": "y los las más pero muy fue fueron hay",
    "fi": "että ovat myös sekä mutta kuin tämä joka olla",
    "fr": "et une dans pour est sur avec aux sont nous cette",
    "hu": "és az hogy egy vagy szerint között",
    "it": "di che della delle degli sono gli nel è",
    "nb": "etter noen mye mellom ble hva å",
    "nl": "het een van voor zijn niet wordt worden",
    "pt": "não uma em são ao foi foram também",
    "ro": "și şi în cu pentru sunt să",
    "ru": "и что это как из или был были",
    "sv": "och att är för inte till från",
}
# The model takes jargon for the first three, and standard languages for their close kin.
_TAKEN_FOR = {
    **{"la": "", "zxx": "", "pcm": "en", "an": "es", "ext": "es", "lb": "de", "arz": "ar", "ary": "ar"},
    **{"wuu": "zh", "yue": "zh", "ms": "id", **SAME},
}
_SENTENCE_END = re.compile(r"(?<=[.!?])(?=[\s;)\]]|[A-Z][a-z])|(?<=[。\n])")
_WORD = re.compile(r"[^\W\d_]{2,}")


def in_language(
    records: list[Record], code: str, cleaned: Counter[str], noted: Counter[str]
) -> tuple[list[Record], list[Dropped]]:
    """Leave out the records in another language, and the translations that follow some abstracts."""
    telltale = re.compile(rf"\b(?:{TELLTALE_WORDS[code].replace(' ', '|')})\b", re.IGNORECASE)
    texts = [text for record in records if (text := record.text)]  # the others have only keywords
    if not texts:
        return records, []
    _refuse_if_mostly_foreign(texts, code, telltale)
    records, foreign = list(records), {}
    for place, record in enumerate(records):
        text = record.body or record.title
        if not _has_foreign_part(text, code, telltale):
            continue
        own = "".join(each for each in _SENTENCE_END.split(text) if _may_be_in(each, code, telltale)).strip()
        if len(own) >= PASSAGE_CHARACTERS / 2 and _likeliest(own)[0] == code:
            if record.body and len(text) - len(own) >= PASSAGE_CHARACTERS / 2:
                cleaned["passages in another language removed"] += 1
                records[place] = replace(record, body=own)
        elif language := _other_language(text, code):
            foreign[place] = language
    if len(foreign) == len(records):
        raise _refusal(code, foreign[0])
    if len(foreign) <= min(STRAYS, STRAY_SHARE * len(records)):
        noted["stray texts in another language, kept"] += len(foreign)
        return records, []
    names = {place: LANGUAGES.get(language, "").title() or language for place, language in foreign.items()}
    dropped = [records[place].dropped(f"{OTHER_LANGUAGE}: {name}") for place, name in names.items()]
    return [record for place, record in enumerate(records) if place not in foreign], dropped


def _refuse_if_mostly_foreign(texts: list[str], code: str, telltale: re.Pattern[str]) -> None:
    """Judged on evenly spread samples of the joined texts, so that short ones count too."""
    share = max(2_000, SAMPLES * SAMPLE_CHARACTERS // len(texts))  # so that one long text does not decide
    joined = " ".join(text[:share] for text in texts)
    starts = range(0, len(joined) - SAMPLE_CHARACTERS // 2, max(SAMPLE_CHARACTERS, len(joined) // SAMPLES))
    samples = [joined[start : start + SAMPLE_CHARACTERS].lower() for start in starts]
    if 2 * sum(len(telltale.findall(sample)) > 2 for sample in samples) > len(samples):
        return
    guesses = [_likeliest(sample)[0] for sample in samples if sum(map(str.isalpha, sample)) * 2 > len(sample)]
    found = Counter(filter(None, guesses))
    if 2 * found[code] < found.total():
        raise _refusal(code, next(guess for guess, _ in found.most_common() if guess != code))


def _refusal(code: str, other: str) -> InputError:
    remedy = f"Use --language {other}." if other in LANGUAGES else f"--language takes only: {', '.join(LANGUAGES)}."
    return InputError(f"Most of the text is not in {LANGUAGES[code].title()}: it looks like {other!r}. {remedy}")


def _has_foreign_part(text: str, code: str, telltale: re.Pattern[str]) -> bool:
    """The cheapest test comes first, and most texts need no other."""
    starts = range(0, max(1, len(text) - PASSAGE_CHARACTERS // 2), PASSAGE_CHARACTERS)
    doubtful = sum(not telltale.search(text, start, start + PASSAGE_CHARACTERS) for start in starts)
    if doubtful < SMALLEST_SHARE * len(starts):
        return False
    rest = "".join(sentence for sentence in _SENTENCE_END.split(text) if not telltale.search(sentence))
    return len(rest) >= SMALLEST_SHARE * len(text) and bool(_other_language(rest, code))


def _may_be_in(sentence: str, code: str, telltale: re.Pattern[str]) -> bool:
    """For a sentence of a text that is known to have a foreign part."""
    if len(telltale.findall(sentence)) > 2:
        return True
    words = _ordinary_words(sentence)
    return not words or _likeliest(words)[0] in (code, "")


def _other_language(text: str, code: str) -> str:
    """The text's language, if it is surely not this one."""
    words = _ordinary_words(text)
    if not words:
        return ""
    language, probabilities = _likeliest(words)
    return language if probabilities[language] >= SURE and probabilities[code] < RULED_OUT else ""


def _ordinary_words(text: str) -> str:
    """Those in lower case, since names and abbreviations show no language; or none if they are too few to judge."""
    words = " ".join(word for word in _WORD.findall(text.lower() if text.isupper() else text) if word == word.lower())
    return words if len(words.encode()) >= FEWEST_BYTES else ""


def _likeliest(text: str) -> tuple[str, dict[str, float]]:
    """The likeliest language, and the probability of each."""
    probabilities: dict[str, float] = defaultdict(float)
    for label, probability in _model().rank(text[:1_000]):
        probabilities[_TAKEN_FOR.get(label, label)] += probability
    return max(probabilities, key=probabilities.__getitem__), probabilities


@cache
def _model() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
