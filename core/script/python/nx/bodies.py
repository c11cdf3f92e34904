# Solids of one NX body or several, their faces, and how a feature refers to them.

import NXOpen
import NXOpen.Features

from .formulas import Formula
from .session import TOLERANCE, Journal, note_fixed, user_functions
from .vectors import dot, moved, unit_vector


class Solid:
    """NX bodies that do not touch. `levels` are formulas for where faces may lie on each axis."""

    def __init__(self, bodies: "list[NXOpen.Body]", points: "list[list[Formula]]") -> None:
        self.bodies = bodies
        self.levels = [[point[axis] for point in points] for axis in range(3)]
        self.is_counted = False  # This is true if an expression drives a pattern's count in it.

    def absorb(self, other: "Solid") -> None:
        self.is_counted |= other.is_counted
        for axis in range(3):
            self.levels[axis] += other.levels[axis]

    def level(self, axis: int, value: float) -> "Formula | None":
        """Returns the formula for a measured coordinate, or None if no single formula gives it."""
        found = [level for level in self.levels[axis] if abs(level.value - value) < TOLERANCE]
        if not found or any(abs(level.nudged - found[0].nudged) > TOLERANCE for level in found):
            return None
        return min(found, key=lambda level: len(level.text))


def bounds(body: NXOpen.Body) -> "tuple[list[float], list[float]]":
    corner, _, sizes = user_functions().ModlGeneral.AskBoundingBoxExact(body.Tag, 0)
    return list(corner), moved(corner, sizes, 1)


def normal_at(face: NXOpen.Face, point: "list[float]") -> "list[float]":
    modeling = user_functions().Modeling
    return list(modeling.AskFaceProps(face.Tag, modeling.AskFaceParm(face.Tag, point)[0])[5])


def point_on(edge: NXOpen.Edge, share: float) -> "list[float]":
    return list(user_functions().ModlGeneral.AskCurveProps(edge.Tag, share)[0])


def outermost_faces(solid: Solid, heading: str) -> "list[NXOpen.Face]":
    way, heights = unit_vector(heading), []
    for face in (face for body in solid.bodies for face in body.GetFaces()):
        if face.SolidFaceType == NXOpen.Face.FaceType.Planar:
            point = point_on(face.GetEdges()[0], 0.5)
            if dot(normal_at(face, point), way) > 1 - 1e-9:
                heights.append((dot(point, way), face))
    top = max((height for height, _ in heights), default=0.0)
    return [face for height, face in heights if height > top - TOLERANCE]


class Copies:
    """The bodies that one pattern feature made."""

    # No body of these has been used up. A step that takes all of one follows its count.
    whole: "tuple[Copies, ...]" = ()

    def __init__(
        self, feature: NXOpen.Features.Feature, bodies: "list[NXOpen.Body]", counted: "list[str]"
    ) -> None:
        self.counted = counted  # These name the patterns whose counts an expression drives.
        self.feature, self.tags = feature, {body.Tag for body in bodies}


def note_fixed_counts(bodies: "list[NXOpen.Body]") -> None:
    """Notes that a step takes just these bodies, and so would miss more copies of a pattern."""
    tags = {body.Tag for body in bodies}
    for name in (name for copies in Copies.whole if copies.tags & tags for name in copies.counted):
        note_fixed(name, "its count, since a later step takes its copies one by one")


def body_rules(bodies: "list[NXOpen.Body]") -> "list[NXOpen.SelectionIntentRule]":
    factory, tags = Journal.part.ScRuleFactory, {body.Tag for body in bodies}
    taken = [copies for copies in Copies.whole if copies.tags <= tags]
    rest = [body for body in bodies if not any(body.Tag in copies.tags for copies in taken)]
    note_fixed_counts(rest)
    rules = [factory.CreateRuleBodyFeature([copies.feature], True) for copies in taken]
    return [*rules, factory.CreateRuleBodyDumb(rest, True)] if rest else rules


def forget(bodies: "list[NXOpen.Body]") -> None:
    """Call this before bodies are used up, since NX may use their tags again."""
    tags = {body.Tag for body in bodies}
    Copies.whole = tuple(copies for copies in Copies.whole if not copies.tags & tags)
