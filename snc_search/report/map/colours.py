"""The colours of themes, groups and years."""

from colorsys import hls_to_rgb

# Okabe and Ito's colours, then Tol's: both sets are told apart with any colour vision.
PALETTE = ["#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00", "#332288", "#DDCC77", "#882255", "#117733"]
OTHER = "#999999"
INK, FAINT = "#1d232a", "#8f98a3"
YEAR_COLOURS = ["#440154", "#3b528b", "#21918c", "#5ec962", "#e8d21d"]
LEAST_YEAR_SPAN = 4
GOLDEN_TURN = 0.381966


def colour(number: int) -> str:
    """From 0. After the palette, hues are a golden angle apart, and alternately dark and light."""
    if number < len(PALETTE):
        return PALETTE[number]
    parts = hls_to_rgb(number * GOLDEN_TURN % 1, 0.35 if number % 2 else 0.65, 0.6)
    return "#" + bytes(round(255 * part) for part in parts).hex()


def year_scale(years: list[float]) -> tuple[float, float]:
    """The ends of the scale. It is never so short that a few months look like a trend."""
    spare = max(0, LEAST_YEAR_SPAN - (max(years) - min(years))) / 2
    return min(years) - spare, max(years) + spare
