"""Steps that share booleans give what they give one by one, in whatever order they are written."""

import math
import random

import grpc
import pytest
from harness import Error, failure
from intents import box, entry, steps

SIDES = {"top": (0, 1, 2), "front": (0, 2, 1), "right": (1, 2, 0)}
SIZE = (90, 70, 50)


def block():
    """The ball that is sunk in a corner keeps the flat pass from going on."""
    length, width, height = SIZE
    return [
        entry("box", "block", length=length, width=width, height=height),
        entry("sphere", "dent", op="cut", radius=4, x=-length / 2, y=-width / 2, z=-height / 2),
    ]


def feature(draw, name, spread):
    side = draw.choice(list(SIDES))
    axes = SIDES[side]
    u, v = (round(draw.uniform(-spread, spread) * SIZE[axis], 1) for axis in axes[:2])
    height = SIZE[axes[2]] / 2 * (-1 if side == "front" else 1)
    place = dict(zip(["xyz"[axis] for axis in axes], (u, v, height), strict=True))
    op, size = draw.choice(["add", "cut", "cut"]), round(draw.uniform(3, 9), 1)
    seat = draw.choice([side, f"block.{side}"])
    slot = entry("rectangle", on=seat, u=u, v=v, width=size, height=7)
    turn = {"axis": draw.choice("xyz"), "angle_deg": draw.randrange(10, 80), "about": [0, 0, 0]}
    turn["about"] = [place[axis] for axis in "xyz"]
    return draw.choice(
        [
            entry("sphere", name, op=op, diameter=size, **place),
            entry("box", name, op=op, length=size, width=5, height=6, rotate=turn, **place),
            entry("box", name, op="cut", length=size, width=6, height=6, **place),
            entry("extrude", name, op=op, distance=3, profile=slot),
            entry("hole", name, on=seat, u=u, v=v, diameter=size, depth=4),
        ]
    )


def one_by_one(features):
    """A step on another body makes the tools before it go on without those after it."""
    spacers = (
        {"body": "spacer", **entry("move", f"spacer_{i}", x=1)} for i in range(len(features))
    )
    return [step for pair in zip(features, spacers, strict=True) for step in pair]


def outcome(server, features):
    spacer = {"body": "spacer", **entry("sphere", "spacer", radius=1, z=200)}
    written = [spacer, *block(), *features]

    def name_at(path):
        return written[int(path.split("]")[0].removeprefix("steps["))]["id"]

    try:
        report = server.part(steps(*written)).report
    except grpc.RpcError as error:
        (violation,) = Error.of(error).rejection.violations
        return (name_at(violation.parameter), violation.reason), {}
    faces = {face.id: (face.made_by, face.changed_by) for face in report.faces}
    figures = {face.id: face.area_mm2 for face in report.faces}
    figures |= {step.id: step.volume_change_mm3 for step in report.steps if "spacer" not in step.id}
    return faces, figures


def check_as_one_by_one(server, features):
    names, figures = outcome(server, features)
    expected_names, expected_figures = outcome(server, one_by_one(features))
    assert names == expected_names
    assert figures == pytest.approx(expected_figures, rel=1e-6, abs=1e-4)
    return names


@pytest.mark.parametrize("seed", range(12))
def test_random_features_on_three_sides(server, seed):
    draw = random.Random(seed)
    spread = (0.45, 0.12)[seed % 2]
    check_as_one_by_one(server, [feature(draw, f"f{i}", spread) for i in range(8)])


def trench(name, x, length, width, depth=5):
    sizes = {"length": length, "width": width, "height": 2 * depth}
    return entry("box", name, op="cut", x=x, z=25, **sizes)


@pytest.mark.parametrize(
    "cuts",
    [
        [trench("parts_top", 20, 4, 80), trench("takes_one_piece", 40, 38, 80, depth=6)],
        [trench("parts_top", 0, 4, 80), trench("widens", 0, 9, 80, depth=6)],
        [trench("a", 0, 8, 8), trench("same_floor", 6, 8, 6), trench("deeper", -1, 9, 9, depth=7)],
        [trench("a", 0, 8, 8), trench("b", 6, 8, 6), trench("c", 12, 8, 8)],
    ],
)
def test_cuts_that_overlap_leave_the_same_ids(server, cuts):
    assert isinstance(check_as_one_by_one(server, cuts), dict)


def test_a_cut_within_two_others_is_rejected(server):
    cuts = [trench("a", 0, 8, 8), trench("b", 6, 8, 8), trench("within", 3, 10, 4, depth=3)]
    assert check_as_one_by_one(server, cuts) == ("within", "TOUCHES_NOTHING")


def test_the_first_of_two_faults_is_named(server):
    miss = entry("sphere", op="cut", radius=1, z=40)
    boss = entry("sphere", radius=3, z=25)
    astray = entry("hole", on="front", u=200, v=0, diameter=3, depth=2)
    assert failure(server.part, steps(*block(), miss, boss, astray)).fields == ["intent.steps[2]"]


def test_a_hole_finds_a_boss_that_waits(server):
    boss = entry("cylinder", diameter=10, height=10, z=30)
    hole = entry("hole", on="top", u=0, v=0, diameter=4, depth=3)
    (found,) = server.part(steps(*block(), boss, hole)).report.holes
    assert found.entry_mm.z == pytest.approx(35)


def test_each_ball_of_a_chain_removes_what_the_one_before_has_left(server):
    balls = [entry("sphere", op="cut", radius=3, x=4 * i - 20, z=25) for i in range(10)]
    changes = [step.volume_change_mm3 for step in server.part(steps(*block(), *balls)).report.steps]
    ball, lens = 4 / 3 * math.pi * 3**3, math.pi / 12 * (4 * 3 + 4) * (2 * 3 - 4) ** 2
    assert changes[2:] == pytest.approx([-ball / 2] + [(lens - ball) / 2] * 9, rel=1e-6)


def test_an_intersect_may_be_copied_after_another_step(server):
    part = steps(
        box(20, 20, 20),
        box(20, 30, 30, id="half", x=4, op="intersect"),
        box(2, 2, 30, op="cut"),
        entry("mirror", of="half", plane="yz"),
    )
    assert server.part(part).report.volume_mm3 == pytest.approx((12 * 20 - 2 * 2) * 20)
