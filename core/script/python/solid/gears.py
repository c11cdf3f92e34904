# The outline of an involute spur gear, as core/sketch/gear.cc makes it.

import cmath
import math
from collections.abc import Callable

import build123d as bd

from ..section.pieces import Piece
from .curves import Spline, Stroke, backward, degrees_from, outline_of, spline_through, unit


def other_leg(hypotenuse: float, leg: float) -> float:
    return math.sqrt(max(0, hypotenuse**2 - leg**2))


def flank_curve(
    angle_at: Callable[[float], float], start_radius: float, inner: float, outer: float
) -> Spline:
    """Its points are evenly spaced by the length of their tangents to the starting circle."""
    first, last = other_leg(inner, start_radius), other_leg(outer, start_radius)
    radii = [math.hypot(start_radius, first + (last - first) * i / 10) for i in range(11)]
    return spline_through([cmath.rect(radius, -angle_at(radius)) for radius in radii])


def gear_flank(module: float, teeth: int, pressure: float, backlash: float) -> list[Stroke]:
    """Returns the clockwise side of the tooth that points along +u, from its root to its tip."""
    pitch = module * teeth / 2
    base, root, rack_tip = pitch * math.cos(pressure), pitch - 1.25 * module, pitch - module
    half_tooth = math.pi / teeth / 2 - backlash / (2 * pitch)

    def involute(radius: float) -> float:
        roll = other_leg(radius, base) / base
        return half_tooth + math.tan(pressure) - pressure - (roll - math.atan(roll))

    def trochoid(radius: float) -> float:
        """This is the path of the tip of a mating rack, which undercuts a gear of few teeth."""
        aside = other_leg(radius, rack_tip)
        rolled = (module * math.tan(pressure) + aside) / pitch
        return half_tooth + rolled - math.atan(aside / rack_tip)

    neck = math.sqrt(rack_tip * pitch)
    flank: list[Stroke] = [flank_curve(involute, base, max(base, root), pitch + module)]
    if neck < base - module / 100:
        inner, foot = base, pitch
        for _ in range(50):
            middle = (inner + foot) / 2
            inner, foot = (middle, foot) if trochoid(middle) < involute(middle) else (inner, middle)
        upper = flank_curve(involute, base, foot, pitch + module)
        lower = flank_curve(trochoid, rack_tip, neck, foot)
        flank = [lower._replace(poles=[*lower.poles[:-1], upper.start]), upper]
    if abs(flank[0].start) > root + module / 100:
        flank.insert(0, Piece(unit(flank[0].start) * root, flank[0].start))
    return flank


def gear(
    module: float, teeth: float, pressure_angle_deg: float = 20, backlash: float = 0
) -> list[bd.Wire]:
    def mapped(stroke: Stroke, turn: complex, mirrored: bool) -> Stroke:
        points = stroke.poles if isinstance(stroke, Spline) else [stroke.start, stroke.end]
        points = [turn * (point.conjugate() if mirrored else point) for point in points]
        if isinstance(stroke, Spline):
            return Spline(points, stroke.knots)
        return Piece(points[0], points[1])

    count = round(teeth)
    flank = gear_flank(module, count, math.radians(pressure_angle_deg), backlash)
    flanks = []
    for turn in (cmath.rect(1, math.tau * i / count) for i in range(count)):
        flanks.append([mapped(stroke, turn, False) for stroke in flank])
        flanks.append([backward(mapped(stroke, turn, True)) for stroke in reversed(flank)])
    strokes: list[Stroke] = []
    for side, following in zip(flanks, flanks[1:] + flanks[:1], strict=True):
        start, end = side[-1].end, following[0].start
        strokes += [*side, Piece(start, end, 0, degrees_from(start, end))]
    return outline_of(strokes)
