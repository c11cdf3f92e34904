"""Features, and copies in patterns, that leave the part as it would be without them."""

import random

import numpy as np
import pytest
from grpc import RpcError
from harness import Error
from intents import box, cube, cylinder, entry, hole, intent

CUBE = cube(20)
PLATE = box(40, 20, 4)


def row(count, spacing, target="t", id=None, **params):
    return entry("pattern", id, target, count=count, spacing=spacing, **params)


def ball(diameter, **params):
    return entry("sphere", diameter=diameter, **params)


def idle(built):
    return [each for each in built.warnings if each.reason == "TOUCHES_NOTHING"]


@pytest.mark.parametrize(
    ("entries", "start"),
    [
        ((CUBE, cube(5)), "features[1] adds nothing"),
        ((CUBE, CUBE), "features[1] adds nothing"),
        ((cube(5), CUBE), "features[0] adds nothing"),
        ((ball(30), cylinder(10, 10)), "features[1] adds nothing"),
        ((cylinder(20, 10), cylinder(20, 4, z=3)), "features[1] adds nothing"),
        ((CUBE, cylinder(4, 10, z=10), cube(20, z=20)), "features[1] adds nothing"),
        ((CUBE, cube(4, z=11), cube(8, z=11, op="cut")), "features[1] adds nothing"),
        ((CUBE, ball(40, op="intersect")), "features[1] removes nothing"),
        ((CUBE, cube(20, op="intersect")), "features[1] removes nothing"),
        (
            (CUBE, cylinder(4, 30, op="cut"), cylinder(8, 30, op="cut")),
            "features[1] removes nothing",
        ),
        (
            (PLATE, cylinder(4, 10, id="t", op="cut"), row(5, 10)),
            "modifiers[0] has 2 copies that cut nothing; the first runs from [28, -2, -5] to",
        ),
        (
            (PLATE, cylinder(4, 10, id="t", x=-30, op="cut"), row(3, 15)),
            "modifiers[0] has a copy that cuts nothing; it runs from [-32, -2, -5] to",
        ),
        (
            (
                cylinder(40, 4),
                cube(4, id="t", op="cut"),
                row(2, 17, id="r"),
                row(2, 17, "r", axis="y"),
            ),
            "modifiers[1] has a copy that cuts nothing; it runs from [15, 15, -2] to",
        ),
        (
            (PLATE, cylinder(1, 10, id="t", op="cut"), row(100, 6)),
            "modifiers[0] has 10 or more copies that cut nothing",
        ),
        ((PLATE, cube(2, id="t", z=2), row(2, -2, axis="z")), "modifiers[0] has a copy that adds"),
        (
            (PLATE, entry("pattern", count=4, step_deg=90)),
            "modifiers[0] has 2 copies that add nothing",
        ),
        (
            (PLATE, cube(8, id="t", op="intersect"), row(3, 15)),
            "modifiers[0] has a copy that keeps nothing",
        ),
    ],
)
def test_it_is_named(server, entries, start):
    (warning,) = idle(server.part(intent(*entries)))
    assert warning.parameter == start.split()[0]
    assert warning.message.startswith(start)


@pytest.mark.parametrize(
    "entries",
    [
        (CUBE, cube(5, x=7.501)),
        (cube(1000), cube(0.01, x=500)),
        (CUBE, cube(10, z=10, op="cut"), cube(2, z=6)),
        (cube(20, id="c"), hole(4, target="c"), cylinder(6, 20)),
        (CUBE, ball(34, op="intersect")),
        (CUBE, ball(10, op="intersect")),
        (PLATE, cylinder(4, 10, id="t", x=-18.1, op="cut"), row(5, 10)),
        (cube(10, id="t"), row(5, 1)),
    ],
)
def test_a_step_that_does_a_little_is_not(server, entries):
    assert idle(server.part(intent(*entries))) == []


def voxels(blocks):
    """The part that these whole-numbered boxes make, worked out cell by cell."""
    part = np.zeros((8, 8, 8), bool)
    for operation, corner, size in blocks:
        body = np.zeros_like(part)
        body[tuple(slice(at, at + far) for at, far in zip(corner, size, strict=True))] = True
        part = {"add": part | body, "cut": part & ~body, "intersect": part & body}[operation]
    return part


def test_seeded_boxes_against_voxels(server):
    chance, warned = random.Random(3), 0
    for _ in range(60):
        operations = ["add", *chance.choices(["add", "cut", "intersect"], [4, 2, 1], k=3)]
        blocks = [
            (operation, chance.choices(range(3), k=3), chance.choices(range(2, 6), k=3))
            for operation in operations
        ]
        features = [
            box(*size, op=operation, centered=False, **dict(zip("xyz", corner, strict=True)))
            for operation, corner, size in blocks
        ]
        try:
            built = server.part(intent(*features))
        except RpcError as error:
            if Error.of(error).reason in ("TOUCHES_NOTHING", "EMPTY_SOLID", "INVALID_SOLID"):
                continue
            raise
        whole, expected = voxels(blocks), []
        for i in reversed(range(len(blocks))):
            if (voxels(blocks[:i] + blocks[i + 1 :]) == whole).all():
                expected.insert(0, f"features[{i}]")
                del blocks[i]
        assert [each.parameter for each in idle(built)] == expected, features
        warned += len(expected)
    assert warned > 15
