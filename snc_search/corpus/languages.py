"""The languages that have both a spaCy tokenizer and a Snowball stemmer."""

import re
from collections import Counter

from snc_search.errors import InputError, unknown

LANGUAGES = {
    **{"en": "english", "ar": "arabic", "da": "danish", "de": "german", "es": "spanish", "fi": "finnish"},
    **{"fr": "french", "hu": "hungarian", "it": "italian", "nb": "norwegian", "nl": "dutch"},
    **{"pt": "portuguese", "ro": "romanian", "ru": "russian", "sv": "swedish"},
}
ADJECTIVES_FOLLOW = {"ar", "es", "fr", "it", "pt", "ro"}
_PLAINLY_ENGLISH = re.compile(r"\b(?:the|and|that|with|this|which|from)\b")
SAME = {"no": "nb", "nn": "nb"}
SAMPLE_CHARACTERS, SAMPLES = 400, 60


def language_code(language: str) -> str:
    """The code for a code, a locale such as pt-BR, or an English name."""
    written = language.strip().lower().replace("_", "-").partition("-")[0]
    code = {name: code for code, name in LANGUAGES.items()}.get(written, SAME.get(written, written))
    if code not in LANGUAGES:
        raise unknown("--language", language, LANGUAGES)
    return code


def check_language(texts: list[str], code: str) -> None:
    """Refuse texts that are mostly in another language, judged on evenly spread samples."""
    share = max(2_000, SAMPLES * SAMPLE_CHARACTERS // len(texts))  # so that one long text does not decide
    joined = " ".join(text[:share] for text in texts)
    starts = range(0, len(joined) - SAMPLE_CHARACTERS // 2, max(SAMPLE_CHARACTERS, len(joined) // SAMPLES))
    samples = [joined[start : start + SAMPLE_CHARACTERS].lower() for start in starts]
    if code == "en" and 2 * sum(len(_PLAINLY_ENGLISH.findall(sample)) > 2 for sample in samples) > len(samples):
        return  # which spares loading the model
    from py3langid import classify

    guesses = [classify(sample)[0] for sample in samples if sum(map(str.isalpha, sample)) * 2 > len(sample)]
    found = Counter(SAME.get(guess, guess) for guess in guesses if guess != "zxx")  # no language at all
    if 2 * found[code] < found.total():
        other = next(guess for guess, _ in found.most_common() if guess != code)
        remedy = f"Use --language {other}." if other in LANGUAGES else f"--language takes only: {', '.join(LANGUAGES)}."
        raise InputError(f"Most of the text is not in {LANGUAGES[code].title()}: it looks like {other!r}. {remedy}")
