"""Writing SVG. It has presentation attributes only, so it shows under any security policy."""

import re
import unicodedata
from html import escape
from typing import NewType

Markup = NewType("Markup", str)
Point = tuple[float, float]
Value = str | float | None

INK = "#1d2733"
MUTED = "#5b6572"
PAPER = "#fbf8f0"

# XML cannot hold most controls, surrogates or U+FFFE and U+FFFF, even when they are escaped.
UNWRITABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0"  # Hangul's fillers, and empty Braille


def shows_nothing(words: str) -> bool:
    """Whether a text is only spaces, controls, marks with nothing to sit on, and blank letters."""
    blank = ("Z", "M", "Cc", "Cf", "Cs")
    return all(unicodedata.category(c).startswith(blank) or c in _BLANK_LETTERS for c in words)


def _written(value: str | float) -> str:
    if isinstance(value, str):
        return escape(UNWRITABLE.sub("\ufffd", value))
    return f"{round(value, 2):g}"


def tag(name: str, *children: Markup, **attributes: Value) -> Markup:
    """An element. `stroke_width` is written `stroke-width`, and None leaves an attribute out."""
    written = "".join(
        f' {key.replace("_", "-")}="{_written(value)}"'
        for key, value in attributes.items()
        if value is not None
    )
    inside = "".join(children)
    return Markup(f"<{name}{written}>{inside}</{name}>" if inside else f"<{name}{written}/>")


def group(*children: Markup, **attributes: Value) -> Markup:
    return tag("g", *children, **attributes)


def text(words: str, x: float, y: float, size: float, **attributes: Value) -> Markup:
    return tag("text", Markup(_written(words)), x=x, y=y, font_size=size, **attributes)


def name_in(name: str, x: float, y: float, size: float, width: float) -> Markup:
    """A player's name, shortened to about `width` and cut off there whatever its script."""
    room = int(width / (size * 0.62))
    shown = name if len(name) <= room else name[: room - 1] + "…"
    words = text(shown, 0, size, size, font_weight="bold")
    return tag("svg", words, x=x, y=y - size, width=width, height=size * 1.4)


def points(*corners: Point) -> str:
    return " ".join(f"{_written(x)},{_written(y)}" for x, y in corners)


def placed(x: float, y: float, angle: float = 0, scale: float = 1) -> str:
    """A `transform` for a drawing that is centred on the origin."""
    turned = f" rotate({_written(angle)})" if angle else ""
    scaled = f" scale({_written(scale)})" if scale != 1 else ""
    return f"translate({points((x, y))}){turned}{scaled}"


def document(title: str, width: float, height: float, *children: Markup) -> str:
    return tag(
        "svg",
        tag("title", Markup(_written(title))),
        tag("rect", width=width, height=height, fill=PAPER),
        *children,
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {width:g} {height:g}",
        width=width,
        height=height,
        role="img",
        font_family="Helvetica, Arial, sans-serif",
        fill=INK,
    )
