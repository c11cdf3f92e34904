# Holes. Each is a tool body, which also clears all that lies above its entry.

import math

import NXOpen

from .bodies import Solid, bounds, normal_at
from .booleans import apply_tools
from .formulas import Formula, Number, Numbers, formula, formulas, function, shifted, values
from .patterns import Pattern, with_copies
from .primitives import cylinder_bodies
from .session import TOLERANCE, note_fixed, user_functions
from .sketches import Piece, Sketch
from .sweeps import revolved_bodies
from .vectors import axis_of, dot, moved, turned, unit_vector


class Drill:
    """A hole's axis: a point on it, the way that it goes in, and a way across."""

    def __init__(self, origin: "list[Formula]", way: "list[float]", across: "list[float]") -> None:
        self.origin, self.way, self.across = origin, way, across

    def point(self, along: Formula, radius: Number = 0) -> "list[Formula]":
        return shifted(shifted(self.origin, self.way, along), self.across, formula(radius))

    def copy(self, pattern: Pattern, index: int) -> "Drill":
        amount, axis = index * pattern.pitch.value, unit_vector(pattern.axis)
        origin, way, across = values(self.origin), self.way, self.across
        if pattern.is_circular:
            origin, way, across = (turned(vector, axis, amount) for vector in (origin, way, across))
        else:
            origin = moved(origin, axis, amount)
        return Drill(formulas(tuple(origin)), way, across)


def copied_drills(drill: Drill, patterns: "list[Pattern]") -> "list[Drill]":
    held, copies = {"": [drill]}, []
    for pattern in patterns:
        indices = range(1, round(pattern.count.value))
        new = [each.copy(pattern, index) for index in indices for each in held[pattern.of]]
        held[pattern.name] = held[pattern.of] + new
        copies += new
    return copies


def middle(name: str, solid: Solid, axis: int) -> Formula:
    boxes = [bounds(body) for body in solid.bodies]
    low, high = min(box[0][axis] for box in boxes), max(box[1][axis] for box in boxes)
    first, last = solid.level(axis, low), solid.level(axis, high)
    if first is None or last is None:
        note_fixed(name, "its " + "xyz"[axis] + ", the middle of the body as it is now")
        return formula((low + high) / 2)
    centre = (first + last) / 2
    return formula(centre.value) if abs(centre.nudged - centre.value) < 1e-9 else centre


def first_material(name: str, solid: Solid, drill: Drill, start: float) -> "tuple[float, bool]":
    """Returns how far along the drill the material starts, and whether that is at a flat face that
    is square to the drill."""
    modeling, origin = user_functions().Modeling, values(drill.origin)
    just_in = moved(origin, drill.way, start + TOLERANCE)
    if any(modeling.AskPointContainment(just_in, body.Tag) == 1 for body in solid.bodies):
        return start, False
    tags = [body.Tag for body in solid.bodies]
    identity = [float(cell % 5 == 0) for cell in range(16)]
    count, hits = modeling.TraceARay(len(tags), tags, just_in, drill.way, identity, 1)
    if not count:
        raise RuntimeError("the axis of " + name + " meets no material")
    face = next(f for body in solid.bodies for f in body.GetFaces() if f.Tag == hits[0].HitFace)
    is_flat = face.SolidFaceType == NXOpen.Face.FaceType.Planar
    point = list(hits[0].HitPoint)
    is_square = abs(dot(normal_at(face, point), drill.way)) > 1 - 1e-9
    return dot(moved(point, origin, -1), drill.way), is_flat and is_square


class Bore:
    """A hole's sizes, and where its tool starts and how far it may go, along its drill."""

    def __init__(self, diameter: Formula, start: Formula, reach: Formula) -> None:
        self.diameter, self.start, self.reach = diameter, start, reach
        self.depth: Formula | None = None
        # This is a counterbore's or countersink's radius, and the depths where it narrows and ends.
        self.mouth: tuple[Formula, Formula, Formula] | None = None

    def tool(self, name: str, drill: Drill, entry: Formula) -> "list[NXOpen.Body]":
        end = self.reach if self.depth is None else entry + self.depth
        if self.mouth is None:
            base = drill.point(self.start)
            return cylinder_bodies(name, base, drill.way, self.diameter, end - self.start)
        (wide, shoulder, neck), narrow, on_axis = self.mouth, self.diameter / 2, formula(0)
        corners = [(self.start, on_axis), (self.start, wide), (entry + shoulder, wide)]
        corners += [(entry + neck, narrow), (end, narrow), (end, on_axis)]
        outline = Sketch(name + "_outline", [Piece(drill.point(*corner)) for corner in corners])
        return revolved_bodies(name, outline, drill.origin, drill.way, formula(360))


def entry_of(name: str, solid: Solid, drill: Drill, bore: Bore) -> Formula:
    along, is_level = first_material(name, solid, drill, bore.start.value)
    if along == bore.start.value:
        return bore.start
    axis = [abs(part) for part in drill.way].index(1)
    level = solid.level(axis, along * drill.way[axis]) if is_level else None
    if level is None:
        note_fixed(name, "where its depths count from")
        return formula(along)
    return level * drill.way[axis]


def hole_tools(
    name: str, solid: Solid, drill: Drill, bore: Bore, patterns: "list[Pattern]"
) -> Solid:
    if bore.depth is None and bore.mouth is None:
        return Solid(with_copies(bore.tool(name, drill, bore.start), patterns), [])
    entry, copies = entry_of(name, solid, drill, bore), copied_drills(drill, patterns)
    entries = [first_material(name, solid, copy, bore.start.value)[0] for copy in copies]
    tools = bore.tool(name, drill, entry)
    if all(abs(other - entry.value) < TOLERANCE for other in entries):
        tools = with_copies(tools, patterns)
    else:
        note_fixed(name, "the places and number of its copies, which start at different depths")
        for index, copy in enumerate(copies):
            tools += bore.tool(patterns[0].name, copy, formula(entries[index]))
    floors = [depth for depth in (bore.depth, bore.mouth and bore.mouth[2]) if depth]
    return Solid(tools, [drill.point(entry + depth) for depth in floors])


def hole(
    name: str,
    solid: Solid,
    diameter: Number,
    face: str,
    depth: "Number | None" = None,
    x: "Number | None" = None,
    y: "Number | None" = None,
    z: "Number | None" = None,
    start: "Number | None" = None,
    counterbore: "Numbers | None" = None,
    countersink: "Numbers | None" = None,
    patterns: "list[Pattern] | None" = None,
) -> None:
    """A counterbore is a diameter and a depth, and a countersink a diameter and an angle."""
    axis, way = axis_of(face), [0.0 - part for part in unit_vector(face)]
    origin = [
        formula(0) if i == axis else middle(name, solid, i) if given is None else formula(given)
        for i, given in enumerate((x, y, z))
    ]
    drill = Drill(origin, way, unit_vector("xyz"[axis - 1]))
    corners = [corner for body in solid.bodies for corner in bounds(body)]
    reach = formula(10 * math.ceil(max(abs(part) for corner in corners for part in corner)))
    bore = Bore(formula(diameter), -reach if start is None else formula(start) * way[axis], reach)
    if depth is not None:
        bore.depth = formula(depth)
    if counterbore:
        wide, deep = formulas(counterbore)
        bore.mouth = wide / 2, deep, deep
    if countersink:
        wide, angle = formulas(countersink)
        bore.mouth = wide / 2, formula(0), (wide - diameter) / 2 / function("tan", angle / 2)
    tools = hole_tools(name, solid, drill, bore, patterns or [])
    apply_tools(name, "Subtract", solid, tools.bodies)
    solid.levels[axis] += tools.levels[axis]
    solid.is_counted |= any(not pattern.count.is_constant for pattern in patterns or [])
