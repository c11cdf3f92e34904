"""Decides from a part's report whether it is hollow, and where a section would show its inside."""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from mechc.messages import Json
from mechc.v1.part_report_pb2 import Face, PartReport, Vector

MOST_SECTIONS = 2

# A round face that goes half way round has its centre at 0.64 of the radius, and a fillet at 0.9.
_HALF_WAY_ROUND = 0.7
# Faces of no simple shape count as an inside once they are this share of the whole surface.
_LARGE_SHARE = 0.15
_DECIMALS = 4

Triple = tuple[float, float, float]


@dataclass(frozen=True)
class _InnerFace:
    face: Face
    through: Triple
    along: Triple


def sections_for(report: PartReport) -> list[Json]:
    """Returns views that cut the largest inner faces, one for each step, or none for a solid part.

    Each plane passes through the centre of a face, so it always cuts the part.
    """
    inner = [*_bores(report), *_facing_walls(report), *_large_hollows(report)]
    views: list[Json] = []
    shown_steps: set[str] = set()
    for each in sorted(inner, key=lambda each: -round(each.face.area_mm2, _DECIMALS)):
        view = _upright_section(each.through, each.along)
        if each.face.made_by_path not in shown_steps and view not in views:
            views.append(view)
        shown_steps.add(each.face.made_by_path)
    return views[:MOST_SECTIONS]


def _bores(report: PartReport) -> Iterator[_InnerFace]:
    """Yields the walls of round cavities, blind holes, counterbores and countersinks."""
    for face in _less_through_holes(report):
        off_axis = math.dist(_triple(face.centre_mm), _triple(face.origin_mm))
        is_bore = face.surface_type != "torus" and off_axis < _HALF_WAY_ROUND * face.radius_mm
        if face.is_concave and is_bore:
            yield _inner(face)


def _facing_walls(report: PartReport) -> Iterator[_InnerFace]:
    """Yields each flat face that has a parallel one of its body in front of it, looking back."""
    flat = [face for face in report.faces if face.surface_type == "plane"]
    rearmost: dict[tuple[str, Triple], float] = defaultdict(lambda: math.inf)
    for face in flat:
        key = face.body, _rounded(_triple(face.normal))
        rearmost[key] = min(rearmost[key], _height(face))
    for face in flat:
        x, y, z = _triple(face.normal)
        gap = -rearmost[face.body, _rounded((-x, -y, -z))] - _height(face)
        if round(gap, _DECIMALS) > 0:
            yield _inner(face)


def _large_hollows(report: PartReport) -> Iterator[_InnerFace]:
    """Yields the largest face of a large cut of any shape, and the inside of a bent pipe."""
    cuts = {step.path for step in report.steps if step.volume_change_mm3 < 0}
    by_step: dict[str, list[Face]] = defaultdict(list)
    for face in _less_through_holes(report):
        is_convex = face.HasField("radius_mm") and not face.is_concave
        if face.is_concave or (face.made_by_path in cuts and not is_convex):
            by_step[face.made_by_path].append(face)
    for faces in by_step.values():
        if sum(face.area_mm2 for face in faces) > _LARGE_SHARE * report.surface_area_mm2:
            largest = max(faces, key=lambda face: round(face.area_mm2, _DECIMALS))
            if not _is_outermost(largest, report):
                yield _inner(largest)


def _is_outermost(face: Face, report: PartReport) -> bool:
    """Returns whether the face is flat and has no face's centre in front of it, like a bevel."""
    if face.surface_type != "plane":
        return False
    heights = (_dot(face.normal, each.centre_mm) for each in report.faces if each.body == face.body)
    return round(max(heights) - _height(face), _DECIMALS) <= 0


def _less_through_holes(report: PartReport) -> list[Face]:
    """Leaves out the wall of each through hole, since the views show all there is to know of it."""
    plain = {(h.made_by, round(h.diameter_mm, _DECIMALS)) for h in report.holes if h.through}
    plain -= {(h.made_by, round(h.diameter_mm, _DECIMALS)) for h in report.holes if not h.through}
    return [
        face
        for face in report.faces
        if face.surface_type != "cylinder"
        or (face.made_by, round(2 * face.radius_mm, _DECIMALS)) not in plain
    ]


def _inner(face: Face) -> _InnerFace:
    along = face.normal if face.surface_type == "plane" else face.axis
    return _InnerFace(face, _triple(face.centre_mm), _triple(along))


def _upright_section(through: Triple, along: Triple) -> Json:
    """Returns the section through a point whose plane holds z and the direction `along`."""
    x, y, _ = _rounded(along)
    point = _rounded(through)
    if y == 0:
        return {"section": "xz", "offset": point[1]}
    if x == 0:
        return {"section": "yz", "offset": point[0]}
    return {"section": {"origin": list(point), "normal": [y, -x, 0]}}


def _height(face: Face) -> float:
    return _dot(face.normal, face.centre_mm)


def _dot(one: Vector, other: Vector) -> float:
    return one.x * other.x + one.y * other.y + one.z * other.z


def _triple(vector: Vector) -> Triple:
    return vector.x, vector.y, vector.z


def _rounded(triple: Triple) -> Triple:
    x, y, z = (round(each, _DECIMALS) for each in triple)
    return x, y, z
