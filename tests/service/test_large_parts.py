"""Parts at the limits on steps, copies and points are built, and have their volumes by formula."""

import math
from functools import partial

import large_parts
import pytest
from harness import api, failure
from intents import entry, with_value
from streams import joined, stream_part


def with_ball(part):
    """Half sinks a ball in the underside of the first solid, so the part is not flat."""
    first, *rest = part["steps"]
    # It lies between the features, whether their grid has an odd or an even side.
    ball = entry("sphere", radius=1, x=2.5, y=2.5, z=-2.5 if first["kind"] == "box" else 0)
    return part | {"steps": [first, ball, *rest]}


@pytest.mark.parametrize(
    ("part_of", "count", "face_count"),
    [
        (large_parts.holes, 10000, 10006),
        (large_parts.boxes_by_turns, 999, 6 + 5 * 999),
        (large_parts.overlapping_cuts, 999, 6 + 2 * 499 + 3 * 500 - 2),
        (large_parts.star, 10000, 10002),
    ],
)
def test_at_each_limit(server, part_of, count, face_count):
    part, volume = part_of(count)
    reply = api.BuildPartResponse.FromString(
        joined(stream_part(server, part, formats=["FORMAT_STEP"]))
    )
    assert reply.report.volume_mm3 == pytest.approx(volume, rel=1e-9)
    assert len(reply.report.faces) == reply.files[0].data.count(b"ADVANCED_FACE") == face_count
    assert not reply.warnings
    assert failure(server.part, part_of(count + 2)[0]).reason == "OUT_OF_RANGE"


def test_only_a_flat_part_may_have_over_2000_copies(server):
    (violation,) = failure(server.part, with_ball(large_parts.holes(2001)[0])).rejection.violations
    assert (violation.parameter, violation.limit) == ("steps[3].params.at", 1999)
    assert violation.message.startswith("steps[1] is not a plain box, cylinder, extrude or hole")


@pytest.mark.parametrize("more", [{}, {"depth": 2}])
def test_a_stray_copy_among_thousands_is_named(server, more):
    part = with_value(large_parts.holes(2001, **more)[0], "steps[2].params.at[7]", [-50, 0, 0])
    error = failure(server.part, part)
    assert error.reason == "TOUCHES_NOTHING"
    assert error.message == "steps[2] puts a shape at [-270, -220, 0] that changes nothing"


def test_only_a_flat_part_may_have_a_polygon_of_over_2000_points(server):
    part, _ = large_parts.star(2002)
    (violation,) = failure(server.part, with_ball(part)).rejection.violations
    assert (violation.parameter, violation.limit) == ("sketches[0].params.points", 2000)


@pytest.mark.parametrize(
    "large",
    [
        partial(large_parts.holes, 2000),
        partial(large_parts.boxes_by_turns, 998),
        partial(large_parts.star, 2000),
    ],
    ids=["copies", "steps", "points"],
)
def test_the_kernel_at_each_limit(start_server, large):
    part, volume = large()
    with start_server("--workers=1", "--job-timeout=300") as server:
        reply = api.BuildPartResponse.FromString(joined(stream_part(server, with_ball(part))))
        assert server.metric("mechc_cache_steps_total", result="flat") == 0
    assert reply.report.volume_mm3 == pytest.approx(volume + 2 * math.pi / 3, rel=1e-9)
