# Extrudes that end on material or on faces. Each is made too long, and is then trimmed.

from collections.abc import Callable, Iterable

import build123d as bd
from OCP.BOPAlgo import BOPAlgo_Splitter
from OCP.gp import gp_Lin
from OCP.IntCurvesFace import IntCurvesFace_ShapeIntersector

from .body import Body, cut, intersect
from .open_extrudes import OpenExtrude, span_across
from .overlaps import inner_point
from .patterns import ORIGINAL, Places


def pieces_on(plane: bd.Plane, pieces: Iterable[bd.Solid]) -> list[bd.Solid]:
    """Returns the pieces that have a face in the plane."""

    def lies_in_plane(face: bd.Face) -> bool:
        return bool(face.is_planar) and max(map(abs, span_across(plane, face))) < 1e-5

    return [piece for piece in pieces if any(map(lies_in_plane, piece.faces()))]


def trimmed_extrude(
    extrude: OpenExtrude, reach: float, trim: Callable[[OpenExtrude, Body], list[bd.Solid]]
) -> Body:
    """A draft could close over the whole reach, so it gets only as much as a plain prism needs."""
    distance = reach + 1
    if extrude.options.get("draft_deg", 0) > 0:
        plain = trim(extrude, extrude.solid(distance, draft_deg=0))
        distance = min(distance, extrude.reach(bd.Part(plain), exact=True) + 0.1)
    pieces = trim(extrude, extrude.solid(distance))
    end = extrude.start().offset(distance * extrude.start().z_dir.dot(extrude.way))
    if not pieces or pieces_on(end, pieces):
        raise ValueError("some of an extrude's profile never meets its end")
    return bd.Part(pieces)


def extrude_to_material(extrude: OpenExtrude, body: Body, places: Places = ORIGINAL) -> list[Body]:
    def trim(each: OpenExtrude, prism: Body) -> list[bd.Solid]:
        return pieces_on(each.start(), cut(prism, body).solids())

    return [trimmed_extrude(each, each.reach(body), trim) for each in extrude.in_places(places)]


def extrude_to_air(extrude: OpenExtrude, body: Body, places: Places = ORIGINAL) -> list[Body]:
    """Returns the material that the profile starts in, or else all that is in sight of it."""

    def trim(each: OpenExtrude, prism: Body) -> list[bd.Solid]:
        shared = intersect(prism, body)
        rays = IntCurvesFace_ShapeIntersector()
        rays.Load(shared.wrapped, 1e-7)

        def is_in_sight(face: bd.Face) -> bool:
            point = inner_point(face)
            rays.Perform(gp_Lin(bd.Axis(point, -each.way).wrapped), 1e-4, 1e9)
            return face.normal_at(point).dot(each.way) < -1e-3 and not rays.NbPnt()

        pieces = shared.solids()
        return pieces_on(each.start(), pieces) or [
            piece for piece in pieces if any(map(is_in_sight, piece.faces()))
        ]

    return [trimmed_extrude(each, each.reach(body), trim) for each in extrude.in_places(places)]


def extrude_to_plane(extrude: OpenExtrude, plane: bd.Plane) -> Body:
    beyond = plane if plane.z_dir.dot(extrude.way) > 0 else -plane
    slope, gap = beyond.z_dir.dot(extrude.way), -span_across(beyond, extrude.profile)[0]
    if slope < 1e-6 or gap < 1e-4:
        raise ValueError("an extrude never reaches the face that it should end on")
    if beyond.z_dir.cross(extrude.start().z_dir).length < 1e-6:
        return extrude.solid(gap / slope)

    def trim(_: OpenExtrude, prism: Body) -> list[bd.Solid]:
        return list(bd.split(bd.Part(prism.solids()), beyond, bd.Keep.BOTTOM).solids())

    return trimmed_extrude(extrude, gap / slope, trim)


def extrude_to_faces(
    extrude: OpenExtrude, faces: set[bd.Face], places: Places = ORIGINAL
) -> list[Body]:
    """Each ends on the faces' plane if they have one, and otherwise on the faces themselves."""
    if not faces:
        raise ValueError("the rule selects no face to end on")
    ends = bd.Compound(sorted(faces, key=lambda face: tuple(face.center())))
    if all(face.is_planar for face in faces):
        plane = bd.Plane(ends.faces()[0])
        if max(map(abs, span_across(plane, ends))) < 1e-4:
            return [extrude_to_plane(each, plane) for each in extrude.in_places(places)]

    def trim(each: OpenExtrude, prism: Body) -> list[bd.Solid]:
        splitter = BOPAlgo_Splitter()
        splitter.AddArgument(prism.wrapped)
        splitter.AddTool(ends.wrapped)
        splitter.SetNonDestructive(True)
        splitter.Perform()
        return pieces_on(each.start(), bd.Compound.cast(splitter.Shape()).solids())

    return [trimmed_extrude(each, each.reach(ends), trim) for each in extrude.in_places(places)]
