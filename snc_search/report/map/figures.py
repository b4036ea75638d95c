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
    "pdf.fonttype": 42,  # as journals ask. Each face takes as long to embed as a figure to draw, so only one is used
    "font.family": "sans-serif",
    "font.sans-serif": ["DejaVu Sans", "Verdana", "Arial"],
    "axes.spines.top": False,
    "axes.spines.right": False,
}
FORMATS = ("svg", "pdf", "png")
MILLIMETRES = 25.4
DOTS_PER_INCH = 300


@contextmanager
def styled() -> Iterator[None]:
    from matplotlib import style

    with style.context(["default", STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        yield


def saved(figure: Figure, format: str, tight: bool = False) -> bytes:
    """Undated, so that the same figure is the same file."""
    buffer = io.BytesIO()
    undated = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}.get(format)
    figure.savefig(buffer, format=format, dpi=DOTS_PER_INCH, metadata=undated, bbox_inches="tight" if tight else None)
    return buffer.getvalue()


def svg_of(draw: Callable[..., Figure], *inputs: Any) -> bytes:
    with styled():
        return saved(draw(*inputs), "svg")


def figure_files(name: str, draw: Callable[..., Figure], *inputs: Any) -> dict[str, bytes]:
    with styled():
        figure = draw(*inputs)
        svg = saved(figure, "svg")
        figure.set_layout_engine(None)  # it is laid out now
        pdf = saved(figure, "pdf")
    return {f"{name}.svg": svg, f"{name}.pdf": pdf, f"{name}.png": _picture(pdf)}


def _picture(pdf: bytes) -> bytes:
    """PDFium draws it in a third of Matplotlib's time."""
    import pypdfium2

    buffer = io.BytesIO()
    with pypdfium2.PdfDocument(pdf) as document:
        image = document[0].render(DOTS_PER_INCH / 72, rev_byteorder=True).to_pil()
        image.save(buffer, "png", dpi=(DOTS_PER_INCH, DOTS_PER_INCH), compress_level=1)
    return buffer.getvalue()
