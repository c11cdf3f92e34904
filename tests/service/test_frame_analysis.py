"""A frame's figures are those of published examples and of closed forms."""

from math import cos, cosh, pi, sqrt, tan, tanh

import numpy as np
import pytest
from frames import (
    BED,
    FRAME_EXAMPLES,
    NEWTONS_PER_GRAM,
    SQUARE,
    array,
    force,
    frame,
    lattice,
    place_of,
    properties,
    stand,
    table,
    vector,
)
from scipy.optimize import brentq
from scipy.special import jv

E, G, AREA, IXX, IYY, J, L = 2000, 800, 300, 9000, 4000, 5000, 700
BAR = properties(AREA, IXX, IYY, J, E, G)


@pytest.fixture
def analyse(without_workers):
    def analysis_of(drawn, **more):
        return without_workers.frame({"self_weight": False} | drawn | more).analysis

    return analysis_of


def cantilever(loads, section=BAR, end=(L, 0, 0), **more):
    return frame({"a": (0, 0, 0, "fixed"), "b": end}, ["ab"], section, loads, **more)


def spread(x=0, y=0, z=0):
    return {"member": "a-b", "force_n_per_mm": vector((x, y, z))}


def test_logans_space_frame(analyse):
    """This is example 5.8 of A First Course in the Finite Element Method, in kip and inch."""
    nodes = {"a": (0, 0, 0), "b": (-100, 0, 0, "fixed"), "c": (0, 0, -100, "fixed")}
    nodes["d"] = (0, -100, 0, "fixed")
    load = force("a", y=-50) | {"moment_n_mm": {"x": -1000}}
    section = properties(10, 100, 100, 50, 30000, 10000)
    found = analyse(frame(nodes, ["ba", "ca", "da"], section, [load], second_order=False))
    assert array(found.nodes[0].displacement_mm) == pytest.approx(
        [7.098e-5, -0.014, -2.352e-3], rel=5e-4
    )


@pytest.mark.parametrize(("axial", "published"), [(100, 469), (150, 598), (200, 848)])
def test_the_aisc_benchmark_cantilever(analyse, axial, published):
    """This is case 2 of the commentary to AISC 360, with no shear deformation."""
    section = properties(14.1, 484, 484, 1.45, 29000, 11200)
    found = analyse(cantilever([force("b", x=1, z=-axial)], section, (0, 0, 336)))
    k = sqrt(axial / (29000 * 484))
    base, top = found.nodes
    assert -base.reaction_moment_n_mm.y == pytest.approx(tan(k * 336) / k, rel=1e-8)
    assert -base.reaction_moment_n_mm.y == pytest.approx(published, abs=1)
    assert top.displacement_mm.x == pytest.approx((tan(k * 336) / k - 336) / axial, rel=1e-8)
    assert found.buckling_factor == pytest.approx((pi / 2 / (k * 336)) ** 2, rel=1e-6)


def test_a_cantilever_under_every_kind_of_load(analyse):
    load = force("b", 30, 2, -3) | {"moment_n_mm": {"x": 400}}
    found = analyse(cantilever([load, spread(0.01, 0, -0.004)], second_order=False))
    tip, (member,) = found.nodes[1], found.members
    # At no roll, the section's y is the world's z, and its x is the world's y.
    moved = [
        (30 * L + 0.01 * L**2 / 2) / (E * AREA),
        2 * L**3 / (3 * E * IYY),
        -(3 * L**3 / 3 + 0.004 * L**4 / 8) / (E * IXX),
    ]
    assert array(tip.displacement_mm) == pytest.approx(moved)
    assert tip.rotation_rad.x == pytest.approx(400 * L / (G * J))
    assert (member.max_deflection_mm, member.max_deflection_at_mm) == pytest.approx(
        (np.linalg.norm(moved), L)
    )
    start, end = member.start_forces, member.end_forces
    assert (start.axial_n, start.shear_x_n, start.shear_y_n) == pytest.approx((37, 2, -5.8))
    assert (start.moment_x_n_mm, start.moment_y_n_mm, start.torque_n_mm) == pytest.approx(
        (3 * L + 0.004 * L**2 / 2, 2 * L, 400)
    )
    assert (end.axial_n, end.shear_y_n, end.moment_x_n_mm) == pytest.approx((30, -3, 0), abs=1e-8)


@pytest.mark.parametrize(
    ("end", "roll", "stiff_way"),
    [
        ((L, 0, 0), 0, (0, 0, 1)),
        ((L, 0, 0), 90, (0, 1, 0)),
        ((L, 0, 0), 30, (0, -0.5, sqrt(0.75))),
        ((0, 0, L), 0, (0, 1, 0)),
        ((0, 0, -L), 0, (0, 1, 0)),
        ((0, 0, L), 30, (-0.5, sqrt(0.75), 0)),
        ((0.6 * L, 0, 0.8 * L), 0, (-0.8, 0, 0.6)),
    ],
)
def test_the_sections_y_lies_where_the_roll_puts_it(analyse, end, roll, stiff_way):
    drawn = cantilever([force("b", *stiff_way)], end=end)
    drawn["members"][0]["roll_deg"] = roll
    moved = array(analyse(drawn).nodes[1].displacement_mm)
    assert moved == pytest.approx(np.multiply(stiff_way, L**3 / (3 * E * IXX)), abs=1e-8)


def test_the_greatest_deflection_is_found_between_the_nodes(analyse):
    propped = cantilever([spread(z=-0.1)], end=(L, 0, 0, "pinned"))
    (member,) = analyse(propped).members
    sag = 0.1 * L**4 / (E * IXX) * (39 + 55 * sqrt(33)) / 65536
    assert (member.max_deflection_mm, member.max_bow_mm) == pytest.approx((sag, sag))
    assert member.max_deflection_at_mm == pytest.approx(L * (15 - sqrt(33)) / 16, rel=1e-3)


@pytest.mark.parametrize(
    ("tension", "error"), [(-100, 1e-6), (200, 1e-6), (3000, 1e-4), (3e4, 2e-3)]
)
def test_an_axial_force_changes_the_sag_of_a_beam(analyse, tension, error):
    """The supports turn freely about y, and the far one slides along the beam."""
    nodes = {"a": (0, 0, 0, "pinned"), "b": (L, 0, 0, "floor"), "c": (0, 300, 0, "pinned")}
    drawn = frame(nodes, ["ab", "ac"], properties(AREA, IXX, 1e9, J, E, G))
    drawn["sections"]["arm"] = properties(1e4, 1e9, 1e9, 1e-3, E, G)
    drawn["members"][1]["section"] = "arm"
    drawn["loads"] = [spread(z=-0.05), force("b", x=tension)]
    half = sqrt(abs(tension) / (E * IXX)) * L / 2
    secant = 1 / (cosh(half) if tension > 0 else cos(half))
    sag = 0.05 * E * IXX / tension**2 * (secant - 1) + 0.05 * L**2 / (8 * tension)
    assert analyse(drawn).members[0].max_bow_mm == pytest.approx(sag, rel=error)


def test_a_pull_stiffens_a_cantilever(analyse):
    found = analyse(cantilever([force("b", x=500, z=-1)]))
    k = sqrt(500 / (E * IXX))
    assert -found.nodes[1].displacement_mm.z == pytest.approx((L - tanh(k * L) / k) / 500)
    assert not found.HasField("buckling_factor")


@pytest.mark.parametrize("pull", [10, 1e3, 1e5])
def test_a_rack_that_hangs_has_an_answer(analyse, pull):
    """Nearly all is in tension, which is the hardest case for the search for a buckling factor."""
    drawn = lattice((2, 1, 2), BAR)
    for load in drawn["loads"]:
        load["force_n"]["z"] = pull
    assert sum(node.reaction_n.z for node in analyse(drawn).nodes) == pytest.approx(-6 * pull)


def test_a_column_buckles_under_its_own_weight_as_greenhill_found(analyse):
    found = analyse(cantilever([spread(z=-0.01)], end=(0, 0, L)))
    critical = (1.5 * brentq(lambda x: jv(-1 / 3, x), 1, 3)) ** 2 * E * IYY / L**3
    assert found.buckling_factor == pytest.approx(critical / 0.01, rel=1e-6)


def test_a_member_buckles_between_its_nodes(analyse):
    """Two arms let the top sink, but neither sway nor turn."""
    nodes = {"a": (0, 0, 0, "fixed"), "b": (0, 0, L)}
    nodes |= {"c": (100, 0, L, "fixed"), "d": (0, 100, L, "fixed")}
    drawn = frame(nodes, ["ab", "bc", "bd"], BAR, [force("b", z=-100)])
    drawn["sections"]["clamp"] = properties(1e7, 1e-3, 1e-3, 1e12, E, G)
    for member in drawn["members"][1:]:
        member["section"] = "clamp"
    assert analyse(drawn).buckling_factor == pytest.approx(
        4 * pi**2 * E * IYY / L**2 / 100, rel=1e-4
    )


def test_a_floor_lets_the_legs_splay_and_shares_a_push(analyse):
    rails = [spread(z=-0.1), {"member": "c-d", "force_n_per_mm": {"z": -0.1}}]
    feet = analyse(table(section=BAR, loads=rails, second_order=False)).nodes[:4]
    splay = 0.1 * 600**3 / (24 * E * IXX) * 500
    assert [foot.displacement_mm.x for foot in feet] == pytest.approx(
        [-splay, splay, splay, -splay]
    )

    pushes = [force("a", x=8), force("d", x=8)]
    drawn = table(section=BAR, loads=rails + pushes, second_order=False)
    feet = analyse(drawn).nodes[:4]
    assert [foot.reaction_n.x for foot in feet] == pytest.approx([-4] * 4)
    assert sum(array(foot.displacement_mm) for foot in feet) == pytest.approx([0, 0, 0], abs=1e-9)


@pytest.mark.parametrize("name", FRAME_EXAMPLES)
def test_the_supports_bear_the_loads_and_every_piece(without_workers, name):
    drawn = FRAME_EXAMPLES[name]["frame"]
    built = without_workers.frame(drawn, bed_mm=BED)
    lengths = {member.id: member.length_mm for member in built.analysis.members}
    total = np.array([0, 0, -NEWTONS_PER_GRAM * built.total_mass_g])
    for load in drawn["loads"]:
        given = load.get("force_n") or load["force_n_per_mm"]
        total += np.array([given.get(axis, 0) for axis in "xyz"]) * lengths.get(
            load.get("member"), 1
        )
    assert sum(array(node.reaction_n) for node in built.analysis.nodes) == pytest.approx(
        -total, abs=1e-6
    )
    listed = [*built.pieces, *built.cut_list]
    assert built.total_mass_g == pytest.approx(sum(each.count * each.mass_g for each in listed))
    assert "no verdict of safety" in built.analysis.assumptions


def test_a_density_gives_bare_properties_their_weight(analyse):
    found = analyse(cantilever([], BAR | {"density_g_cm3": 2}), self_weight=True)
    weight = AREA * 2e-3 * NEWTONS_PER_GRAM
    assert found.nodes[1].displacement_mm.z == pytest.approx(-weight * L**4 / (8 * E * IXX))


def test_the_stresses_of_a_round_bar(analyse):
    rod = {"section": {"profile": "Rod", "params": {"diameter_mm": 20}}}
    load = force("b", -500, 30, 40) | {"moment_n_mm": {"x": 9000}}
    (member,) = analyse(cantilever([load], rod, second_order=False)).members
    stress = member.shell_stress
    assert stress.max_normal_mpa == pytest.approx(-500 / (100 * pi) - 50 * L / (250 * pi))
    assert (stress.at_mm, stress.place.x_mm, stress.place.y_mm) == pytest.approx((0, 6, 8))
    assert stress.shear_bound_mpa == pytest.approx(
        9000 / (500 * pi) + 1.5 * 70 / (100 * pi), rel=0.01
    )
    assert not member.HasField("strap_stress")


@pytest.mark.parametrize("straps", ["sliding", "bonded"])
def test_the_straps_of_a_square_take_their_share(analyse, straps):
    """Two straps stand on edge, and two lie flat at the top and the bottom."""
    width, thickness, strip, steel, pla = 15.875, 0.508, 3.408, 210000, 3065
    params = {"side_mm": 30, "fillet_mm": 0, "corner_radius_mm": 0}
    section = {"section": {"profile": "Square", "params": params}, "straps": straps}
    (member,) = analyse(cantilever([force("b", z=-10)], section)).members

    def four_strips(wide, thick, arm):
        return 2 * (thick * wide**3 + wide * thick**3) / 12 + 2 * wide * thick * arm**2

    arm = 15 - strip / 2
    shell = (30**4 - (30 - 2 * strip) ** 4) / 12 - four_strips(width + 0.5, thickness + 0.5, arm)
    stiffness = pla * shell + steel * four_strips(width, thickness, arm * (straps == "bonded"))
    fibre = arm + thickness / 2 if straps == "bonded" else width / 2
    assert member.max_deflection_mm == pytest.approx(10 * L**3 / (3 * stiffness))
    assert member.shell_stress.max_normal_mpa == pytest.approx(pla * 15 * 10 * L / stiffness)
    assert member.strap_stress.max_normal_mpa == pytest.approx(steel * fibre * 10 * L / stiffness)


@pytest.mark.parametrize("straps", ["sliding", "bonded"])
def test_the_end_forces_give_build_member_the_same_stresses(without_workers, analyse, straps):
    load = force("b", 40, 3, -2) | {"moment_n_mm": {"x": 300}}
    drawn = cantilever([load], {"section": {"profile": "T"}, "straps": straps}, (300, 0, 0))
    (member,) = analyse(drawn).members
    shell, strap = without_workers.member(
        "T", loads=member.start_forces, straps=straps
    ).stresses.materials
    for ours, alone in [(member.shell_stress, shell), (member.strap_stress, strap)]:
        assert abs(ours.max_normal_mpa) == pytest.approx(abs(alone.max_normal_mpa), rel=1e-4)
        assert alone.max_shear_mpa <= 1.01 * ours.shear_bound_mpa < 3 * alone.max_shear_mpa


def test_a_composite_is_analysed_but_has_no_pieces(without_workers):
    def layer(low, high, material):
        corners = [(-10, low), (10, low), (10, high), (-10, high)]
        return {"points": [{"x_mm": x, "y_mm": y} for x, y in corners], "material": material}

    solids = [layer(-5, 5, "aluminium"), layer(5, 6, "steel"), layer(-6, -5, "steel")]
    section = {"section": {"custom": {"solids": solids}}}
    built = without_workers.frame(cantilever([force("b", z=-10)], section, self_weight=False))
    stiffness = 20 / 12 * (70000 * 10**3 + 210000 * (12**3 - 10**3))
    assert built.analysis.nodes[1].displacement_mm.z == pytest.approx(-10 * L**3 / (3 * stiffness))
    assert built.analysis.members[0].shell_stress.max_normal_mpa == pytest.approx(
        210000 * 60 * L / stiffness
    )
    assert ([each.reason for each in built.warnings], list(built.pieces)) == (["NO_PIECES"], [])


def test_moving_a_frame_far_off_changes_nothing(analyse):
    near, far = stand(SQUARE), stand(SQUARE)
    for node in far["nodes"]:
        node["x_mm"], node["y_mm"], node["z_mm"] = place_of(node) + 9e5
    moved = [array(analyse(each).nodes[2].displacement_mm) for each in (near, far)]
    assert moved[1] == pytest.approx(moved[0], abs=1e-9)
