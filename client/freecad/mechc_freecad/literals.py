"""Tells a parameter that is a plain quantity from one that is a formula."""

import re
from typing import NamedTuple

UNITS = {
    "mm": ("mm", 1.0),
    "cm": ("mm", 10.0),
    "m": ("mm", 1000.0),
    "in": ("mm", 25.4),
    "deg": ("deg", 1.0),
    "none": ("", 1.0),
    "": ("", 1.0),
}
QUANTITY = re.compile(
    r"(?P<sign>[+-]?)"
    r"(?:(?P<decimal>(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?)"
    r"|(?:(?P<whole>\d+) +)?(?P<above>\d+) */ *(?P<below>[1-9]\d*))"
    r" *(?P<unit>mm|cm|m|in|deg|)",
    re.ASCII,
)


class Literal(NamedTuple):
    number: float
    unit: str  # This is "mm", "deg" or empty.


def literal_in(value: object, declared_unit: object) -> Literal | None:
    """Returns None for a formula, and for a mistake, which the service will then explain."""
    match = QUANTITY.fullmatch(str(value).strip().lower())
    declared = UNITS.get(str(declared_unit or "").strip().lower())
    if not match or not declared:
        return None
    unit, factor = UNITS[match["unit"]] if match["unit"] else declared
    if declared[0] not in ("", unit):
        return None
    if match["decimal"]:
        number = float(match["decimal"])
    else:
        number = float(match["whole"] or 0) + float(match["above"]) / float(match["below"])
    return Literal(number * factor * (-1 if match["sign"] == "-" else 1), unit)
