"""A number that could mean two solids is rejected, and one that can mean only one builds."""

import json
import random
import re
from math import sqrt

import pytest
from grpc import RpcError
from harness import Error, failure
from intents import box, cube, cylinder, entry, hole, intent, with_value
from mechc.v1.rejection_pb2 import BOUND_MAX, BOUND_MIN
from part_cases import SPANDREL, STEP, disc

LENGTH = "features[0].params.length"
SIZES = {"w": (2, "in"), "c": (3, "cm"), "d": (10, "mm"), "gap": (0.5, ""), "half": ("w / 2", "")}


def only_violation(server, part, **options):
    (violation,) = failure(server.part, part, **options).rejection.violations
    return violation


def volume(server, part):
    return server.part(part).report.volume_mm3


@pytest.mark.parametrize(
    ("length", "in_other_unit", "in_mm"),
    [
        ("w + 0.5", 63.5, 51.3),
        ("1 in + 0.5", 38.1, 25.9),
        ("c - 1", 20, 29),
        ("2 - 0.001 m", 1999, 1),
        ("half + 1/2", 38.1, 25.9),
        ("w - 2 * gap", 25.4, 49.8),
        ("d + 1 + w", 86.2, 61.8),
        ("2 * (d + 1) + 1 in", 96.2, 47.4),
        ("w * (d + 1) / d", 179.832, 55.88),
        ("w * w / 4", 25.4, 645.16),
    ],
)
def test_a_bare_number_beside_another_unit_gets_both_spellings(
    server, length, in_other_unit, in_mm
):
    part = intent(box(length, 1, 1), parameters=SIZES)
    violation = only_violation(server, part)
    assert (violation.parameter, violation.reason) == (LENGTH, "AMBIGUOUS")
    assert all(f'"{spelling}"' in violation.message for spelling in violation.allowed)
    volumes = [volume(server, with_value(part, LENGTH, each)) for each in violation.allowed]
    assert volumes == pytest.approx([in_other_unit, in_mm])


@pytest.mark.parametrize("unit", ["", "mm", "in"])
@pytest.mark.parametrize("overrides", [{}, {"w": 3}])
def test_a_parameter_is_ambiguous_whatever_its_own_unit(server, unit, overrides):
    part = intent(cube("wide"), parameters={"w": (2, "in"), "wide": ("w + 1", unit)})
    violation = only_violation(server, part, overrides=overrides)
    assert (violation.parameter, violation.allowed) == (
        "parameters[1].value",
        ["w + 1 in", "w + 1 mm"],
    )


@pytest.mark.parametrize(
    ("count", "counts"),
    [("c / 1.5", [2, 20]), ("c / 3 + 1", [2, 11]), ("(c / 3 + 1) * 2", [4, 22])],
)
def test_a_count_that_divides_a_length_by_a_bare_number_is_ambiguous(server, count, counts):
    part = intent(cube(1), entry("pattern", count=count, spacing=2), parameters=SIZES)
    violation = only_violation(server, part)
    assert violation.reason == "AMBIGUOUS"
    volumes = [volume(server, with_value(part, violation.parameter, x)) for x in violation.allowed]
    assert volumes == pytest.approx(counts)


def test_an_override_keeps_its_parameters_unit(server):
    part = intent(box("half + 1", 1, 1), parameters=SIZES)
    assert only_violation(server, part, overrides={"half": 0}).parameter == LENGTH


@pytest.mark.parametrize(("value", "unit"), [("2 in", "in"), ("w / 2", "in"), ("d + c", "cm")])
def test_an_override_needs_a_declared_unit_if_the_value_is_not_in_mm(server, value, unit):
    part = intent(box("p", 1, 1), parameters=SIZES | {"p": (value, "")})
    violation = only_violation(server, part, overrides={"p": 3})
    assert (violation.parameter, violation.reason) == ("overrides.p", "AMBIGUOUS")
    assert violation.allowed == [f"3 {unit}", "3 mm"]
    assert f'"3 {unit}" or "3 mm"' in violation.message


@pytest.mark.parametrize(
    ("declared", "length"),
    [(("2 in", "in"), 76.2), (("2 in", "mm"), 3), (("2 mm", ""), 3), (("w / c", ""), 3)],
)
def test_an_override_with_one_meaning_builds(server, declared, length):
    part = intent(box("p", 1, 1), parameters=SIZES | {"p": declared})
    assert server.part(part, overrides={"p": 3}).report.volume_mm3 == pytest.approx(length)


def test_a_long_expression_shows_its_first_bare_term(server):
    violation = only_violation(server, intent(box("w + " * 100 + "1", 1, 1), parameters=SIZES))
    assert 'write "1 in" or "1 mm"' in violation.message


def test_bare_numbers_with_one_meaning_build(server):
    row = entry("pattern", count="w / (1 in) + d / (10 mm)", spacing="0 - w")
    part = intent(box("d + 1", "metric + 1", "w * (gap + 1)"), row, parameters=SIZES)
    part["parameters"].append({"name": "metric", "value": "w / 2", "unit": "mm"})
    assert volume(server, part) == pytest.approx(3 * 11 * 26.4 * 76.2)


CUBE = cube(20)
CLEVIS = cube(20, z=5), box(30, 30, 10, z=5, op="cut")  # Arms from z = -5 to 0, and 10 to 15.
FLANGE = cylinder(60, 5, centered=False), cylinder(20, 30, centered=False)
ACROSS_THE_STEP = entry("pattern", target="h", count=2, spacing=-20)


@pytest.mark.parametrize(
    ("entries", "name", "with_start", "without"),
    [
        ((CUBE, hole(4, depth=12, z=0)), "z", 10, 12),
        ((CUBE, hole(4, z=3)), "z", 13, 20),
        ((CUBE, hole(4, x=0, y=0, z=0)), "z", 10, 20),
        ((CUBE, hole(4, face="left", depth=15, x=2)), "x", 8, 15),
        ((CUBE, hole(4, start=5, y=0, z=2)), "z", 12, 15),
        ((CUBE, hole(4, z=0, counterbore_diameter=8, counterbore_depth=2)), "z", 16, 26),
        ((*CLEVIS, hole(4, z=0)), "z", 5, 10),
        ((*STEP, hole(4, id="h", x=30, z=12), ACROSS_THE_STEP), "z", 22, 30),
        # The axis is clear of the step, but half of the hole's mouth is not.
        ((*STEP, hole(4, depth=5, x=20 + 1e-5, z=10)), "z", 5, 10),
    ],
)
def test_a_coordinate_on_a_holes_axis_is_rejected_where_start_would_differ(
    server, entries, name, with_start, without
):
    """The last two figures are the length of 4 mm hole that each reading removes."""
    part = intent(*entries)
    violation = only_violation(server, part)
    assert (violation.parameter, violation.reason) == (f"modifiers[0].params.{name}", "AMBIGUOUS")
    assert "start" in violation.message
    stock = volume(server, part | {"modifiers": []})
    left_out = with_value(part, violation.parameter, None)
    started = with_value(left_out, "modifiers[0].params.start", violation.value)
    removed = [(stock - volume(server, each)) / disc(4) for each in (started, left_out)]
    assert removed == pytest.approx([with_start, without], rel=1e-4)


@pytest.mark.parametrize(("size", "cure"), [({}, "leave z out"), ({"depth": 5}, "give start as 0")])
def test_the_first_advice_for_a_through_hole_keeps_it_whole(server, size, cure):
    assert f"begins; {cure}" in only_violation(server, intent(CUBE, hole(4, z=0, **size))).message


def test_a_blind_hole_at_the_far_face_is_rejected(server):
    assert "start" in only_violation(server, intent(CUBE, hole(4, depth=5, z=-10))).message


@pytest.mark.parametrize(
    ("entries", "length"),
    [
        ((cube(20, centered=False), hole(4, z=0)), 20),
        ((cube(20, centered=False), hole(4, z=20)), 20),
        ((CUBE, hole(4, depth=5, z=10)), 5),
        ((CUBE, hole(4, depth=5, face="front", y=-50)), 5),
        ((CUBE, hole(4, start=2, z=2)), 12),
        ((*STEP, hole(4, depth=5, x=30, z=10)), 5),
        ((*FLANGE, hole(4, depth=2, x=9, y=9, z=5)), 2),
        ((CUBE, hole(4, depth=5), hole(4, start=6, depth=3, z=6, x=0.0), hole(4, z=2)), 20),
    ],
)
def test_a_coordinate_on_a_holes_axis_that_changes_nothing_builds(server, entries, length):
    part = intent(*entries)
    removed = volume(server, part | {"modifiers": []}) - volume(server, part)
    assert removed == pytest.approx(length * disc(4))


def solid_or_reason(server, part):
    """The solid is told by its volume and the height of its centroid."""
    try:
        report = server.part(part).report
        return report.volume_mm3, report.centroid_mm.z
    except RpcError as error:
        return Error.of(error).reason


def test_seeded_holes_are_rejected_just_where_start_gives_another_solid(server):
    chance, outcomes = random.Random(5), []
    for _ in range(40):
        face, level = chance.choice(["top", "bottom"]), chance.choice(range(-10, 21, 5))
        sizes = chance.choice([{}, {"depth": 3}, {"countersink_diameter": 6}])
        given, started, left_out = (
            solid_or_reason(server, intent(*CLEVIS, hole(4, face=face, **sizes, **where)))
            for where in ({"z": level}, {"start": level}, {})
        )
        is_same = started == pytest.approx(left_out) or (started == "TOUCHES_NOTHING" and not sizes)
        assert given == (left_out if is_same else "AMBIGUOUS"), (face, level, sizes)
        outcomes.append(is_same)
    assert 10 < sum(outcomes) < 30


REACH = 10 + 20 * sqrt(3)  # The cube's side, and its diagonal beyond that.


@pytest.mark.parametrize(
    ("edges", "path", "limit"),
    [
        ({"near": [570, 9, 0]}, "near[0]", REACH),
        (["concave", {"near": [9, 0, 570]}], "[1].near[2]", REACH),
        ({"all": [{"near": [10, -570, 10]}, "parallel_z"]}, "all[0].near[1]", -REACH),
    ],
)
def test_a_point_far_from_the_target_is_rejected_with_its_limit(server, edges, path, limit):
    part = intent(CUBE, entry("fillet", radius=1, edges=edges))
    violation = only_violation(server, part)
    assert violation.parameter == f"modifiers[0].params.edges.{path}".replace(".[", "[")
    assert violation.reason == "OUT_OF_RANGE"
    printed = float(re.search(r"at (?:least|most) (\S+)", violation.message)[1])
    assert printed == pytest.approx(limit, abs=1e-4)
    assert violation.limit == pytest.approx(limit)
    assert violation.bound == (BOUND_MAX if limit > 0 else BOUND_MIN)

    at_limit = server.part(with_value(part, violation.parameter, printed)).report
    assert at_limit.volume_mm3 == pytest.approx(8000 - 20 * SPANDREL)
    past = with_value(part, violation.parameter, limit * 1.00001)
    assert only_violation(server, past).parameter == violation.parameter
    on_edge = json.loads(violation.message.rpartition("use ")[2])
    assert server.part(with_value(part, violation.parameter[:-3], on_edge)).report == at_limit


def test_a_far_point_that_ties_is_rejected_as_far(server):
    violation = only_violation(
        server, intent(CUBE, entry("chamfer", distance=1, edges={"near": [0, 0, 570]}))
    )
    assert violation.limit == pytest.approx(REACH)
    assert "nearest edge" not in violation.message
