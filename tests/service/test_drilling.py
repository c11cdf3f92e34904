"""Holes that meet only flat faces are drilled with no boolean, and any others with one."""

import math

import pytest
from intents import box, entry, hole, steps

# The ball keeps each part from the flat pass. The slot leaves two flanges, each 4 thick.
BALL = entry("sphere", radius=3, x=-20, y=-20, z=10)
FORK = box(40, 40, 20), BALL, box(30, 50, 12, x=10, op="cut")


def disc(diameter):
    return math.pi * diameter**2 / 4


@pytest.mark.parametrize(
    ("params", "removed", "face_count"),
    [
        ({"x": 10}, 8 * disc(4), 2),
        ({"x": -12}, 20 * disc(4), 1),
        ({"x": -12, "depth": 5}, 5 * disc(4), 2),
        ({"x": 10, "depth": 18}, 6 * disc(4), 3),
        ({"x": 10, "depth": 4}, 4 * disc(4), 1),
        ({"x": 10, "start": 0}, 4 * disc(4), 1),
        ({"x": 10, "start": 8}, 6 * disc(4), 3),
        (
            {"x": 10, "counterbore_diameter": 8, "counterbore_depth": 17},
            5 * disc(8) + 3 * disc(4),
            4,
        ),
        (
            {"x": 10, "counterbore_diameter": 8, "counterbore_depth": 9},
            4 * disc(8) + 4 * disc(4),
            2,
        ),
        ({"x": -5}, 14 * disc(4), 1),
        ({"x": 20}, 4 * disc(4), 2),
    ],
)
def test_the_volume_and_the_faces_of_a_hole(server, params, removed, face_count):
    other = hole(2, x=-12, y=12)
    report = server.part(steps(*FORK, hole(4, id="h", y=0, **params), other)).report
    changes = [step.volume_change_mm3 for step in report.steps[-2:]]
    assert changes == pytest.approx([-removed, -20 * disc(2)], abs=1e-5)
    assert sum(face.made_by == "h" for face in report.faces) == face_count


@pytest.mark.parametrize(("thickness", "warned"), [(1.4, True), (1.5, True), (1.6, False)])
def test_a_countersink_that_goes_right_through_is_warned_of(server, thickness, warned):
    reply = server.part(steps(box(20, 20, thickness), hole(3, countersink_diameter=6)))
    paths = ["steps[1].params.countersink_diameter"] * warned
    assert [each.parameter for each in reply.warnings] == paths
