# Rounds the corners of a section.

from .layout import Layout
from .pieces import Piece, fillet, short_arcs, turn_between


def rounded(
    sides: "list[Piece]",
    convex: float,
    concave: float,
    own: "dict[complex, float]",
    shortest: float,
) -> "list[Piece]":
    fillets = []
    for i, after in enumerate(sides):
        at, turn = after.start, turn_between(sides[i - 1], after)
        offset = own.get(at, convex) if turn > 0 else -own.get(at, concave)
        is_sharp = abs(offset * turn) < shortest
        fillets.append((Piece(at, at), 0, 0) if is_sharp else fillet(sides[i - 1], after, offset))

    pieces = []
    for i, side in enumerate(sides):
        (arc, _, taken), (following, taken_next, _) = fillets[i], fillets[(i + 1) % len(sides)]
        left = side.length() - taken - taken_next
        if left < -1e-6:
            raise ValueError("the radii of two corners need more than the side between them")
        if arc.turn:
            pieces += short_arcs(arc)
        if left > shortest:
            turn = side.turn * left / side.length()
            pieces += short_arcs(Piece(arc.end, following.start, side.centre, turn))

    # Where a scrap of a side was left out, an arc grows to close the gap.
    return [
        piece._replace(
            start=pieces[i - 1].end if piece.turn and not pieces[i - 1].turn else piece.start,
            end=pieces[(i + 1) % len(pieces)].start if piece.turn else piece.end,
        )
        for i, piece in enumerate(pieces)
    ]


def sides_of(
    corners: "list[complex]", arcs: "dict[complex, tuple[complex, float]]"
) -> "list[Piece]":
    ends = corners[1:] + corners[:1]
    return [Piece(at, ends[i], *arcs.get(at, (0, 0))) for i, at in enumerate(corners)]


def rounded_loops(
    layout: Layout, corner_radius_mm: float, fillet_mm: float, shortest_edge_mm: float
) -> "list[list[Piece]]":
    """Returns the outer loop, the bores and the channels. Any shorter edge is left out."""
    if min(fillet_mm, corner_radius_mm) < 0:
        raise ValueError("fillet_mm and corner_radius_mm must not be negative")
    rings = [sides_of(corners, layout.arcs) for corners in [layout.outline, *layout.bores]]
    loops = [
        rounded(sides, corner_radius_mm, fillet_mm, layout.radii, shortest_edge_mm)
        for sides in rings
    ]
    return loops + [sides_of(corners, {}) for corners in layout.channels]
