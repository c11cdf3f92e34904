"""What a user does in FreeCAD. test_freecad.py runs each scenario there, in an empty folder."""

import json
import os
from math import isclose, pi
from pathlib import Path

import FreeCAD

EXAMPLES = Path(__file__).parents[2] / "examples"


def step(kind, **params):
    return {"kind": kind, "params": params}


def inserted(parameters, *steps, **fields):
    from mechc_freecad import insert_part  # A reopened document must find the module by itself.

    keys = "name", "value", "unit"
    declared = [dict(zip(keys, each, strict=False)) for each in parameters]
    intent = {"name": "plate", "parameters": declared, "steps": steps} | fields
    Path("intent.json").write_text(json.dumps(intent))
    feature = insert_part(FreeCAD.newDocument(), "intent.json")
    Path("intent.json").unlink()
    return feature


def plate():
    return inserted(
        [("side", "1 1/2", "in"), ("h", "0.5 cm"), ("bore", "side / 4"), ("count", 1, "none")],
        step("box", length="side", width="side * count", height="h", centered=False),
        step("hole", diameter="bore", through=True),
        expect={"volume_mm3": plate_volume(38.1, 5)},
    )


def plate_volume(side, height, count=1, share=1 / 4):
    return (side**2 * count - pi / 4 * (side * share) ** 2) * height


def square_tube():
    from mechc_freecad import insert_member

    tube = insert_member(FreeCAD.newDocument(), "square")
    tube.fillet_mm = tube.corner_radius_mm = 0
    return tube


def tube_volume(side, length, straps=1, wall=1.2):
    """A side is two walls and a channel thick. A strap is 5/8 by 0.02 in, with 0.25 mm gaps."""
    across, along = 0.508 * straps + 0.5, 15.875 + 0.5
    return (side**2 - (side - 2 * (2 * wall + across)) ** 2 - 4 * across * along) * length


def assert_volume(feature, volume):
    feature.Document.recompute()
    assert feature.isValid(), feature.getStatusString()
    assert "Touched" not in feature.State
    assert feature.Shape.isValid()
    assert isclose(feature.Shape.Volume, volume, rel_tol=1e-7), (feature.Shape.Volume, volume)


def assert_error(feature, *words):
    feature.Document.recompute()
    assert "Invalid" in feature.State
    assert all(word in feature.getStatusString() for word in words), feature.getStatusString()


def scenario_a_part_follows_its_properties():
    part = plate()
    assert (part.Label, part.bore, part.Warnings) == ("plate", "side / 4", [])
    assert part.side.Unit == part.h_.Unit == FreeCAD.Units.Length
    assert_volume(part, plate_volume(38.1, 5))
    part.side, part.h_, part.count = "2 in", 7, 2
    assert_volume(part, plate_volume(50.8, 7, 2))
    assert part.Warnings == ["expect is not checked, since there are overrides"]


def scenario_a_formula_may_be_edited():
    part = plate()
    part.bore = "side / 2"
    assert_volume(part, plate_volume(38.1, 5, share=1 / 2))
    assert part.Warnings == ["expect is not checked, since a formula was changed"]


def arc():
    ring = {"kind": "rectangle", "params": {"width": 2, "height": 3, "u": 10, "plane": "xz"}}
    return inserted(
        [("turn", 720, "deg"), ("lift", -4, "mm")],
        step("revolve", profile=ring, axis="z", angle_deg="turn / 8", z="lift"),
    )


def scenario_an_angle_may_pass_a_full_turn_and_a_length_may_be_negative():
    part = arc()
    assert part.turn.Unit == FreeCAD.Units.Angle
    assert_volume(part, 6 * 10 * pi / 2)
    part.turn, part.lift = "1440 deg", -1e-5
    assert_volume(part, 6 * 10 * pi)
    assert isclose(part.Shape.BoundBox.ZMin, -1.5 - 1e-5, abs_tol=1e-6)


def scenario_expressions_drive_it_and_read_it():
    part = plate()
    sheet = part.Document.addObject("Spreadsheet::Sheet", "Sheet")
    sheet.set("A1", "=3 in")
    part.setExpression("side", "Sheet.A1")
    cube = part.Document.addObject("Part::Box", "Cube")
    cube.setExpression("Height", "<<plate>>.h_ + <<plate>>.side")
    assert_volume(part, plate_volume(76.2, 5))
    sheet.set("A1", "=20 mm")
    assert_volume(part, plate_volume(20, 5))
    assert_volume(cube, 10 * 10 * 25)


def scenario_a_rejection_keeps_the_shape_and_gives_the_limit():
    part = plate()
    part.h_ = -1
    assert_error(part, "height is -1", "at least 0.001 mm")
    assert isclose(part.Shape.Volume, plate_volume(38.1, 5))
    part.h_ = 2
    assert_volume(part, plate_volume(38.1, 2))


def scenario_the_placement_survives():
    part = plate()
    placement = FreeCAD.Placement(FreeCAD.Vector(100, 0, 0), FreeCAD.Rotation(90, 0, 0))
    part.Placement = placement
    part.side = 20
    assert_volume(part, plate_volume(20, 5))
    assert part.Placement.isSame(placement, 1e-12)
    assert part.Shape.BoundBox.Center.isEqual(FreeCAD.Vector(90, 10, 2.5), 1e-6)


def scenario_several_bodies_stay_where_they_are():
    cube = step("box", length=2, width=2, height=2)
    part = inserted([], cube, step("sphere", radius=1, x=9) | {"body": "ball"})
    assert_volume(part, 8 + 4 / 3 * pi)
    assert sorted(round(solid.CenterOfMass.x, 6) for solid in part.Shape.Solids) == [0, 9]


def measure_examples():
    from mechc_freecad import insert_part

    for path in sorted(EXAMPLES.glob("*.json")):
        part = insert_part(FreeCAD.newDocument(), path)
        assert part.isValid(), part.getStatusString()
        values = {
            name: float(getattr(getattr(part, key), "Value", getattr(part, key)))
            for key, name in part.ParameterNames.items()
        }
        Path(f"{path.stem}.measured").write_text(json.dumps([values, part.Shape.Volume]))


def scenario_text_stays_text():
    code = "__import__('pathlib').Path('ran').touch()"
    names = [code, "$(touch ran); touch ran", "--output=ran", "Shape", "pi", "2 é"]
    for name in names:
        part = inserted([(name, 2, "mm")], step("box", length=name, width=1, height=1))
        (key,) = part.ParameterNames
        setattr(part, key, 3)
        assert_volume(part, 3)
        assert part.evalExpression(f"<<plate>>.{key}").Value == 3
    assert_error(inserted([("a", code)], step("sphere", radius="a")), "parameters[0].value")
    assert_error(inserted([], step("sphere", radius=1), extras=code), "extras")
    assert os.listdir() == []


def scenario_what_cannot_be_inserted_leaves_no_object():
    from mechc_freecad import MechcError, insert_member, insert_part

    def message(insert, argument):
        try:
            insert(document, argument)
        except MechcError as error:
            return str(error)
        raise AssertionError(f"{argument} was inserted")

    document = FreeCAD.newDocument()
    for text, word in (("{", "not JSON"), ("[]", "an object"), ('{"intent": {}}', "request")):
        Path("bad.json").write_text(text)
        assert word in message(insert_part, "bad.json")
    Path("bad.json").write_text(json.dumps({"steps": [step("import", file="a.step")]}))
    assert "imports a file" in message(insert_part, "bad.json")
    assert "cannot read" in message(insert_part, "absent.json")
    assert "Square" in message(insert_member, "sqare")
    preferences = FreeCAD.ParamGet("User parameter:BaseApp/Preferences/Mod/mechc")
    preferences.SetString("Program", str(Path("absent").resolve()))
    assert "put mechc on the PATH" in message(insert_member, "Y")
    assert document.Objects == []


def scenario_a_members_parameters_follow_their_rules_until_they_are_set():
    tube = square_tube()
    tube.length_mm = "0.25 m"
    tube.Document.recompute()
    least = tube.side_mm.Value
    assert_volume(tube, tube_volume(least, 250))
    tube.bundle_count, tube.wall_mm = 3, 2
    tube.Document.recompute()
    assert tube.side_mm.Value > least
    assert tube.web_mm.Value == 2
    assert_volume(tube, tube_volume(tube.side_mm.Value, 250, 3, 2))
    grown = tube.side_mm.Value

    tube.side_mm = 5
    assert_error(tube, "side_mm is 5", "at least")
    tube.side_mm = 60
    assert_volume(tube, tube_volume(60, 250, 3, 2))
    tube.Given = [name for name in tube.Given if name != "side_mm"]
    assert_volume(tube, tube_volume(grown, 250, 3, 2))
    tube.Given = ["sied_mm"]
    assert_error(tube, "sied_mm", "side_mm")


def scenario_every_profile_can_be_inserted_and_takes_another_strap():
    from mechc_freecad import insert_member
    from mechc_freecad.command import call

    for row in call(["profiles"])["profiles"]:
        member = insert_member(FreeCAD.newDocument(), row["name"])
        member.Strap = "steel-3/4"
        member.Document.recompute()
        assert member.isValid(), member.getStatusString()
        assert isclose(member.strap_width_mm.Value, 19.05)
        assert member.Given == []


def save_documents():
    part, tube = plate(), square_tube()
    part.Placement.Base = FreeCAD.Vector(0, 0, 50)
    for feature, name in ((part, "part"), (tube, "tube"), (arc(), "arc")):
        feature.Document.recompute()
        feature.Document.saveAs(str(Path(f"{name}.FCStd").resolve()))


def reopen_documents():
    (part,) = FreeCAD.openDocument(str(Path("part.FCStd").resolve())).Objects
    part.touch()
    assert_volume(part, plate_volume(38.1, 5))
    assert part.Warnings == []
    part.side = 60
    assert_volume(part, plate_volume(60, 5))
    assert isclose(part.Shape.BoundBox.ZMin, 50)

    (ring,) = FreeCAD.openDocument(str(Path("arc.FCStd").resolve())).Objects
    assert (ring.turn, ring.State) == (FreeCAD.Units.Quantity("720 deg"), ["Up-to-date"])
    ring.setExpression("turn", "3 * 360 deg")
    assert_volume(ring, 6 * 10 * pi * 3 / 4)

    (tube,) = FreeCAD.openDocument(str(Path("tube.FCStd").resolve())).Objects
    tube.bundle_count = 2
    tube.Document.recompute()
    assert tube.Given == ["bundle_count", "corner_radius_mm", "fillet_mm"]
    assert_volume(tube, tube_volume(tube.side_mm.Value, 100, 2))


def find_no_server():
    assert_error(plate(), os.environ["MECHC_ENDPOINT"])
