"""Parts with any number of features. Each comes with its volume, by formula."""

import math

from intents import box, entry, hole, steps


def grid(count):
    """Returns the side of a square plate, and this many places on it, 10 mm apart."""
    across = math.isqrt(count - 1) + 1
    start = 5 - 5 * across
    return 10 * across, [(start + i % across * 10, start + i // across * 10) for i in range(count)]


def holes(count, **more):
    side, ((x, y), *rest) = grid(count)
    offsets = [[each[0] - x, each[1] - y, 0] for each in rest]
    entries = hole(5, id="hole", x=x, y=y, **more), entry("pattern", of="hole", at=offsets)
    return steps(box(side, side, 5), *entries), 5 * (side**2 - count * math.pi * 2.5**2)


def boxes_by_turns(count, **more):
    """Each is half sunk in the plate. A boss adds as much as a pocket takes."""
    side, places = grid(count)
    entries = [
        box(4, 4, 2, x=x, y=y, z=2.5, op=("add", "cut")[i % 2], **more)
        for i, (x, y) in enumerate(places)
    ]
    return steps(box(side, side, 5), *entries), 5 * side**2 + 16 * (count % 2)


def overlapping_cuts(count):
    """Round pockets of radius 3 lie 4 apart in a row. Every other one is 2 deep, and the rest 1."""
    entries = [
        entry("cylinder", radius=3, height=2 + i % 2 * 2, x=4 * i - 2 * count, z=2.5, op="cut")
        for i in range(count)
    ]
    lens = 18 * math.acos(2 / 3) - 4 * math.sqrt(5)
    pockets = 9 * math.pi * (count + count // 2) - lens * (count - 1)
    return steps(box(4 * count + 20, 20, 5), *entries), 100 * (4 * count + 20) - pockets


def star(count):
    """Its corners lie on two circles by turns."""
    turn = 2 * math.pi / count
    radii = [1000, 990] * (count // 2)
    points = [[r * math.cos(i * turn), r * math.sin(i * turn)] for i, r in enumerate(radii)]
    entries = entry("polygon", "star", points=points), entry("extrude", profile="star", distance=5)
    return steps(*entries), 5 * count * 1000 * 990 * math.sin(turn) / 2
