"""What all figures share: their style, and their files."""

import io
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from matplotlib.figure import Figure

STYLE = {
    "text.parse_math": False,  # a phrase with $ in it is text
    "svg.fonttype": "none",
    "svg.hashsalt": "snc-search",
    "pdf.fonttype": 42,
    "font.family": "sans-serif",
    "font.sans-serif": ["DejaVu Sans", "Verdana", "Arial"],
    "axes.spines.top": False,
    "axes.spines.right": False,
}
FORMATS = ("svg", "pdf", "png")
MILLIMETRES = 25.4


@contextmanager
def styled() -> Iterator[None]:
    from matplotlib import style

    with style.context(["default", STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        yield


def saved(figure: "Figure", format: str, tight: bool = False) -> bytes:
    """Undated, so that the same figure is the same file."""
    buffer = io.BytesIO()
    undated = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}.get(format)
    figure.savefig(buffer, format=format, dpi=300, metadata=undated, bbox_inches="tight" if tight else None)
    return buffer.getvalue()


def figure_files(name: str, draw: Callable[..., "Figure"], *inputs: Any) -> dict[str, bytes]:
    with styled():
        figure = draw(*inputs)
        return {f"{name}.{format}": saved(figure, format) for format in FORMATS}
