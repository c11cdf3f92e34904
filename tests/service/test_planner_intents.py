"""What the planners allow is built where it has one meaning, and the schema takes our spellings."""

import re

import pytest
from harness import failure
from intents import box, cube, cylinder, entry, hole, intent, steps
from part_cases import disc, xyz

BODY = cube(20, id="body")


def warnings_of(built):
    return [(warning.parameter, warning.reason) for warning in built.warnings]


def only_violation(server, part, **fields):
    (violation,) = failure(server.part, part, **fields).rejection.violations
    return violation


@pytest.mark.parametrize("depth", [0, 5, 20])
@pytest.mark.parametrize("through", ["true", " True"])
def test_a_modifier_goes_through_whatever_its_depth(server, through, depth):
    built = server.part(intent(BODY, hole(4, target="body", through=through, depth=depth)))
    assert built.report.volume_mm3 == pytest.approx(20**3 - disc(4) * 20)
    assert warnings_of(built) == [("modifiers[0].params.depth", "UNUSED_PARAMETER")]


@pytest.mark.parametrize(
    ("form", "through", "why"),
    [
        (intent, True, "Touch"),
        (intent, 1, "Touch"),
        (intent, "1", "Touch"),
        (steps, "true", "stop"),
    ],
)
def test_through_with_depth_is_rejected_where_either_could_win(server, form, through, why):
    violation = only_violation(server, form(BODY, hole(4, through=through, depth=5)))
    assert violation.reason == "CONFLICT"
    assert why in violation.message


def test_the_depth_of_a_through_hole_cannot_be_overridden(server):
    part = intent(BODY, hole(4, through="true", depth="deep"), parameters={"deep": 5})
    assert only_violation(server, part, overrides={"deep": 6}).reason == "UNUSED_PARAMETER"


def test_a_modifier_with_a_features_id_goes_by_its_path(server):
    built = server.part(
        intent(
            cylinder(20, 10, id="tube"),
            hole(4, id="tube", target="tube"),
            entry("chamfer", "edge", "tube", distance=1, edges={"near": [0, 10, 5]}),
        )
    )
    chamfer = 0.5 * disc(2) * 2 * (10 - 1 / 3)  # This is Pappus's rule, and disc(2) is pi.
    assert built.report.volume_mm3 == pytest.approx((disc(20) - disc(4)) * 10 - chamfer)
    assert warnings_of(built) == [("modifiers[0].id", "AMBIGUOUS")]
    walls = [face for face in built.report.faces if face.surface_type == "cylinder"]
    assert {face.made_by: face.radius_mm for face in walls} == {"tube": 10, "modifiers[0]": 2}


def test_a_pattern_with_the_id_of_its_target_copies_the_feature(server):
    built = server.part(intent(BODY, entry("pattern", "body", "body", count=3, spacing=10)))
    assert built.report.volume_mm3 == pytest.approx(40 * 20 * 20)


@pytest.mark.parametrize(
    ("last", "parameter", "reason"),
    [
        (entry("pattern", "row", "body", count=2, spacing=5), "modifiers[1].target", "AMBIGUOUS"),
        (hole(2, id="body", x=5), "modifiers[1].id", "CONFLICT"),
    ],
)
def test_a_shared_id_must_still_tell_which_is_meant(server, last, parameter, reason):
    violation = only_violation(server, intent(BODY, hole(4, id="body", target="body"), last))
    assert (violation.parameter, violation.reason) == (parameter, reason)


def declaring(part, *parameters):
    keys = "name", "value", "unit"
    return part | {"parameters": [dict(zip(keys, each, strict=True)) for each in parameters]}


def test_a_parameter_that_is_declared_twice_alike_is_one(server):
    twice = declaring(intent(box("a", "b", 1)), ("a", 2, "cm"), ("b", "a", "mm"), ("a", 2, "CM"))
    built = server.part(twice)
    assert built.report.volume_mm3 == pytest.approx(400)
    assert warnings_of(built) == [("parameters[2]", "UNUSED_PARAMETER")]
    assert server.part(twice, overrides={"a": 3}).report.volume_mm3 == pytest.approx(900)


@pytest.mark.parametrize("second", [("a", 3, "mm"), ("a", 2, "in")])
def test_a_parameter_with_two_values_is_rejected_only_where_it_is_used(server, second):
    first = ("a", 2, "mm")
    unused = declaring(intent(BODY), first, second)
    built = server.part(unused)
    assert built.report.volume_mm3 == pytest.approx(8000)
    assert sorted(warnings_of(built)) == [(f"parameters[{i}]", "UNUSED_PARAMETER") for i in (0, 1)]
    for violation in (
        only_violation(server, declaring(intent(box("2 * a", 1, 1)), first, second)),
        only_violation(server, declaring(intent(BODY), first, ("b", "a", "mm"), second)),
        only_violation(server, unused, overrides={"a": 1}),
    ):
        assert violation.reason == "AMBIGUOUS"
        assert re.search(r"parameters\[0\] and parameters\[[12]\] give", violation.message)


def test_extras_see_the_last_value_of_a_parameter(server):
    part = declaring(intent(extras="body = Sphere(a)"), ("a", 2, "mm"), ("a", 3, "mm"))
    built = server.part(part, formats=["FORMAT_BUILD123D"])
    assert re.findall(r"(?m)^a = (\d+)", built.files[0].data.decode()) == ["3"]
    assert ("parameters[0]", "UNUSED_PARAMETER") in warnings_of(built)


def spellings():
    """Yields each way that docs/reference/parts.md gives to write a direction, with its vector."""
    names = {"x": ("right", "left"), "y": ("back", "front"), "z": ("top", "bottom")}
    for axis, pair in names.items():
        for sign, name in zip("+-", pair, strict=True):
            vector = [int(sign + "1") * (axis == each) for each in "xyz"]
            for spelling in (sign + axis, axis + sign, name, vector, *[axis] * (sign == "+")):
                yield spelling, vector


@pytest.mark.parametrize(("spelling", "vector"), list(spellings()), ids=str)
def test_the_schema_and_the_service_take_each_direction(server, validator, spelling, vector):
    rod = cylinder(2, 2, axis=spelling, centered=False)
    cup = entry("shell", thickness=1, open_face=spelling)
    sides = [spelling] if isinstance(spelling, list) else [spelling, f"body.{spelling}"]
    # The cavity is 18 x 18 x 19, and its middle is 0.5 toward the open face.
    shift = -0.5 * 18 * 18 * 19 / (8000 - 18 * 18 * 19)
    for part, factor in (
        (intent(rod), 1),
        (steps(rod), 1),
        (intent(BODY, cup), shift),
        *((steps(BODY, entry("shell", thickness=1, open_face=side)), shift) for side in sides),
    ):
        validator.validate(part)
        centroid = xyz(server.part(part).report.centroid_mm)
        assert centroid == pytest.approx([factor * each for each in vector], abs=1e-6)


@pytest.mark.parametrize("spelling", ["+z+", "w+", "up", [0, 1]], ids=str)
def test_neither_takes_another_spelling(without_workers, validator, spelling):
    for part in (
        intent(cylinder(2, 2, axis=spelling)),
        steps(BODY, entry("shell", thickness=1, open_face=f"body.{spelling}")),
    ):
        assert not validator.is_valid(part)
        assert only_violation(without_workers, part).reason == "BAD_VALUE"
