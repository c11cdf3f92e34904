"""Frames and keyed members through the Python client."""

import asyncio
import math

import mechc
import pytest
from frames import BED, force, stand


def test_a_frame_is_built_and_saved(client, server, tmp_path):
    told = []
    built = client.build_frame(
        stand(), bed_mm=(220, 220, 250), formats=["3mf", "csv"], progress=told.append
    )
    assert built.response == server.frame(stand(), bed_mm=BED, formats=["FORMAT_3MF", "FORMAT_CSV"])
    assert [each.path for each in told[:1] + told[-1:]] == ["pieces[0]", "formats"]
    assert built.nodes["c"].displacement_mm.z < 0 < built.members["b-c"].max_deflection_mm
    assert repr(built).startswith("<BuiltFrame 2 members, deflects")
    for _ in range(2):
        assert [path.name for path in built.save_all(tmp_path)] == ["frame.3mf", "frame.csv"]
    assert built.save(tmp_path / "sag.png", "deflection").read_bytes().startswith(b"\x89PNG")
    with pytest.raises(ValueError, match="iso, deflection"):
        built.picture("front")


def test_a_frame_that_cannot_buckle_has_an_infinite_factor(server):
    async def build():
        async with mechc.AsyncClient(server.endpoint) as client:
            return await client.build_frame(stand(loads=[force("b", z=9)], self_weight=False))

    assert asyncio.run(build()).buckling_factor == math.inf


@pytest.mark.parametrize(
    ("frame", "bed", "words"),
    [
        (stand(loads=[force("d", z=1)]), None, "loads[0].node"),
        (stand({"sektion": {}}), None, "frame.sections.beam has no field 'sektion'"),
        (stand({"section": {"profile": "Y"}, "density_g_cm3": True}), None, "not bool"),
        (stand(loads=[{"node": "c", "force_n": {"z": None}}]), None, "not null"),
        (stand(), (220, 220), "three numbers"),
    ],
)
def test_a_mistake_is_named(client, frame, bed, words):
    with pytest.raises(mechc.FrameRejected) as caught:
        client.build_frame(frame, bed_mm=bed)
    assert words in str(caught.value)


def test_a_member_has_keyed_ends(client):
    built = client.build_member(
        "Y", length_mm=500, max_segment_mm=200, ends="keyed", socket_clearance_mm=0.3
    )
    assert [piece.count for piece in built.pieces] == [2, 1]
