"""A sheet to draw on, which becomes an SVG file that needs no style sheet and no script."""

import re
import unicodedata
from xml.etree.ElementTree import Element, SubElement, tostring

from corefcore.views.hoppers import hopper_colour

INK, QUIET = "#1c2330", "#5f6672"
MARGIN = 16
# In thousandths of the type size, for Helvetica and the fonts that stand in for it.
_WIDTHS = {
    character: width
    for width, characters in {
        222: "ijl'‘’",
        278: "ftI .,:;!/[]",
        333: 'r-()"“”',
        500: "cksvxyzJ",
        611: "FTZ",
        667: "ABEKPSVXY&",
        722: "wCDHNRU",
        778: "GOQ",
        833: "mM%",
        944: "W—…@",
    }.items()
    for character in characters
}
_NOT_IN_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")


def text_width(text: str, size: float, bold: bool = False) -> float:
    def width(character: str) -> int:
        wide = unicodedata.east_asian_width(character) in "WF"
        return (
            0 if unicodedata.combining(character) else _WIDTHS.get(character, 1000 if wide else 556)
        )

    return sum(map(width, text)) * size / 1000 * (1.07 if bold else 1)


class Sheet:
    """It grows to hold its text and boxes."""

    def __init__(self, title: str) -> None:
        self._root = Element("svg", xmlns="http://www.w3.org/2000/svg", role="img")
        self._root.set("font-family", "Helvetica, Arial, 'Liberation Sans', sans-serif")
        self.add("title").text = _NOT_IN_XML.sub(" ", title)
        self._paper = self.add("rect", x=-MARGIN, y=-MARGIN, fill="#fff")
        self._right = self._bottom = 0.0

    def add(self, tag: str, **attributes: str | float) -> Element:
        written = {
            name.replace("_", "-"): value if isinstance(value, str) else f"{round(value, 1):g}"
            for name, value in attributes.items()
        }
        return SubElement(self._root, tag, written)

    def text(
        self, x: float, y: float, text: str, size: float, colour: str = INK, bold: bool = False
    ) -> float:
        """`y` is the baseline. Returns where the text ends, whichever font draws it."""
        width, weight = text_width(text, size, bold), "bold" if bold else "normal"
        style: dict[str, str | float] = {"font_size": size, "font_weight": weight, "fill": colour}
        element = self.add(
            "text", x=x, y=y, textLength=width, lengthAdjust="spacingAndGlyphs", **style
        )
        element.text = _NOT_IN_XML.sub(" ", text)
        self._hold(x + width, y + size / 3)
        return x + width

    def box(self, x: float, y: float, width: float, height: float, number: int | None) -> None:
        """In its hopper's colour; a singleton's is plain."""
        colour = hopper_colour(number) if number else QUIET
        look = {"fill": colour, "fill_opacity": "0.18" if number else "0.05", "stroke": colour}
        self.add("rect", x=x, y=y, width=width, height=height, rx=4, stroke_width=0.8, **look)
        self._hold(x + width, y + height)

    def badge(self, x: float, y: float, number: int) -> None:
        """Colour is never the only signal."""
        width = text_width(str(number), 10, bold=True)
        self.add("circle", cx=x, cy=y, r=max(7, width / 2 + 2), fill=hopper_colour(number))
        self.text(x - width / 2, y + 3.5, str(number), 10, "#fff", bold=True)

    def line(self, path: str, dashed: bool = False) -> None:
        dashes = "2 3" if dashed else "none"
        self.add(
            "path", d=path, fill="none", stroke=QUIET, stroke_width=1.4, stroke_dasharray=dashes
        )

    def svg(self) -> str:
        width, height = (str(round(edge + 2 * MARGIN)) for edge in (self._right, self._bottom))
        for element in (self._root, self._paper):
            element.attrib |= {"width": width, "height": height}
        self._root.set("viewBox", f"{-MARGIN} {-MARGIN} {width} {height}")
        return tostring(self._root, encoding="unicode")

    def _hold(self, right: float, bottom: float) -> None:
        self._right, self._bottom = max(self._right, right), max(self._bottom, bottom)
