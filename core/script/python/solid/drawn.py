# A body that was read from a drawing.

from collections.abc import Sequence

import build123d as bd


def drawn_body(loops: Sequence[Sequence[Sequence[float]]]) -> list[bd.Wire]:
    """A loop has the u and v at which each side starts, and then those of an arc's middle."""
    wires = []
    for loop in loops:
        edges = []
        for side, after in zip(loop, [*loop[1:], loop[0]], strict=True):
            start, end = bd.Vector(*side[:2]), bd.Vector(*after[:2])
            if len(side) > 2:
                edges.append(bd.Edge.make_three_point_arc(start, bd.Vector(*side[2:]), end))
            else:
                edges.append(bd.Edge.make_line(start, end))
        wires.append(bd.Wire(edges).clean())  # Arcs of one circle become one edge.
    return wires
