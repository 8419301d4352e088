"""What all the charts share: their look, and their way from Matplotlib to SVG."""

import io
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from html import escape
from textwrap import wrap

from matplotlib import style
from matplotlib.colors import to_hex, to_rgb
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter

from spacy_emotive.colors import palette

from .contents import Report
from .phrases import shortened

MAX_PANELS = 12
# In inches. A phone gets its own drawing, since text that shrinks with a wide one cannot be read.
WIDE, NARROW = 10.0, 3.7
INK, MUTED, RULE, GREY = "#1c2430", "#5a6472", "#e3e6ea", "#aab2bd"
_STYLE = {
    "svg.fonttype": "none",
    "text.parse_math": False,
    "font.size": 9,
    "text.color": INK,
    "axes.edgecolor": GREY,
    "axes.axisbelow": True,
    "axes.titlelocation": "left",
    "axes.titlesize": 10,
    "axes.titleweight": "bold",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.spines.left": False,
    "grid.color": RULE,
    "xtick.color": GREY,
    "xtick.labelcolor": MUTED,
    "xtick.labelsize": 8.5,
    "ytick.labelcolor": MUTED,
    "ytick.left": False,
    "figure.constrained_layout.use": True,
}
PERCENT = FuncFormatter(lambda share, _: f"{100 * share:g}%")
_FONT = "Helvetica, Arial, sans-serif"
# In points, for the text around a saved chart.
_MARGIN, _TITLE_SIZE, _KEY_SIZE = 8, 12, 8.5


@contextmanager
def chart_style() -> Iterator[None]:
    with style.context(["default", _STYLE]), warnings.catch_warnings():
        # The text stays text, so the reader's fonts supply what Matplotlib's lacks.
        warnings.filterwarnings("ignore", "Glyph .* missing from|Matplotlib currently does not")
        yield


def panels(report: Report) -> list[int]:
    """The emotions that get a panel, commonest first. Those that jump are the last to be cut."""
    jumping = {story.jump.label for story in report.stories}
    kept = sorted(report.found, key=lambda label: label not in jumping)[:MAX_PANELS]
    return [label for label in report.found if label in kept]


def to_svg(figure: Figure, name: str) -> str:
    """A drawing that is the same each time, and whose IDs are its own when it is put in a page."""
    stream = io.StringIO()
    with style.context({"svg.hashsalt": name}):
        no_metadata = dict.fromkeys(["Creator", "Date", "Format", "Type"])
        figure.savefig(stream, format="svg", metadata=no_metadata)
    svg = stream.getvalue()
    svg = re.sub(r'<g id="\w+"', "<g", svg[svg.index("<svg") :])
    svg = re.sub(r"(?<=font-family: )'DejaVu Sans'[^;\"]*", _FONT, svg)
    # Six decimals of a point make up a third of the file.
    svg = re.sub(r' d="[^"]*"', lambda path: re.sub(r"(\.\d\d)\d+", r"\1", path[0]), svg)
    return re.sub(r"\s*\n\s*", " ", svg)


def shades(report: Report, label: int) -> tuple[str, str]:
    """An emotion's colour for areas, and a darker one for lines."""
    light = palette(report.labels)[report.labels[label]]
    red, green, blue = (0.6 * part for part in to_rgb(light))
    return light, to_hex((red, green, blue))


def standing_alone(svg: str, title: str, key: list[str]) -> str:
    """A drawing with a title above it and a key below, so that it needs no page around it."""
    opening, _, content = svg.removesuffix(" ").removesuffix("</svg>").partition(">")
    width, height = map(float, re.findall(r'viewBox="0 0 (\S+) (\S+)"', opening)[0])
    heading, top = _lines([title], width, _MARGIN, _TITLE_SIZE, f"fill:{INK};font-weight:700")
    notes, bottom = _lines(key, width, top + height, _KEY_SIZE, f"fill:{MUTED}")
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
        f'width="{width:g}pt" height="{bottom:g}pt" viewBox="0 0 {width:g} {bottom:g}">'
        f'<rect width="100%" height="100%" fill="#fff"/>{heading}'
        f'<g transform="translate(0 {top:g})">{content}</g>{notes}</svg>'
    )


def _lines(texts: list[str], width: float, top: float, size: float, look: str) -> tuple[str, float]:
    """Wrapped text, and where it ends."""
    letters = int((width - 2 * _MARGIN) / (0.56 * size))
    lines = [line for text in texts for line in wrap(shortened(text, 600), letters)]
    drawn = "".join(
        f'<text x="{_MARGIN}" y="{top + 1.35 * size * number:g}" '
        f'style="font-family:{_FONT};font-size:{size}px;{look}">{escape(line)}</text>'
        for number, line in enumerate(lines, start=1)
    )
    return drawn, top + 1.35 * size * len(lines) + _MARGIN
