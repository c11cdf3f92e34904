"""Seeded random frames move as PyNite says that they do."""

import random

import grpc
import numpy as np
import pytest
from frames import array, frame, properties, random_layout, vector
from harness import Error
from pynite_frames import COMBO, at_nodes, buckling_factor, pynite_model

ANGLE = [(0, 0), (24, 0), (24, 6), (5, 6), (5, 15), (0, 15)]
ZED = [(0, 0), (14, 0), (14, 4), (5, 4), (5, 20), (-8, 20), (-8, 15), (0, 15)]
# PyNite's torsion softens under compression and ours does not, which a stout shape hides.
WEDGE = [(0, 0), (18, 2), (20, 9), (3, 13)]


def polygon_section(server, corners):
    """Returns a section, and its figures. All but the torsion constant are Green's theorem's."""
    x, y = np.array(corners, float).T
    for _ in range(2):
        u, v = np.roll(x, -1), np.roll(y, -1)
        cross = x * v - u * y
        area = cross.sum() / 2
        moments = (
            (y * y + y * v + v * v) @ cross / 12,
            (x * x + x * u + u * u) @ cross / 12,
            (2 * x * y + x * v + u * y + 2 * u * v) @ cross / 24,
        )
        x, y = x - (x + u) @ cross / (6 * area), y - (y + v) @ cross / (6 * area)
    shape = {"solids": [{"points": [{"x_mm": x, "y_mm": y} for x, y in corners]}]}
    sharp = {"fillet_mm": 0, "corner_radius_mm": 0}
    torsion = server.custom(shape, sharp, analyze=True).analysis.torsion_constant_mm4
    section = {"section": {"custom": shape, "params": sharp}, "material": "aluminium"}
    return section, (area, *moments, torsion, 70000, 70000 / 2.6)


def random_frame(server, seed, shapes, node_count):
    """Returns a loaded frame, with its sections' figures. One section is bare properties."""
    rng = random.Random(seed)
    drawn = frame(*random_layout(rng, node_count), self_weight=False)
    bare = (rng.uniform(100, 300), rng.uniform(2e3, 9e3), rng.uniform(2e3, 9e3), 6e3, 2e5, 8e4)
    sections = {f"s{i}": polygon_section(server, each) for i, each in enumerate(shapes)}
    sections["beam"] = (properties(*bare), (*bare[:3], 0, *bare[3:]))
    drawn["sections"] = {name: section for name, (section, _) in sections.items()}

    def some(size):
        return vector(rng.uniform(-size, size) for _ in "xyz")

    for member in drawn["members"]:
        member["roll_deg"] = rng.choice([0, rng.uniform(-180, 180)])
        if member is not drawn["members"][0]:
            member["section"] = rng.choice(list(sections))
        name = f"{member['start']}-{member['end']}"
        drawn["loads"].append({"member": name, "force_n_per_mm": some(0.002)})
    for node in drawn["nodes"]:
        drawn["loads"].append({"node": node["id"], "force_n": some(3), "moment_n_mm": some(300)})
    return drawn, {name: figures for name, (_, figures) in sections.items()}


def scaled(drawn, factor):
    def times(value):
        return {k: factor * v for k, v in value.items()} if isinstance(value, dict) else value

    return drawn | {"loads": [{k: times(v) for k, v in load.items()} for load in drawn["loads"]]}


def assert_nodes_agree(ours, model, drawn, share):
    fields = {"D": "displacement_mm", "R": "rotation_rad", "RxnF": "reaction_n"}
    for figure, field in (fields | {"RxnM": "reaction_moment_n_mm"}).items():
        theirs = at_nodes(model, drawn, figure)
        found = np.array([array(getattr(node, field)) for node in ours.nodes])
        assert found == pytest.approx(theirs, abs=share * np.abs(theirs).max()), field


@pytest.mark.parametrize("seed", range(12))
def test_first_order(server, seed):
    drawn, figures = random_frame(server, seed, [ANGLE, ZED], node_count=4 + seed)
    ours = server.frame(drawn | {"second_order": False}).analysis
    model = pynite_model(drawn, figures)
    model.analyze_linear()
    assert_nodes_agree(ours, model, drawn, 1e-7)
    for member in ours.members:
        theirs, along = model.members[member.id], member.max_deflection_at_mm

        def moved_at(x, theirs=theirs):
            return np.linalg.norm([theirs.deflection(way, x, COMBO) for way in ("dx", "dy", "dz")])

        assert member.max_deflection_mm == pytest.approx(moved_at(min(along, theirs.L())), rel=1e-6)
        assert max(map(moved_at, np.linspace(0, theirs.L(), 9))) <= member.max_deflection_mm * (
            1 + 1e-6
        )
        assert member.start_forces.axial_n == pytest.approx(-theirs.axial(0, COMBO), abs=1e-5)


@pytest.mark.parametrize("seed", range(6))
def test_buckling_and_second_order(server, seed):
    """PyNite's members are cut in 12. It takes one step toward second order, where we repeat."""
    drawn, figures = random_frame(server, 100 + seed, [WEDGE], node_count=5)
    coarse, fine = (buckling_factor(pynite_model(drawn, figures, cuts)) for cuts in (5, 10))
    factor = fine + (fine - coarse) / 3  # This is Richardson's extrapolation.
    assert server.frame(drawn).analysis.buckling_factor == pytest.approx(factor, rel=2e-3)
    with pytest.raises(grpc.RpcError) as caught:
        server.frame(scaled(drawn, 1.02 * factor))
    assert Error.of(caught.value).reason == "BUCKLES"

    heavy = scaled(drawn, factor / 100)
    model = pynite_model(heavy, figures, cuts=12)
    model.analyze_linear()
    first = at_nodes(model, heavy, "D")
    model.analyze_PDelta()
    second = at_nodes(model, heavy, "D")
    ours = np.array([array(node.displacement_mm) for node in server.frame(heavy).analysis.nodes])
    assert ours == pytest.approx(second, abs=0.1 * np.abs(second - first).max())
