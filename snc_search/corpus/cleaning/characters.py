"""One spelling for each character."""

import re
import unicodedata

from ftfy import fix_encoding

_INVISIBLE = re.compile("\x1b\\[[0-9;]*m|[\u00ad\u200b\u2060\ufeff\ud800-\udfff]")
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\ufffe\uffff]")
# Garbling turns a character into several, or into a control character. Asking ftfy about every text is slow.
_MAY_BE_GARBLED = re.compile(r"[^\x00-\x7f](?:[^\x00-\x7f]|(?<=[ÃÂ\x80-\x9f]))")
_UNBROKEN = re.compile(r"(?<!\S)\S{201,}")


def with_accents_repaired(text: str) -> str:
    """UTF-8 that was taken for Windows-1252, as in "cafÃ©"."""
    return fix_encoding(text) if not text.isascii() and _MAY_BE_GARBLED.search(text) else text


def without_odd_characters(text: str) -> str:
    """Nor any run without a space that is so long that it stalls the tokenizer."""
    if not text.isprintable():
        text = _CONTROL.sub(" ", _INVISIBLE.sub("", text))
    text = _UNBROKEN.sub(lambda match: " ".join(re.findall(r".{1,200}", match[0])), text)
    if not text.isascii():
        text = unicodedata.normalize("NFC", text).replace("\u2010", "-").replace("\u2011", "-")
    return text.strip()
