"""The addresses of links, whose parts would pass for words."""

import re

_NEXT_WORD = r"(?:[,;][^\W\d_]+|\.(?-i:[A-Z][a-z]+)) "  # typed with no space after the address
_CHARACTER = rf"(?:(?!{_NEXT_WORD})[-\w~:/?#@!$&*+,;=%.])"
# An address may hold brackets in pairs, and does not end in the punctuation of its sentence.
_ADDRESS = rf"(?:(?:https?|ftp)://|www\.(?=[\w-]+\.\w))(?:{_CHARACTER}|\({_CHARACTER}*+\))+(?<![.,;:!?*])"
_MARKDOWN = re.compile(r"!?\[([^\[\]]*+)\]\((?:https?://|www\.|mailto:|/)(?:[^()\n]|\([^()\n]*+\))*+\)")
_BARE = re.compile(rf" ?(?:[(\[<]{_ADDRESS}[)\]>]|(?<![^\W\d_]){_ADDRESS})", re.IGNORECASE)


def without_links(text: str) -> str:
    """The words of a Markdown link stay."""
    if "](" in text:
        text = _MARKDOWN.sub(r"\1", text)
    if "://" in text or "www." in text or "WWW." in text:
        text = _BARE.sub("", text)
    return text
