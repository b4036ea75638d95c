"""The languages that have both a spaCy tokenizer and a Snowball stemmer."""

from snc_search.errors import unknown

LANGUAGES = {
    **{"en": "english", "ar": "arabic", "da": "danish", "de": "german", "es": "spanish", "fi": "finnish"},
    **{"fr": "french", "hu": "hungarian", "it": "italian", "nb": "norwegian", "nl": "dutch"},
    **{"pt": "portuguese", "ro": "romanian", "ru": "russian", "sv": "swedish"},
}
ADJECTIVES_FOLLOW = {"ar", "es", "fr", "it", "pt", "ro"}
SAME = {"no": "nb", "nn": "nb"}


def language_code(language: str | None) -> str:
    """The code for a code, a locale such as pt-BR, or an English name. The default is English."""
    written = str(language or "en").strip().lower().replace("_", "-").partition("-")[0]
    code = {name: code for code, name in LANGUAGES.items()}.get(written, SAME.get(written, written))
    if code not in LANGUAGES:
        raise unknown("--language", str(language), LANGUAGES)
    return code
