# What the profiles with no straps share. A ring lists corners, each with its radius, and has the
# material to its left.

from typing import TYPE_CHECKING

from ..section.pieces import Piece
from ..section.rounding import rounded, sides_of

if TYPE_CHECKING:
    Ring = list[tuple[complex, float]]


def require_positive(**lengths: float) -> None:
    for name, length in lengths.items():
        if not length > 0:
            raise ValueError(f"these dimensions leave no {name}")


def with_left_side(right_side: "Ring") -> "Ring":
    return right_side + [(-at.conjugate(), radius) for at, radius in reversed(right_side)]


def rounded_rings(rings: "list[Ring]", shortest_edge_mm: float) -> "list[list[Piece]]":
    """Returns the outer loop and any bore. Any shorter edge is left out."""
    if any(radius < 0 for ring in rings for _, radius in ring):
        raise ValueError("a radius must not be negative")
    return [
        rounded(sides_of([at for at, _ in ring], {}), 0, 0, dict(ring), shortest_edge_mm)
        for ring in rings
    ]
