"""The mesh that a viewer shows, and the GLB file, agree with the report and with true shapes."""

import io
import json
import struct

import build123d as bd
import numpy as np
import pytest
import trimesh
from harness import saved
from intents import EXAMPLES, box, cube, cylinder, entry, hole, on, steps
from part_cases import xyz
from random_intents import random_features

PARTS = {
    "round faces": steps(
        cylinder(30, 10),
        entry("fillet", edges="bottom", radius=3),
        entry("cone", radius=6, height=12, x=7, z=10),
        entry("sphere", radius=5, x=-7, z=6),
        hole(4, axis="y", z=1),
    ),
    "two bodies": steps(cube(10), *on("lid", cylinder(8, 2, z=7))),
    "a sphere that is meshed in quarters": random_features(301),
    "flange": EXAMPLES["flange"],
}


def rows(numbers, kind=float):
    return np.array(numbers, kind).reshape(-1, 3)


@pytest.fixture(scope="module", params=PARTS)
def built(server, request):
    formats = ["FORMAT_GLB", "FORMAT_STEP"]
    return server.part(PARTS[request.param], include_mesh=True, formats=formats)


def test_each_face_has_its_own_triangles_and_true_normals(built):
    points, normals = rows(built.mesh.positions_mm), rows(built.mesh.normals)
    mesh = trimesh.Trimesh(points, rows(built.mesh.triangles, int), process=False)
    assert mesh.volume == pytest.approx(built.report.volume_mm3, rel=5e-3)
    assert np.linalg.norm(normals, axis=1) == pytest.approx(1, abs=1e-6)
    for place, face in enumerate(built.report.faces):
        own = np.array(built.mesh.triangle_faces) == place
        assert mesh.area_faces[own].sum() == pytest.approx(face.area_mm2, rel=0.02, abs=0.05)
        vertices = np.unique(mesh.faces[own])
        if face.surface_type == "plane":
            assert normals[vertices] - xyz(face.normal) == pytest.approx(0, abs=1e-6)
        if face.surface_type in ("sphere", "cylinder"):
            spokes, axis = points[vertices] - xyz(face.origin_mm), np.array(xyz(face.axis))
            spokes -= np.outer(spokes @ axis, axis)
            outward = spokes / face.radius_mm * (-1 if face.is_concave else 1)
            assert normals[vertices] == pytest.approx(outward, abs=1e-3)


def test_each_edge_is_a_polyline_between_its_faces(built):
    points, triangles = rows(built.mesh.positions_mm), rows(built.mesh.triangles, int)
    for edge, polyline in zip(built.report.edges, built.mesh.edges, strict=True):
        line = rows(polyline.positions_mm)
        length = np.linalg.norm(np.diff(line, axis=0), axis=1).sum()
        assert length == pytest.approx(edge.length_mm, rel=0.01)
        for face in edge.faces:
            corners = points[triangles[np.array(built.mesh.triangle_faces) == face].ravel()]
            assert np.linalg.norm(corners - line[0], axis=1).min() < 2e-3


def test_a_plate_of_many_holes_is_meshed_watertight_and_true(server):
    """Its top has over 100 edges, so the worker meshes it without the kernel."""
    part = steps(
        box(130, 130, 6),
        hole(4, id="hole", x=-50, y=-50, counterbore_diameter=7, counterbore_depth=2),
        entry("pattern", "row", of=["hole"], count=11, spacing=10),
        entry("pattern", "grid", of=["row"], count=10, spacing=10, axis="y"),
        hole(4, y=55, countersink_diameter=8),
    )
    built = server.part(part, include_mesh=True, formats=["FORMAT_STL"])
    stl = trimesh.load(io.BytesIO(built.files[0].data), "stl")
    removed = 110 * np.pi * (2**2 * 4 + 3.5**2 * 2) + np.pi * (2**2 * 4 + 2 / 3 * (16 + 8 + 4))
    assert stl.is_watertight
    assert stl.euler_number == 2 - 2 * 111
    assert 130 * 130 * 6 - stl.volume == pytest.approx(removed, rel=0.01)
    test_each_face_has_its_own_triangles_and_true_normals(built)
    test_each_edge_is_a_polyline_between_its_faces(built)


def test_each_point_lies_on_its_face_or_edge(built, tmp_path):
    solid = bd.import_step(saved(built.files[1], tmp_path))
    skin, edges = bd.Compound(solid.faces()), bd.Compound(solid.edges())
    for face in built.report.faces:
        assert skin.distance_to(xyz(face.point_mm)) < 1e-5
    for edge in built.report.edges:
        assert edges.distance_to(xyz(edge.point_mm)) < 1e-3


def strictly_read(glb):
    """Returns the JSON, having checked the file against the rules of the glTF 2.0 specification."""
    assert struct.unpack_from("<4sII", glb) == (b"glTF", 2, len(glb))
    length, kind = struct.unpack_from("<I4s", glb, 12)
    assert (kind, length % 4) == (b"JSON", 0)
    gltf, data = json.loads(glb[20 : 20 + length]), glb[28 + length :]
    assert struct.unpack_from("<I4s", glb, 20 + length) == (len(data), b"BIN\0")
    assert gltf["buffers"] == [{"byteLength": len(data)}]

    def values(place):
        accessor = gltf["accessors"][place]
        view = gltf["bufferViews"][accessor["bufferView"]]
        start = view["byteOffset"]
        kind = np.dtype({5125: "<u4", 5126: "<3f4"}[accessor["componentType"]])
        held = data[start : start + view["byteLength"]]
        return np.frombuffer(held, kind, accessor["count"], accessor["byteOffset"])

    for primitive in (each for mesh in gltf["meshes"] for each in mesh["primitives"]):
        place = primitive["attributes"]["POSITION"]
        positions, indices = values(place), values(primitive["indices"])
        assert gltf["accessors"][place]["min"] == positions.min(axis=0).tolist()
        assert gltf["accessors"][place]["max"] == positions.max(axis=0).tolist()
        assert (len(indices) % 3, indices.max()) == (0, len(positions) - 1)
    return gltf


def test_a_glb_is_in_metres_with_y_up_and_names_its_faces(built):
    report, gltf = built.report, strictly_read(built.files[0].data)
    names = [each["extras"]["name"] for mesh in gltf["meshes"] for each in mesh["primitives"]]
    assert names == [face.id for face in report.faces]
    assert len(gltf["nodes"]) == len(report.bodies)
    mesh = trimesh.load_scene(io.BytesIO(built.files[0].data), "glb").to_mesh()
    x, y, z = xyz(report.centroid_mm)
    assert mesh.volume * 1e9 == pytest.approx(report.volume_mm3, rel=5e-3)
    assert mesh.center_mass * 1e3 == pytest.approx([x, z, -y], abs=0.05)


def test_a_members_glb(server):
    built = server.member("Y", length_mm=250, formats=["FORMAT_GLB"])
    strictly_read(built.files[0].data)
    mesh = trimesh.load_mesh(io.BytesIO(built.files[0].data), "glb")
    assert mesh.volume * 1e9 == pytest.approx(built.report.section_area_mm2 * 250, rel=2e-4)
    assert mesh.bounds[:, 1] == pytest.approx([0, 0.25])


def test_a_name_stays_text_in_a_glb(server):
    name = 'a"}\\ mechc-crc32=00000000 \u00e9'
    built = server.part(steps(cube(2, id=name), name=name), formats=["FORMAT_GLB"])
    assert strictly_read(built.files[0].data)["nodes"][0]["name"] == name
