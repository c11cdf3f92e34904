"""Sections of several materials: what lies where, their stiffness, and what is refused."""

import random
from itertools import pairwise
from math import nan, pi

import numpy as np
import pytest
import shapely
from composites import (
    BARS,
    CONCRETE,
    CONCRETE_MPA,
    FLITCH,
    MODULI,
    REINFORCED,
    STEEL_MPA,
    TIMBER_MPA,
    TWO_PLATES,
    composite,
    concrete,
    of,
    steel,
    timber,
)
from drawings import box, channel, disc, hole, polygon, shape
from harness import api, failure
from mechc.v1.outline_pb2 import LOOP_ROLE_BORE, LOOP_ROLE_OUTER
from shapes import second_moments

BLOCK = concrete(box(0, 0, 100, 100))
SPANDREL = 1 - pi / 4  # This is the area that a radius of 1 cuts from a square corner.
I_PLATES = [box(-30, -40, 30, -32), box(-3, -32, 3, 32), box(-30, 32, 30, 40)]
I_AREA = 2 * 60 * 8 + 6 * 64


def areas(built):
    return {each.name: each.area_mm2 for each in built.composite.materials}


def test_a_reinforced_beam_has_the_figures_of_its_transformed_section(server):
    built = server.custom(REINFORCED)
    bars, extra = 3 * pi * 100, STEEL_MPA - CONCRETE_MPA
    ea = CONCRETE_MPA * 150000 + extra * bars
    y = (CONCRETE_MPA * 150000 * 250 + extra * bars * 50) / ea
    eixx = CONCRETE_MPA * (300 * 500**3 / 12 + 150000 * (250 - y) ** 2)
    eixx += extra * bars * (25 + (50 - y) ** 2)
    eiyy = CONCRETE_MPA * 500 * 300**3 / 12 + extra * bars * (25 + 2 / 3 * 100**2)
    c = built.composite
    assert [c.ea_n, c.centroid_x_mm, c.centroid_y_mm, c.eixx_n_mm2, c.eiyy_n_mm2] == pytest.approx(
        [ea, 150, y, eixx, eiyy], rel=1e-12
    )
    assert [c.ei_major_n_mm2, c.ei_minor_n_mm2] == pytest.approx([eixx, eiyy], rel=1e-12)
    assert (c.eixy_n_mm2, c.principal_angle_deg) == (0, 0)
    assert c.mass_g_m == pytest.approx(2.4 * (150000 - bars) + 7.85 * bars, rel=1e-12)
    assert [m.shear_modulus_mpa for m in c.materials] == pytest.approx([12500, STEEL_MPA / 2.6])
    assert built.report.section_area_mm2 == pytest.approx(150000, rel=1e-12)
    assert len(built.outline.loops) == 1
    again = server.stub.BuildSection(api.BuildSectionRequest(section=built.resolved))
    assert again.composite == c


# Each has the area of each material, and the number of bodies.
LAYOUTS = {
    "side by side": (FLITCH, {"timber": 20000, "steel": 1800}, 1),
    "apart": (TWO_PLATES, {"steel": 2000}, 2),
    "a core in a filled tube": (
        composite(*map(steel, I_PLATES), circles=[concrete(disc(90)), steel(disc(100))]),
        {"steel": pi * 1900 + I_AREA, "concrete": pi * 8100 - I_AREA},
        1,
    ),
    "a bar across two solids": (
        composite(BLOCK, concrete(box(100, 0, 200, 50)), circles=[steel(disc(10, 100, 25))]),
        {"concrete": 15000 - 100 * pi, "steel": 100 * pi},
        1,
    ),
    "a bar across two materials": (
        composite(BLOCK, timber(box(100, 0, 200, 100)), circles=[steel(disc(10, 100, 25))]),
        {"concrete": 10000 - 50 * pi, "timber": 10000 - 50 * pi, "steel": 100 * pi},
        1,
    ),
    "a plate that parts its host": (
        composite(steel(box(40, 0, 50, 100)), BLOCK),
        {"steel": 1000, "concrete": 9000},
        1,
    ),
    "a web in concrete between bare flanges": (
        composite(*map(steel, I_PLATES), concrete(box(-30, -32, 30, 32))),
        {"steel": I_AREA, "concrete": 54 * 64},
        1,
    ),
    "a duct": (
        composite(BLOCK, circles=[steel(disc(20, 50, 50)), hole(15, 50, 50)]),
        {"concrete": 10000 - 400 * pi, "steel": 175 * pi},
        1,
    ),
    "a rounded void across a joint": (
        composite(BLOCK, timber(box(100, 0, 200, 100)), voids=[box(80, 40, 130, 60, 5)]),
        {"concrete": 9600 + 50 * SPANDREL, "timber": 9400 + 50 * SPANDREL},
        1,
    ),
    "a rounded tube, filled": (
        composite(steel(box(0, 0, 100, 50, 10)), concrete(box(5, 5, 95, 45, 5))),
        {"steel": 1400 - 300 * SPANDREL, "concrete": 3600 - 100 * SPANDREL},
        1,
    ),
    "a bar that fits only once it is rounded": (
        composite(steel(box(-8, -8, 8, 8, 6)), circles=[concrete(disc(10))]),
        {"steel": 256 - 144 * SPANDREL, "concrete": 100 * pi - 256 + 144 * SPANDREL},
        1,
    ),
    "a rod loose in a pipe": (
        composite(
            *[steel(box(*b)) for b in [(0, 0, 9, 2), (0, 7, 9, 9), (0, 0, 2, 9), (7, 0, 9, 9)]],
            timber(box(3, 3, 6, 6)),
        ),
        {"steel": 56, "timber": 9},
        2,
    ),
    "a stem that grows across a gap": (
        composite(BLOCK, steel(box(40, 100.005, 50, 150))),
        {"concrete": 10000, "steel": 500},
        1,
    ),
    "a slit that a void keeps open": (
        composite(BLOCK, steel(box(0, 100, 100, 110)), voids=[box(-1, 99.998, 101, 100.002)]),
        {"concrete": 9999.8, "steel": 999.8},
        2,
    ),
}


@pytest.mark.parametrize(("drawing", "expected", "bodies"), LAYOUTS.values(), ids=LAYOUTS)
def test_each_material_covers_what_is_left_to_it(server, drawing, expected, bodies):
    built = server.custom(drawing)
    assert areas(built) == pytest.approx(expected, rel=1e-9)
    assert list(areas(built)) == list(expected)
    assert built.report.section_area_mm2 == pytest.approx(sum(expected.values()), rel=1e-9)
    assert built.report.section_parts == bodies
    assert [loop.role for loop in built.outline.loops].count(LOOP_ROLE_OUTER) == bodies


def test_fillet_mm_rounds_each_materials_own_corners(server):
    encased = composite(concrete(box(-50, -50, 50, 50)), *map(steel, I_PLATES))
    area = I_AREA + 4 * 25 * SPANDREL
    assert areas(server.custom(encased, {"fillet_mm": 5})) == pytest.approx(
        {"concrete": 10000 - area, "steel": area}, rel=1e-9
    )


def test_separate_bodies_keep_their_bores_and_share_one_envelope(server):
    built = server.custom(TWO_PLATES | {"circles": [hole(2, 20, 5), hole(2, 20, 95)]})
    assert [loop.role for loop in built.outline.loops].count(LOOP_ROLE_BORE) == 2
    report = built.report
    assert (report.envelope_x_mm, report.envelope_y_mm) == (100, 100)
    assert report.min_wall_actual_mm == pytest.approx(3)
    assert report.section_modulus_x_mm3 == pytest.approx(report.ixx_mm4 / 50)


def test_a_stock_material_may_be_changed_and_named_in_any_case(server):
    drawing = shape(of(" Steel", box(0, 0, 10, 10)), of("pla", box(10, 0, 20, 10)))
    built = server.custom(drawing | {"materials": [{"name": "STEEL", "modulus_mpa": 200000}]})
    own, stock = built.composite.materials
    assert (own.name, own.modulus_mpa, stock.name) == ("STEEL", 200000, "PLA")
    assert own.shear_modulus_mpa == pytest.approx(200000 / 2.6)
    assert built.composite.mass_g_m == pytest.approx(785 + 124)
    assert not server.custom(FLITCH).composite.HasField("mass_g_m")
    assert not server.custom(shape(box(0, 0, 9, 9))).HasField("composite")


def random_nest(rng, bounds, host, depth):
    """Yields boxes in rows of a box, each of another material than the one that it lies in."""
    left, bottom, right, top = bounds
    cuts = sorted({bottom, top, *(rng.randrange(bottom, top) for _ in range(2))})
    for low, high in pairwise(cuts):
        if right - left < 8 or high - low < 8 or (host and rng.random() < 0.3):
            continue
        inset = 1 if host else 0
        own = (rng.randint(left + inset, left + 3), low, right - rng.randint(inset, 3), high)
        material = rng.choice([name for name in MODULI if name != host])
        yield material, own
        if depth:
            yield from random_nest(rng, (own[0], low + 1, own[2], high - 1), material, depth - 1)


@pytest.mark.parametrize("seed", range(40))
def test_random_nests_in_any_order_and_turn_agree_with_shapely(server, seed):
    rng = random.Random(seed)
    angle, offset = rng.choice([0, rng.uniform(0, 360)]), rng.uniform(-5000, 5000)

    def moved(region):
        return shapely.affinity.translate(shapely.affinity.rotate(region, angle, (0, 0)), offset)

    regions, solids = dict.fromkeys(MODULI, shapely.Polygon()), []
    for material, bounds in random_nest(rng, (0, 0, 60, 200), None, 3):
        painted = shapely.box(*bounds)
        regions = {n: r | painted if n == material else r - painted for n, r in regions.items()}
        solids.append(of(material, polygon(*moved(painted).exterior.coords)))
    rng.shuffle(solids)
    built = server.custom(composite(*solids))

    assert areas(built) == pytest.approx({n: r.area for n, r in regions.items() if r.area})
    parts = [
        (MODULI[name], shapely.orient_polygons(moved(part)))
        for name, region in regions.items()
        for part in shapely.get_parts(region)
        if part.area
    ]
    ea = sum(e * part.area for e, part in parts)
    centroid = sum(e * part.area * np.array(part.centroid.coords[0]) for e, part in parts) / ea
    ei = np.zeros(3)
    for e, part in parts:
        x, y = part.centroid.coords[0] - centroid
        ei += e * (second_moments(part) + part.area * np.array([y * y, x * x, x * y]))
    c = built.composite
    assert [c.centroid_x_mm, c.centroid_y_mm] == pytest.approx(centroid, abs=1e-6)
    assert [c.eixx_n_mm2, c.eiyy_n_mm2, c.eixy_n_mm2] == pytest.approx(ei, abs=1e-8 * max(ei))


def with_material(**fields):
    return shape(BLOCK) | {"materials": [CONCRETE | fields]}


# Each has the parameter at fault, the reason, and the place if there is one.
FAULTS = {
    "a partial overlap": (
        composite(BLOCK, steel(box(90, 20, 120, 30))),
        ("solids[1]", "CONFLICT", (90, 20)),
    ),
    "a bar that sticks out": (
        composite(BLOCK, circles=[steel(disc(10, 95, 50))]),
        ("circles[0]", "CONFLICT", (85, 50)),
    ),
    "two in one place": (
        composite(BLOCK, steel(box(0, 0, 100, 100))),
        ("solids[1]", "CONFLICT", (0, 0)),
    ),
    "an overlap inside a third": (
        composite(BLOCK, steel(box(10, 10, 30, 30)), timber(box(20, 20, 40, 40))),
        ("solids[2]", "CONFLICT", (20, 20)),
    ),
    "a rib from a tube into its filling": (
        composite(steel(box(-9, -9, 109, 109)), BLOCK, steel(box(-5, 40, 20, 50))),
        ("solids[2]", "CONFLICT", (0, 40)),
    ),
    "a shared point": (
        composite(BLOCK, steel(box(100, 100, 110, 110))),
        ("solids[1]", "SEVERAL_BODIES", (100, 100)),
    ),
    "a bar that rests on a face": (
        composite(BLOCK, circles=[steel(disc(10, 50, 110))]),
        ("circles[0]", "SEVERAL_BODIES", (50, 100)),
    ),
    "a bar with no cover": (
        composite(BLOCK, circles=[steel(disc(10, 50, 10))]),
        ("solids[0]", "WALL_TOO_THIN", (50, 0)),
    ),
    "a filling under a void": (
        composite(circles=[steel(disc(50)), hole(40), concrete(disc(40))]),
        ("circles[2]", "EMPTY_SECTION", (-40, 0)),
    ),
    "a hole in no material": (
        composite(BLOCK, steel(box(200, 0, 210, 9)), circles=[hole(2, 150, 5)]),
        ("circles[0]", "UNUSED_PARAMETER", (150, 5)),
    ),
    "a bar in its own material": (
        composite(BLOCK, circles=[concrete(disc(5, 50, 50))]),
        ("circles[0]", "UNUSED_PARAMETER", (50, 50)),
    ),
    "a radius too large": (
        composite(BLOCK, steel(polygon((10, 10), (20, 10, 30), (20, 20), (10, 20)))),
        ("solids[1].points[1].radius_mm", "RADIUS_DOES_NOT_FIT", (20, 10)),
    ),
    "a radius between a bare solid and an encased one": (
        composite(
            BLOCK,
            steel(box(0, 100, 100, 110)),
            steel(polygon((45, 20), (55, 20), (55, 100, 3), (45, 100))),
        ),
        ("solids[2].points[2].radius_mm", "CONFLICT", (55, 100)),
    ),
    "a solid with none": (composite(BLOCK, box(0, 100, 9, 109)), ("solids[1].material", "MISSING")),
    "an unknown one": (
        shape(of("stel", box(0, 0, 9, 9))),
        ("solids[0].material", "UNKNOWN_MATERIAL"),
    ),
    "a void with one": (
        composite(BLOCK, voids=[steel(box(5, 5, 9, 9))]),
        ("voids[0].material", "UNUSED_PARAMETER"),
    ),
    "one that no solid names": (
        TWO_PLATES | {"materials": [CONCRETE]},
        ("materials[0]", "UNUSED_PARAMETER"),
    ),
    "one name twice": (
        shape(BLOCK) | {"materials": [CONCRETE, CONCRETE | {"name": "Concrete"}]},
        ("materials[1].name", "CONFLICT"),
    ),
    "a name of two lines": (with_material(name="concrete\n"), ("materials[0].name", "BAD_VALUE")),
    "too many": (shape(BLOCK) | {"materials": [CONCRETE] * 33}, ("materials", "OUT_OF_RANGE")),
    "no modulus": (with_material(modulus_mpa=None), ("materials[0].modulus_mpa", "MISSING")),
    "a modulus of NaN": (
        with_material(modulus_mpa=nan),
        ("materials[0].modulus_mpa", "NOT_FINITE"),
    ),
    "no shear": (with_material(poisson_ratio=None), ("materials[0].poisson_ratio", "MISSING")),
    "both": (with_material(shear_modulus_mpa=9), ("materials[0].poisson_ratio", "CONFLICT")),
    "a channel": (composite(BLOCK, channels=[channel(50, 50)]), ("channels", "CONFLICT")),
}


@pytest.mark.parametrize(("drawing", "expected"), FAULTS.values(), ids=FAULTS)
def test_a_fault_is_named_with_its_place(server, drawing, expected):
    (fault,) = failure(server.custom, drawing).rejection.violations
    parameter, reason, *place = expected
    assert (fault.parameter, fault.reason) == (parameter, reason), fault.message
    assert fault.HasField("x_mm") == bool(place)
    if place:
        assert (fault.x_mm, fault.y_mm) == pytest.approx(place[0], abs=0.01)


def test_solids_that_lie_too_deep_are_refused(server):
    rings = [of(("steel", "PLA")[i % 2], disc(10 + i)) for i in range(201)]
    (fault,) = failure(server.custom, shape(circles=rings)).rejection.violations
    assert (fault.reason, "200 deep" in fault.message) == ("TOO_INTRICATE", True)


def test_a_member_weighs_and_bends_as_its_materials(server):
    built = server.custom_member(REINFORCED, length_mm=2000)
    member, bars = built.member, len(BARS) * pi * 100
    mass = 2 * (2.4 * (150000 - bars) + 7.85 * bars)
    assert [member.mass_g, member.total_mass_g] == pytest.approx([mass, mass], rel=1e-12)
    assert member.density_g_cm3 == pytest.approx(mass / 300000)
    assert not member.material
    assert "material" not in built.defaulted
    assert member.bonded == member.sliding
    assert member.bonded.ea_n == pytest.approx(CONCRETE_MPA * (150000 - bars) + STEEL_MPA * bars)
    assert member.bonded.ei_strong_n_mm2 == built.composite.ei_major_n_mm2
    assert member.bonded.ei_weak_n_mm2 == built.composite.ei_minor_n_mm2


@pytest.mark.parametrize(
    "option",
    [
        {"material": "PLA"},
        {"density_g_cm3": 2},
        {"shell_modulus_mpa": 9},
        {"strap_modulus_mpa": 9},
        {"max_segment_mm": 50},
        {"params": {"bundle_count": 2}},
    ],
    ids=lambda option: next(iter(option)),
)
def test_an_option_that_would_be_ignored_is_refused(server, option):
    (fault,) = failure(server.custom_member, REINFORCED, **option).rejection.violations
    assert fault.reason == "UNUSED_PARAMETER"
    assert fault.parameter in option.get("params", option)


def test_a_batch_judges_each_composite_member_by_itself(server):
    sections = [{"custom": TWO_PLATES}, {"custom": FLITCH}, {"profile": "Y"}]
    plates, no_density, plain = server.batch(sections, member={"length_mm": 1000})
    assert plates.member.mass_g == pytest.approx(2000 * 7.85)
    assert plates.composite.eixx_n_mm2 == pytest.approx(STEEL_MPA * 100 * (100**3 - 80**3) / 12)
    assert [v.reason for v in no_density.rejection.violations] == ["MISSING"]
    assert not no_density.HasField("composite")
    assert plain.member.material == "PLA"
    (flitch,) = server.batch(sections[1:2])
    assert flitch.composite.ea_n == pytest.approx(TIMBER_MPA * 20000 + STEEL_MPA * 1800)


@pytest.mark.parametrize("name", ["STL", "3MF", "GLB", "STEP", "BUILD123D", "NX_JOURNAL"])
def test_a_format_that_would_lose_the_materials_is_refused(server, name):
    error = failure(server.custom_member, REINFORCED, formats=[f"FORMAT_{name}"])
    (fault,) = error.rejection.violations
    assert (fault.parameter, fault.reason) == ("formats", "UNSUPPORTED_FORMAT")
    assert "FORMAT_DXF" in fault.allowed
