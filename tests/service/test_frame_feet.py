"""A frame's feet meet the floor, the wall or the ceiling that holds it."""

import pytest
from frames import SQUARE, array, frame, stand, table
from harness import failure


def bracket(tip, low=(0, 0, -200)):
    return frame({"a": (0, 0, 0, "fixed"), "b": (*low, "fixed"), "c": tip}, ["ac", "bc"])


@pytest.mark.parametrize(
    ("drawn", "mount"),
    [
        (bracket((300, 0, 0)), "-x"),
        (bracket((300, 0, -200)), "-x"),
        (bracket((0, -300, 0)), "+y"),
        (bracket((200, 0, -400), low=(400, 0, 0)), "+z"),
        (bracket((200, 0, 400), low=(400, 0, 0)), "-z"),
        (bracket((200, 300, 0), low=(400, 0, 0)), "-y"),
        (table("pinned"), "-z"),
        (table("floor"), "-z"),
    ],
)
def test_all_feet_lie_in_one_plane_that_nothing_passes(without_workers, drawn, mount):
    built = without_workers.frame(drawn)
    ((found, offset),) = {(foot.mount, foot.offset_mm) for foot in built.feet}
    outermost = -array(built.min_mm) if mount[0] == "-" else array(built.max_mm)
    assert (found, outermost["xyz".index(mount[1])]) == (mount, pytest.approx(offset))


def test_the_feet_reach_past_a_deeper_member_between_them(without_workers):
    ends = {"a": (0, -300), "b": (0, 300), "c": (600, -300), "d": (600, 300)}
    nodes = {name: (x, y, 0, "floor") for name, (x, y) in ends.items()}
    drawn = frame(nodes | {"m": (0, 0, 0), "n": (600, 0, 0)}, ["am", "mb", "cn", "nd", "mn"])
    deep = {"profile": "Rectangle", "params": {"width_mm": 30, "height_mm": 60}}
    drawn["sections"]["deep"], drawn["members"][4]["section"] = {"section": deep}, "deep"
    built = without_workers.frame(drawn)
    assert {foot.offset_mm for foot in built.feet} == {-built.min_mm.z}
    assert built.min_mm.z < -30 - 4


def mounted(side, support="fixed"):
    drawn = stand()
    drawn["nodes"][0] |= {"mount": side, "support": support}
    return drawn


def test_the_caller_may_choose_the_side(without_workers):
    assert [foot.mount for foot in without_workers.frame(mounted(" -X")).feet] == ["-x"]


@pytest.mark.parametrize(
    ("drawn", "reason"),
    [
        (mounted("+z"), "CONFLICT"),
        (mounted("x"), "BAD_VALUE"),
        (mounted("-z", "floor"), "UNUSED_PARAMETER"),
    ],
)
def test_a_side_that_will_not_do(without_workers, drawn, reason):
    (violation,) = failure(without_workers.frame, drawn).rejection.violations
    assert (violation.parameter, violation.reason) == ("nodes[0].mount", reason)


def test_a_support_with_no_free_side_gets_a_warning(without_workers):
    tips = {"b": (200, 200, 200), "c": (-200, -200, -200)}
    built = without_workers.frame(frame({"a": (0, 0, 0, "fixed")} | tips, ["ab", "ac"], SQUARE))
    assert [(each.reason, each.parameter) for each in built.warnings] == [("NO_FOOT", "nodes[0]")]
