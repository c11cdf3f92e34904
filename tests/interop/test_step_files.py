"""The STEP, STL and 3MF files of parts in steps, read by libraries that we did not write."""

import io
import random
from math import hypot, pi

import build123d as bd
import numpy as np
import pytest
import trimesh
from exact_volume import exact_volume
from harness import saved
from intents import box, cube, cylinder, entry, hole, on, steps, turn
from OCP.STEPCAFControl import STEPCAFControl_Reader
from OCP.STEPControl import STEPControl_Reader
from OCP.StepRepr import StepRepr_NextAssemblyUsageOccurrence
from OCP.TCollection import TCollection_AsciiString, TCollection_ExtendedString
from OCP.TDataStd import TDataStd_Name
from OCP.TDF import TDF_ChildIterator
from OCP.TDocStd import TDocStd_Document
from OCP.XCAFDoc import XCAFDoc_DocumentTool
from part_cases import disc, filleted
from step_cases import CASES, FRUSTUM, FRUSTUM_CENTROID, combine, loft, mirror, move

MESH_ERROR = 0.01  # The chords of a small round face, in a large part, lose this much volume.


def revolved(kind, angle_deg=360, **figure):
    sketch = entry(kind, plane="xz", **figure)
    return entry("revolve", profile=sketch, axis="z", angle_deg=angle_deg)


# Each has its steps, its volume and its centroid.
SOLIDS = {
    "cylinder": ([cylinder(12, 10, centered=False)], 10 * disc(12), [0, 0, 5]),
    "cone": ([revolved("polygon", points=[[0, 0], [8, 0], [0, 12]])], 4 * disc(16), [0, 0, 3]),
    "sphere": ([entry("sphere", radius=8, z=1)], 4 / 3 * pi * 8**3, [0, 0, 1]),
    "torus": ([revolved("circle", radius=4, u=8)], disc(8) * 16 * pi, [0, 0, 0]),
    "half torus": (
        [revolved("circle", 180, radius=4, u=8)],
        disc(8) * 8 * pi,
        [0, 2 / pi * (8 + 4**2 / (4 * 8)), 0],
    ),
    "loft": (
        [loft(entry("circle", radius=6), entry("circle", radius=3, offset=10, u=4))],
        FRUSTUM,
        [0.4 * FRUSTUM_CENTROID, 0, FRUSTUM_CENTROID],
    ),
    "drilled cube": ([cube(12), hole(6)], 12**3 - 12 * disc(6), [0, 0, 0]),
}
FILLETED = [cube(12), entry("fillet", radius=3)], filleted(12, 3), [0, 0, 0]
MIRRORED = [
    *(pytest.param(*each, True, id=f"of a {name}") for name, each in SOLIDS.items()),
    *(pytest.param(*each, False, id=f"a whole {name}") for name, each in SOLIDS.items()),
    pytest.param(*FILLETED, False, id="a whole filleted cube"),
]


@pytest.mark.parametrize(("entries", "volume", "centroid", "has_of"), MIRRORED)
def test_a_mirrored_solid_is_not_inside_out(server, entries, volume, centroid, has_of, tmp_path):
    named = [each | {"id": f"s{i}"} for i, each in enumerate(entries)]
    of = [each["id"] for each in named] if has_of else None
    part = steps(*named, mirror(of, plane={"normal": [2, 1, 2]}, offset=15))
    normal = np.array([2, 1, 2]) / 3
    centroids = np.array([centroid, centroid + 2 * (15 - normal @ centroid) * normal])
    step, stl = server.part(part, formats=["FORMAT_STEP", "FORMAT_STL"]).files

    solids = bd.import_step(saved(step, tmp_path)).solids().sort_by(bd.Axis.X)
    assert [solid.is_valid for solid in solids] == [True, True]
    assert [solid.volume for solid in solids] == pytest.approx([volume] * 2, rel=1e-6)
    assert np.array([tuple(solid.center()) for solid in solids]) == pytest.approx(
        centroids, abs=1e-3
    )

    meshes = trimesh.load_mesh(io.BytesIO(stl.data), "stl").split(repair=False)
    assert [mesh.is_volume for mesh in meshes] == [True, True]
    assert [mesh.volume for mesh in meshes] == pytest.approx([volume] * 2, rel=MESH_ERROR)


@pytest.mark.parametrize(
    "name",
    [
        "the lug",
        "an oblique extrude of a circle",
        "a quarter revolve on a tilted plane",
        "a loft of circles whose normals are opposite",
        "a mirrored hole enters from the other side",
        "a shell after a mirror of a round face",
        "a fillet and a shell of a reflection alone",
    ],
)
def test_the_files_have_the_volume(server, name, tmp_path):
    case = CASES[name]
    built = server.part(case.intent, formats=["FORMAT_STEP", "FORMAT_STL", "FORMAT_3MF"])
    step, *meshes = (saved(file, tmp_path) for file in built.files)
    read = bd.import_step(step)
    assert read.is_valid
    assert exact_volume(read) == pytest.approx(case.volume, rel=1e-6)
    for mesh in map(trimesh.load_mesh, meshes):
        assert mesh.is_volume
        assert mesh.volume == pytest.approx(case.volume, rel=MESH_ERROR)


def step_tree(path):
    """Returns the count of a STEP file's roots, and the names of each parent and its component."""
    reader = STEPControl_Reader()
    reader.ReadFile(str(path))
    model = reader.StepModel()
    entities = [model.Value(i + 1) for i in range(model.NbEntities())]
    return reader.NbRootsForTransfer(), [
        tuple(
            side.Formation().OfProduct().Name().ToCString()
            for side in (each.RelatingProductDefinition(), each.RelatedProductDefinition())
        )
        for each in entities
        if isinstance(each, StepRepr_NextAssemblyUsageOccurrence)
    ]


def objects_in_3mf(path):
    """Returns the names of the meshes, which the consortium's strict reader must find sound."""
    mesher = bd.Mesher()
    reader = mesher.model.QueryReader("3mf")
    reader.SetStrictModeActive(True)
    reader.ReadFromFile(str(path))
    assert reader.GetWarningCount() == 0
    objects, names = mesher.model.GetMeshObjects(), []
    while objects.MoveNext():
        assert objects.GetCurrentMeshObject().IsManifoldAndOriented()
        names.append(objects.GetCurrentMeshObject().GetName())
    return names


HINGE = steps(
    box(20, 20, 10),
    *on("pin", cylinder(8, 30), move(rotate=turn("x", 90))),
    combine("pin", op="cut", keep=True),
    *on("feet", cube(4, x=8, z=-7), mirror(plane="yz")),
    name="hinge",
)
HINGE_VOLUMES = {"main": 4000 - 20 * disc(8), "pin": 30 * disc(8), "feet": 2 * 64}
HINGE_BOUNDS = {
    "main": [[-10, -10, -5], [10, 10, 5]],
    "pin": [[-4, -15, -4], [4, 15, 4]],
    "feet": [[-10, -2, -9], [10, 2, -5]],
}


def test_bodies_are_one_assembly_in_step(server, tmp_path):
    path = saved(server.part(HINGE, formats=["FORMAT_STEP"]).files[0], tmp_path)
    roots, components = step_tree(path)
    assert roots == 1
    assert [name for parent, name in components if parent == "hinge"] == list(HINGE_VOLUMES)
    read = bd.import_step(path)
    assert (read.label, read.is_valid, len(read.solids())) == ("hinge", True, 4)
    assert {each.label: exact_volume(each) for each in read.children} == pytest.approx(
        HINGE_VOLUMES
    )
    for each in read.children:
        corners = np.array([tuple(each.bounding_box().min), tuple(each.bounding_box().max)])
        assert corners == pytest.approx(np.array(HINGE_BOUNDS[each.label]), abs=1e-6)


def test_bodies_are_objects_in_3mf_and_move_onto_the_bed_together(server, tmp_path):
    path = saved(server.part(HINGE, formats=["FORMAT_3MF"]).files[0], tmp_path)
    assert objects_in_3mf(path) == list(HINGE_VOLUMES)
    scene = trimesh.load_scene(path, process=False)
    x, y, z = scene.bounds[0]
    assert (0 <= x < 1, 0 <= y < 1, z) == (True, True, 0)
    meshes = {mesh.metadata["name"]: mesh for mesh in scene.dump()}
    volumes = {name: mesh.volume for name, mesh in meshes.items()}
    assert volumes == pytest.approx(HINGE_VOLUMES, rel=MESH_ERROR)
    shift = scene.bounds[0] - [-10, -15, -9]
    for name, mesh in meshes.items():
        assert mesh.bounds - shift == pytest.approx(np.array(HINGE_BOUNDS[name]), abs=0.02)


def test_the_main_body_alone_is_no_assembly(server, tmp_path):
    part = steps(cube(2), *on("tool", cube(2, x=1)), combine("tool"), name="bar")
    built = server.part(part, formats=["FORMAT_STEP", "FORMAT_3MF"])
    step, mesh = (saved(file, tmp_path) for file in built.files)
    assert (step_tree(step), objects_in_3mf(mesh)) == ((1, []), ["bar"])


def test_one_named_body_keeps_its_name(server, tmp_path):
    built = server.part(
        steps(*on("lid", cube(2)), name="jar"), formats=["FORMAT_STEP", "FORMAT_3MF"]
    )
    step, mesh = (saved(file, tmp_path) for file in built.files)
    assert (step_tree(step), objects_in_3mf(mesh)) == ((1, [("jar", "lid")]), ["lid"])


NAMES = [
    'it\'s a "lid"',
    "');#9=PRODUCT('x",
    "back\\slash \\X2\\00E9\\X0\\",
    "<a b='c'>&amp;]]></object>",
    "Größe 蓋 🔩",
    "{0} %s",
    "n" * 255 + "1",
    "n" * 255 + "2",
]
CONTROLS = {"line\nfeed\ttab": "line feed tab", "nul\0bell\aend": "nul bell end"}


def test_a_bodys_name_stays_text(server, tmp_path):
    """A file has a space for each control character."""
    given, written = [*NAMES, *CONTROLS], [*NAMES, *CONTROLS.values()]
    part = steps(*(cube(1, x=2 * i) | {"body": name} for i, name in enumerate(given)))
    built = server.part(part, formats=["FORMAT_STEP", "FORMAT_3MF"])
    assert [body.name for body in built.report.bodies] == given
    assert [face.body for face in built.report.faces[::6]] == given

    step, mesh = (saved(file, tmp_path) for file in built.files)
    assert objects_in_3mf(mesh) == written
    assert names_in_step(step) == written
    assert [each.volume for each in bd.import_step(step).children] == pytest.approx(
        [1] * len(given)
    )


def names_in_step(path):
    """Returns the components' names, decoded. build123d's own labels lose some characters."""
    document = TDocStd_Document(TCollection_ExtendedString("XCAF"))
    reader = STEPCAFControl_Reader()
    reader.ReadFile(str(path))
    assert reader.Transfer(document)
    shapes, names = TDF_ChildIterator(XCAFDoc_DocumentTool.ShapesLabel_s(document.Main())), []
    while shapes.More():
        name = TDataStd_Name()
        assert shapes.Value().FindAttribute(TDataStd_Name.GetID_s(), name)
        names.append(TCollection_AsciiString(name.Get()).ToCString())
        shapes.Next()
    return names[1:]  # The first is the assembly's.


@pytest.mark.parametrize("seed", range(8))
def test_a_sphere_reads_back_when_its_boundary_runs_through_a_pole(server, seed, tmp_path):
    """A box has an edge on the sphere's axis, and takes a quarter of a cap from it."""
    draw = random.Random(seed)
    depth, angle_deg = draw.choice([4, 9.5]), draw.choice([30, 90, 180, 250])
    low = draw.choice([12.5 - depth, depth - 32.5])
    notch = cube(20, centered=False, z=low, op="cut", rotate=turn("z", angle_deg))
    twin = [mirror(plane={"normal": [1, 1, 0]}, offset=30)] * (seed % 2)
    built = server.part(steps(entry("sphere", radius=12.5), notch, *twin), formats=["FORMAT_STEP"])
    read = bd.import_step(saved(built.files[0], tmp_path))
    each = 4 / 3 * pi * 12.5**3 - pi * depth**2 * (12.5 - depth / 3) / 4
    assert read.is_valid
    assert read.volume == pytest.approx(each * (1 + len(twin)), rel=1e-6)


@pytest.mark.parametrize("seed", range(12))
def test_two_spheres_read_back_wherever_their_seams_lie(server, seed, tmp_path):
    """The volume is that of both, less the lens that they share, to the manual's bound for STEP."""
    draw = random.Random(seed)
    a, b = draw.randint(10, 15), draw.randint(10, 15)
    centre = [draw.choice([-8, -5, 6, 9]) for _ in "xyz"]
    rotate = turn(draw.choice(["x", "y", [1, 1, 0]]), draw.choice([45, 90, 180]))
    second = entry("sphere", radius=b, rotate=rotate, **dict(zip("xyz", centre, strict=True)))
    built = server.part(steps(entry("sphere", radius=a), second), formats=["FORMAT_STEP"])
    read = bd.import_step(saved(built.files[0], tmp_path))
    d = hypot(*centre)
    lens = pi * (a + b - d) ** 2 * (d**2 + 2 * d * (a + b) - 3 * (a - b) ** 2) / (12 * d)
    assert read.is_valid
    assert exact_volume(read) == pytest.approx(4 / 3 * pi * (a**3 + b**3) - lens, rel=1e-5)
