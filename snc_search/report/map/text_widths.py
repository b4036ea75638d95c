"""How wide a label is."""

from functools import cache
from typing import Any


def text_width(line: str) -> float:
    """In units of the font's size, in DejaVu Sans. Browsers' own fonts are no wider."""
    return sum(map(_advance, line))


@cache
def _advance(character: str) -> float:
    font = _font()
    return (
        float(font.load_char(ord(character)).linearHoriAdvance) / 65536 / 100
        if font.get_char_index(ord(character))
        else 1.2
    )


@cache
def _font() -> Any:
    from matplotlib import get_data_path
    from matplotlib.ft2font import FT2Font

    font = FT2Font(f"{get_data_path()}/fonts/ttf/DejaVuSans.ttf")
    font.set_size(100, 72)
    return font
