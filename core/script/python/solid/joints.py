# Mends the places where the strokes of a path meet, as core/sketch/joints.cc does.

import cmath
import math

from ..section.pieces import Piece
from .curves import Spline, Stroke, arc_through, degrees_from, unit

TYPED_MM = 2e-3  # Points that are typed to three decimals may miss each other by this much.
MOST_KINK = 0.01  # A joint that turns by more radians than this is meant as a corner.


def touch_point(start: complex, centre: complex, radius: float, sense: float) -> complex:
    """Returns where a line from `start` touches the circle. `sense` is 1 if it then heads
    counter-clockwise round it, and otherwise -1."""
    cos = min(1, radius / abs(start - centre))
    return centre + radius * unit(start - centre) * complex(cos, sense * math.sqrt(1 - cos * cos))


def kink(before: Piece, after: Piece) -> float:
    return cmath.phase(after.tangent(after.start) / before.tangent(before.end))


def ending_at(stroke: Stroke, end: complex) -> Stroke:
    if isinstance(stroke, Spline):
        return stroke._replace(poles=[*stroke.poles[:-1], end])
    return stroke if stroke.end == end else arc_through(stroke.start, end, stroke.turn)


def join_lines(before: Piece, after: Piece) -> tuple[Piece, Piece]:
    """If two lines are in line, the second takes all of the first's length."""
    if before.turn or after.turn or after.start == after.end or abs(kink(before, after)) >= 1e-9:
        return before, after
    return before._replace(end=before.start), after._replace(start=before.start)


def smooth_arcs(before: Piece, after: Piece) -> tuple[Piece, Piece]:
    """The second arc keeps its ends, and bends to suit the first."""
    if not (before.turn and after.turn and 1e-12 < abs(kink(before, after)) < MOST_KINK):
        return before, after
    bent = arc_through(after.start, after.end, after.turn + 2 * math.degrees(kink(before, after)))
    return before, bent if abs(bent.point(0.5) - after.point(0.5)) < 2 * TYPED_MM else after


def smooth_line_and_arc(before: Piece, after: Piece) -> tuple[Piece, Piece]:
    """The arc keeps its circle, and the joint slides along it to where the line would touch it."""
    angle = abs(kink(before, after))
    if bool(before.turn) == bool(after.turn) or not 1e-12 < angle < MOST_KINK:
        return before, after
    arc, far_end, way = (after, before.start, 1) if after.turn else (before, after.end, -1)
    sense = math.copysign(1, arc.turn) * way
    touch = touch_point(far_end, arc.centre, abs(arc.start - arc.centre), sense)
    slide = abs(touch - after.start)
    if slide > min(before.length(), after.length()) / 4 or slide * angle > 2 * TYPED_MM:
        return before, after
    turn = arc.turn - way * degrees_from(after.start - arc.centre, touch - arc.centre)
    return (
        before._replace(end=touch, turn=turn if before.turn else 0),
        after._replace(start=touch, turn=turn if after.turn else 0),
    )


def mend_joints(given: list[Stroke], is_ring: bool) -> list[Stroke]:
    """Closes small gaps, and makes the joints smooth that miss being so only by rounding."""
    strokes = list(given)
    for i in range(len(strokes) - (not is_ring)):
        strokes[i] = ending_at(strokes[i], strokes[(i + 1) % len(strokes)].start)
    # A line between two arcs comes nearer to their common tangent with each pass.
    for mend in (join_lines, smooth_arcs, *[smooth_line_and_arc] * 3):
        for i in range(len(strokes) - (not is_ring)):
            following = (i + 1) % len(strokes)
            before, after = strokes[i], strokes[following]
            if isinstance(before, Piece) and isinstance(after, Piece) and i != following:
                strokes[i], strokes[following] = mend(before, after)
        strokes = [each for each in strokes if isinstance(each, Spline) or each.start != each.end]
    return strokes
