# Extrudes a member's section.

import build123d as bd

from ..section.pieces import Piece


def edge_of(piece: Piece) -> bd.Edge:
    points = piece.start, piece.point(0.5), piece.end
    start, middle, end = (bd.Vector(point.real, point.imag) for point in points)
    if piece.turn:
        return bd.Edge.make_three_point_arc(start, middle, end)
    return bd.Edge.make_line(start, end)


def extrude_member(name: str, loops: list[list[Piece]], length_mm: float) -> bd.Solid:
    outer, *holes = (bd.Wire([edge_of(piece) for piece in loop]) for loop in loops)
    member = bd.Solid.extrude(bd.Face(outer, holes), bd.Vector(0, 0, length_mm))
    member.label = f"{name} {length_mm:g} mm"
    if not member.is_valid:
        raise ValueError("these dimensions give no valid solid; try a smaller corner_radius_mm")
    return member
