"""Parts at the limits on steps, copies and points are built, and have their volumes by formula."""

import large_parts
import pytest
from harness import api, failure
from intents import entry, with_value
from streams import joined, stream_part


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


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (
            lambda part: part | {"steps": [*part["steps"], entry("fillet", radius=1)]},
            "steps[3] is not a plain box, cylinder, extrude or hole, or a copy of one",
        ),
        (
            lambda part: with_value(part, "steps[2].params.at[7]", [-50, 0, 0]),
            "steps[1] misses the material, or adds none, in one of its places",
        ),
    ],
)
def test_only_a_flat_part_may_have_over_2000_copies(server, change, cause):
    (violation,) = failure(server.part, change(large_parts.holes(2001)[0])).rejection.violations
    assert (violation.parameter, violation.limit) == ("steps[2].params.at", 1999)
    assert violation.message.endswith(f"only a flat part may have more, and {cause}")
