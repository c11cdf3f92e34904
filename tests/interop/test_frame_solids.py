"""Shows by geometry that a frame goes together, from its files alone."""

import itertools
from collections import Counter

import numpy as np
import pytest
from assemblies import CHORD_MM, read_assembly, read_plates
from frames import BED, FRAME_EXAMPLES, array, frame, place_of, random_makeable, stand, streamed
from harness import ALL_PROFILES, saved
from manifold3d import Manifold, OpType

# Faces that lie on each other may share this much, through rounding.
NOTHING_MM3 = 1e-3
SLACK_MM = 3 * CHORD_MM

KEYHOLE = {
    "solids": [
        {"points": [{"x_mm": x, "y_mm": y} for x, y in [(-14, -9), (14, -9), (9, 3), (-4, 11)]]}
    ],
    "circles": [{"x_mm": -12, "y_mm": -4, "diameter_mm": 12}],
    "channels": [{"x_mm": 0, "y_mm": -6}],
}
OTHER_SECTIONS = {
    "custom": {"section": {"custom": KEYHOLE}},
    "printed pipe": {
        "section": {"profile": "Pipe", "params": {"diameter_mm": 25, "wall_mm": 3}},
        "material": "PETG",
    },
    "dowel": {
        "section": {"profile": "Rod", "params": {"diameter_mm": 20}},
        "density_g_cm3": 0.6,
        "shell_modulus_mpa": 11000,
        "shear_modulus_mpa": 700,
        "stock": True,
    },
    "steel angle": {"section": {"profile": "L 50x50x5"}},
}


class Built:
    def __init__(self, server, request, folder):
        self.drawn, self.bed = request["frame"], request["bed_mm"]
        self.clearance = self.drawn.get("socket_clearance_mm", 0.2)
        self.reply, _ = streamed(server, request, formats=["FORMAT_STEP", "FORMAT_3MF"])
        step, plates = self.reply.files
        _, self.instances, self.volumes = read_assembly(saved(step, folder))
        self.meshes, self.items = read_plates(plates.data)
        self.named = {each.name: each for each in self.instances}

    def parts_of(self, step, kinds):
        return [
            each
            for each in self.instances
            if each.label[0] in kinds and each.name.split()[1] == step.member
        ]

    def holders_of(self, step, end):
        """Returns the joint and the lid at one end of a member."""
        lid = self.named[f"{end.lid} {end.node} over {step.member}"]
        return self.named[f"{end.joint} {end.node}"], lid

    def axis_of(self, step):
        places = {node["id"]: place_of(node) for node in self.drawn["nodes"]}
        span = places[step.end.node] - places[step.start.node]
        return span / np.linalg.norm(span)


def overlap(solid, instances):
    return sum((solid ^ each.solid).volume() for each in instances if each.is_near(solid))


def united(instances):
    return Manifold.batch_boolean([each.solid for each in instances], OpType.Add)


def check_lists(built):
    listed = [*built.reply.pieces, *built.reply.cut_list, *built.reply.stock_list]
    assert Counter(each.label for each in built.instances) == {
        each.label: each.count for each in listed
    }
    assert len(built.named) == len(built.instances)
    for piece in built.reply.pieces:
        assert piece.volume_mm3 == pytest.approx(built.volumes[piece.label], rel=0.003), piece.label
    boxes = np.array([each.solid.bounding_box() for each in built.instances])
    assert np.all(boxes[:, :3] >= array(built.reply.min_mm) - 1e-3)
    assert np.all(boxes[:, 3:] <= array(built.reply.max_mm) + 1e-3)
    for cut in built.reply.cut_list:
        width, thickness = map(float, cut.description.split()[2:5:2])
        assert cut.length_mm == pytest.approx(built.volumes[cut.label] / (width * thickness))


def check_nothing_overlaps(built):
    """The straps are among the solids, so this also shows that the path of each is clear."""
    for i, one in enumerate(built.instances):
        assert overlap(one.solid, built.instances[:i]) < NOTHING_MM3, one.name


def check_sockets(built):
    for step in built.reply.assembly:
        shells, bundles = built.parts_of(step, "MB"), {}
        for strap in built.parts_of(step, "S"):
            bundles.setdefault(strap.place.tobytes(), []).append(strap)
        assert Counter(each.label for each in shells) == Counter(step.pieces)
        shells.sort(key=lambda each: each.place[:, 3] @ built.axis_of(step))
        for end, shell, out in [(step.start, shells[0], 1), (step.end, shells[-1], -1)]:
            holders = built.holders_of(step, end)
            for holder in holders:
                gap = shell.solid.min_gap(holder.solid, 1.5)
                assert gap == pytest.approx(built.clearance, abs=SLACK_MM), (
                    shell.name,
                    holder.name,
                )
            # Each bundle's hook catches if it is pulled out of the socket.
            pull = built.axis_of(step) * out * (built.clearance + 0.2)
            for bundle in bundles.values():
                assert overlap(united(bundle).translate(pull), holders) > 0.5, bundle[0].name


def check_splices(built):
    """A piece is free in its bell by the clearance, and no more."""
    for step in built.reply.assembly:
        axis = built.axis_of(step)
        shells = sorted(built.parts_of(step, "M"), key=lambda each: each.place[:, 3] @ axis)
        for bell, next_ in list(itertools.pairwise(shells))[-1:]:
            assert bell.solid.min_gap(next_.solid, 1) < SLACK_MM
            gap = bell.solid.min_gap(next_.solid.translate(2 * axis), 1.5)
            assert gap == pytest.approx(built.clearance, abs=SLACK_MM)


def check_order(built):
    """Each member joins what is there, and slides in sideways past all else in the frame."""
    reached = {built.reply.assembly[0].start.node}
    for step in built.reply.assembly:
        assert reached & {step.start.node, step.end.node}
        reached |= {step.start.node, step.end.node}
        moving = built.parts_of(step, "MBS")
        joints, lids = zip(
            *(built.holders_of(step, end) for end in (step.start, step.end)), strict=True
        )
        gone = {each.name for each in [*moving, *lids]}
        others = [
            each for each in built.instances if each.name not in gone and each.label[0] != "S"
        ]
        way, whole = array(step.opening), united([*moving, *lids])
        for share in (0.03, 0.15, 0.3, 0.5, 0.75, 1):
            moved = whole.translate(way * share * step.travel_mm)
            assert overlap(moved, others) < NOTHING_MM3, (step.member, share)
        aside = np.cross(way, built.axis_of(step))
        assert overlap(moved.translate(aside * 5), joints) < NOTHING_MM3
        assert overlap(united(moving).translate(aside * 2), joints) > 1
    assert len(built.reply.assembly) == len(built.drawn["members"])


def check_plates(built):
    pieces = {piece.label: piece for piece in built.reply.pieces}
    assert Counter(name.split()[0] for name, _ in built.items) == {
        k: v.count for k, v in pieces.items()
    }
    bed = np.array([built.bed[axis] for axis in "xyz"])
    for name, mesh in built.meshes.items():
        piece = pieces[name.split()[0]]
        assert mesh.is_volume
        assert mesh.bounds[0, 2] == 0
        assert mesh.volume == pytest.approx(built.volumes[piece.label], rel=0.003)
        assert mesh.extents == pytest.approx(
            array(piece.size_mm), abs=1 if piece.kind != "joint" else 12
        )
        assert np.all(mesh.extents <= array(piece.size_mm) + 1e-3)
        on_bed = mesh.triangles[:, :, 2].max(axis=1) == 0
        assert piece.needs_support or mesh.area_faces[on_bed].sum() > 50
        assert not piece.needs_support or piece.kind == "joint"

    boxes = [built.meshes[name].bounds + move for name, move in built.items]
    pitch = np.ceil(1.2 * bed)
    plates = [tuple(low // pitch) for low, _ in boxes]
    materials = [pieces[name.split()[0]].material for name, _ in built.items]
    assert (
        len(set(plates)) == len(set(zip(plates, materials, strict=True))) == built.reply.plate_count
    )
    for (_, high), plate in zip(boxes, plates, strict=True):
        assert np.all(high - np.multiply(plate, pitch) <= bed + 1e-3)
    for one, other in itertools.combinations(boxes, 2):
        assert np.any(one[0] > other[1]) or np.any(other[0] > one[1])


def check_all(built):
    for check in (
        check_lists,
        check_nothing_overlaps,
        check_sockets,
        check_splices,
        check_order,
        check_plates,
    ):
        check(built)


@pytest.mark.parametrize("name", FRAME_EXAMPLES)
def test_an_example_goes_together(server, name, tmp_path):
    built = Built(server, FRAME_EXAMPLES[name], tmp_path)
    check_all(built)
    supported = {node["id"] for node in built.drawn["nodes"] if "support" in node}
    lowest = {each.name: each.solid.bounding_box()[2] for each in built.instances}
    on_floor = {name for name, z in lowest.items() if z < min(lowest.values()) + 1e-3}
    assert {name.split()[1] for name in on_floor} == supported


def pytest_generate_tests(metafunc):
    if "seed" in metafunc.fixturenames:
        metafunc.parametrize("seed", range(metafunc.config.getoption("--random-frames")))


@pytest.mark.parametrize("profile", ALL_PROFILES)
def test_a_random_frame_goes_together(server, profile, seed, tmp_path):
    check_all(
        Built(server, random_makeable(server, profile, seed, node_count=3 + seed % 4), tmp_path)
    )


@pytest.mark.parametrize("name", OTHER_SECTIONS)
def test_a_frame_of_another_kind_of_section_goes_together(server, name, tmp_path):
    built = Built(server, {"frame": stand(OTHER_SECTIONS[name]), "bed_mm": BED}, tmp_path)
    check_all(built)
    assert bool(built.reply.stock_list) == (name in ("dowel", "steel angle"))


def test_a_wall_bracket_of_two_materials_goes_together(server, tmp_path):
    drawn = frame(
        {"a": (0, 0, 0, "fixed"), "b": (0, 0, -200, "pinned"), "c": (300, 0, 0)}, ["ac", "bc"]
    )
    drawn["sections"]["strut"] = {"section": {"profile": "Cross"}, "material": "ASA"}
    drawn["members"][1]["section"] = "strut"
    check_all(Built(server, {"frame": drawn, "bed_mm": BED}, tmp_path))


def test_the_checks_see_a_joint_that_is_out_of_place(server, tmp_path):
    built = Built(server, {"frame": stand(), "bed_mm": BED}, tmp_path)
    joint = built.named["J2 b"]
    joint.solid = joint.solid.translate([0, 0.3, 0])
    for check in (check_nothing_overlaps, check_sockets, check_order):
        with pytest.raises(AssertionError):
            check(built)
