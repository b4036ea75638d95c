"""HTML, JATS and LaTeX as plain text."""

import html
import logging
import re
from functools import cache, lru_cache
from html.entities import html5
from typing import Any

BLOCKS = "p|div|br|hr|li|ul|ol|h[1-6]|sec|title|abstract|abstracttext|list|list-item|blockquote|table|tr|td|th"
INLINE = (
    "a|b|i|u|em|strong|span|sub|sup|inf|italic|bold|sc|scp|font|small|code|tt|img|ext-link|xref|uri|tex"
    "|tex-math|math|formula|inline-formula|body|html"
)
# Only known names are tags, so that "p < 0.05 and n > 30" and "<Acme Ltd>" stay.
_TAG = re.compile(
    rf"</?(?:(?:\w+:)?({BLOCKS})|{INLINE}|\w+:[\w-]+)(?:\s+[\w:-]+\s*=[^<>]{{0,500}}+)?\s*/?>", re.IGNORECASE
)
_NOT_CONTENT = re.compile(r"<(jats:title|copyrightinformation|script|style)\b[^<>]*>[^<]*</\1>", re.IGNORECASE)
_ENTITY = re.compile(r"&(?:amp;)*(#\d{1,7}|#x[\da-fA-F]{1,6}|\w{2,10});")

_PREAMBLE = re.compile(r"\\documentclass.{0,600}?\\begin\{document\}|\\end\{document\}", re.DOTALL)
_MATHS = re.compile(r"\$\$?(?=[^$\s])([^$\n]{0,80}[\\^_][^$\n]{0,80})(?<=\S)\$\$?(?!\d)")
_COMMAND = re.compile(r"""\\(?:["'^`~=.](?:\{\\?\w\}|\\?\w)|[%&_$#]|[a-zA-Z]+(?:\{(?:[^{}]|\{[^{}]*\}){0,200}\})?)""")


def without_markup(text: str) -> str:
    if "&" in text:
        text = _ENTITY.sub(_from_entity, text)
    if "<" in text:
        text = _TAG.sub(lambda match: "\n\n" if match[1] else "", _NOT_CONTENT.sub(" ", text))
    if "$" in text:
        text = _MATHS.sub(lambda match: re.sub(r"[{}^_]", "", _from_latex(match[1])), _PREAMBLE.sub("", text))
    if "\\" in text:
        text = _COMMAND.sub(lambda match: _from_latex(match[0]), text)
    return text


def _from_entity(entity: re.Match[str]) -> str:
    """Only a whole name counts: "law&regulation;" does not hold "&reg"."""
    written = f"{entity[1]};"
    return html.unescape(f"&{written}") if written in html5 or written.startswith("#") else f"&{written}"


@lru_cache(maxsize=100_000)
def _from_latex(fragment: str) -> str:
    """An unknown command stays: it may be a folder's name."""
    try:
        return _converter().latex_to_text(fragment) or fragment
    except Exception:  # pylatexenc fails in many ways on commands that lack their arguments
        return fragment


@cache
def _converter() -> Any:
    from pylatexenc.latex2text import LatexNodes2Text, MacroTextSpec, get_default_latex_context_db

    logging.getLogger("pylatexenc").setLevel(logging.ERROR)  # stray backslashes are no news to the user
    context = get_default_latex_context_db()
    # These would print a heading or today's date.
    context.add_context_category("ours", [MacroTextSpec(name, "") for name in ("today", "maketitle")], prepend=True)
    return LatexNodes2Text(context)
