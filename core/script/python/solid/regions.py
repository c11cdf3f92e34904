# Figures that may be several faces. A region is a list of faces on z = 0, which look up.

from collections.abc import Iterable, Sequence

import build123d as bd

from .body import Profile

Region = list[bd.Face]


def looking_up(faces: Iterable[bd.Face]) -> Region:
    return [face if face.normal_at().Z > 0 else -face for face in faces]


def region_in(wires: list[bd.Wire]) -> Region:
    """The wires are an outline and its holes."""
    return looking_up([bd.Face(wires[0], wires[1:])])


def move_region(region: Region, u: float = 0, v: float = 0, angle_deg: float = 0) -> Region:
    return [face.moved(bd.Location((u, v, 0), angle_deg)) for face in region]


def combine_regions(
    add: Sequence[Region], remove: Sequence[Region] = (), within: Sequence[Region] = ()
) -> Region:
    first, *others = (face for region in add for face in region)
    faces = looking_up(first.fuse(*others).faces()) if others else [first]
    if remove:
        faces = bd.Sketch(faces).cut(*(face for region in remove for face in region)).faces()
    for region in within:
        shared = bd.Sketch(faces).intersect(bd.Sketch(region))
        faces = shared.faces() if shared else []
    if not faces:
        raise ValueError("nothing is left of the combined sketches")
    return looking_up(faces)


def place_region(
    region: Region, plane: bd.Plane, u: float = 0, v: float = 0, angle_deg: float = 0
) -> Profile:
    faces = [face.moved(plane.location) for face in move_region(region, u, v, angle_deg)]
    return faces[0] if len(faces) == 1 else bd.Sketch(faces)
