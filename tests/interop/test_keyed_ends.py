"""The pieces of a member with keyed ends fit each other, and print standing with no support."""

import numpy as np
import pytest
from assemblies import CHORD_MM, read_assembly, read_plates
from harness import failure, saved
from manifold3d import CrossSection

KEYED = {"ends": "keyed", "length_mm": 500, "max_segment_mm": 200}


def test_the_pieces_key_into_each_other(server, profile, tmp_path):
    built = server.member(
        profile, **KEYED, socket_clearance_mm=0.15, formats=["FORMAT_STEP", "FORMAT_3MF"]
    )
    assert [(each.label, each.count) for each in built.pieces] == [("M1", 2), ("M2", 1)]
    _, (first, last), volumes = read_assembly(saved(built.files[0], tmp_path))
    assert built.member.volume_mm3 == pytest.approx(2 * volumes["M1"] + volumes["M2"], rel=1e-3)
    assert first.solid.bounding_box()[5] == pytest.approx(built.pieces[0].size_mm.z)
    assert built.pieces[0].size_mm.z <= 200

    pitch = 500 / 3
    seated = first.solid.translate([0, 0, pitch])
    assert (first.solid ^ seated).volume() < 1e-3
    assert first.solid.min_gap(seated.translate([0, 0, 1]), 1) == pytest.approx(
        0.15, abs=3 * CHORD_MM
    )
    for moved in (
        seated.translate([0.5, 0, 0]),
        seated.translate([0, 0.5, 0]),
        seated.rotate([0, 0, 4]),
    ):
        assert (first.solid ^ moved).volume() > 1

    def outline_and_holes(z):
        areas = sorted(
            CrossSection([loop[::way]]).area()
            for loop in last.solid.slice(z).to_polygons()
            for way in (1, -1)
        )
        return areas[-1], len(
            [area for area in areas[:-1] if area == pytest.approx(16.375 * 1.008)]
        )

    channels = built.report.strap_channels
    (foot, at_foot), (shaft, in_shaft), (_, at_top) = map(outline_and_holes, (0.2, 10, pitch - 0.2))
    assert (at_foot, in_shaft, at_top) == (0, channels, 0), "each mouth has a lead-in"
    assert foot < shaft - 5, "the first layers are relieved"
    assert (
        outline_and_holes(pitch / 2 + 2)[0] < shaft or outline_and_holes(pitch / 2 - 2)[0] < shaft
    ), "it has a label"

    for mesh in read_plates(built.files[1].data)[0].values():
        steep = (mesh.face_normals[:, 2] < -np.sqrt(0.5) - 1e-3) & (mesh.triangles_center[:, 2] > 0)
        sides = np.linalg.norm(mesh.triangles - np.roll(mesh.triangles, 1, axis=1), axis=2)
        widths = 2 * mesh.area_faces / sides.max(axis=1)
        assert widths[steep].max() < 0.4


def test_glued_pieces_are_as_stiff_as_one(without_workers):
    keyed, whole = (
        without_workers.member("Y", **each, analyze=True).member for each in (KEYED, {})
    )
    assert (keyed.segment_count, keyed.bonded, keyed.sliding) == (3, whole.bonded, whole.sliding)
    assert not keyed.HasField("uncut_bonded")


@pytest.mark.parametrize(
    ("profile", "fields", "parameter"),
    [
        ("Y", {"ends": "keyd"}, "ends"),
        ("Y", {"socket_clearance_mm": 0.3}, "socket_clearance_mm"),
        ("Y", KEYED | {"max_segment_mm": 40}, "max_segment_mm"),
        ("Y", KEYED | {"length_mm": 5}, "length_mm"),
        ("Y", KEYED | {"formats": ["FORMAT_BUILD123D"]}, "formats"),
        ("Y", {"formats": ["FORMAT_CSV"]}, "formats"),
        ("IPE 100", KEYED, "ends"),
    ],
)
def test_what_cannot_be_keyed_is_rejected(server, profile, fields, parameter):
    (violation,) = failure(server.member, profile, **fields).rejection.violations
    assert violation.parameter == parameter
    if violation.HasField("limit"):
        assert server.member(
            profile, **fields | {parameter: violation.limit}, formats=["FORMAT_STL"]
        ).files
