"""Each kind of sketch, solid, change and selector, in the build123d script and the NX journal."""

import re
import runpy

import build123d as bd
import pytest
from everyday_cases import CASES, FUNCTIONS, bevel, on_plate, prism
from exact_volume import exact_volume
from harness import failure, saved
from OCP.BRepGProp import BRepGProp_Domain, BRepGProp_Face, BRepGProp_VinertGK
from part_cases import xyz
from test_part_journal import JOURNAL, assert_same, nx, played  # noqa: F401 (Two are fixtures.)
from test_step_scripts import BOSS, EDITED, PLATE, SCRIPT, VALUES, block, part, step


def script_of(server, wanted):
    return server.part(wanted, formats=SCRIPT).files[0].data.decode()


def run_script(text, folder):
    (folder / "part.py").write_text(text)
    return runpy.run_path(folder / "part.py")


def exact_centroid(shape):
    """Sums a cone over each face, as exact_volume does, since build123d's own is off on splines."""
    box = shape.bounding_box(optimal=False)
    apex = box.center() + bd.Vector(0.2719, -0.3271, 0.1931) * box.diagonal
    cones = [
        BRepGProp_VinertGK(
            BRepGProp_Face(face, True), BRepGProp_Domain(face), apex.to_pnt(), 1e-7, True
        )
        for face in (each.wrapped for each in shape.faces())
    ]
    moment = sum((bd.Vector(cone.CentreOfMass()) * cone.Mass() for cone in cones), bd.Vector())
    return list(moment / sum(cone.Mass() for cone in cones))


@pytest.mark.parametrize("case", CASES)
def test_the_script_builds_the_services_solid_also_after_an_edit(server, case, tmp_path):
    wanted = part(*CASES[case])
    built = server.part(wanted, formats=SCRIPT)
    edited = text = built.files[0].data.decode()
    for name, value in EDITED.items():
        edited = re.sub(rf"(?m)^{name} = .*$", f"{name} = {value}", edited)
    reports = built.report, server.part(part(*CASES[case], values=EDITED)).report
    assert reports[0].volume_mm3 != reports[1].volume_mm3
    for script, report in zip((text, edited), reports, strict=True):
        solid = run_script(script, tmp_path)["part"]
        assert solid.is_valid
        assert len(solid.solids()) == report.solid_count
        assert exact_volume(solid) == pytest.approx(report.volume_mm3, rel=1e-6)
        assert exact_centroid(solid) == pytest.approx(xyz(report.centroid_mm), abs=1e-4)


def test_a_script_has_only_the_functions_and_modules_that_it_needs(server):
    plain = script_of(server, part(PLATE, BOSS))
    assert not re.search("_math|scipy|_faces|class Spline", plain)
    rooted = script_of(server, part(block("sqrt(a)", "sin(b)", 1)))
    assert re.findall(r"(?m)^def (_\w+)", rooted) == ["_sqrt", "_sin", "_helpers"]


def test_no_parameter_hides_a_function_of_a_formula(server, tmp_path):
    names = ["min", "max", "round", "abs", "math", "_math", "_sqrt", "builtins", "float", "x"]
    wanted = part(block(FUNCTIONS, "round(2.5)", 1), values=VALUES | dict.fromkeys(names, 1))
    built = server.part(wanted, formats=SCRIPT)
    solid = runpy.run_path(saved(built.files[0], tmp_path))["part"]
    assert solid.volume == pytest.approx(built.report.volume_mm3, rel=1e-6)


def test_lettering_and_the_id_of_a_maker_stay_text(server, tmp_path):
    hostile = '9"""\nraise SystemExit(3)'
    (letters,) = prism("text", text='"\n1/0', height=9, on=f"{hostile}.top", u=20, v=20)
    built = server.part(part(PLATE | {"id": hostile}, letters), formats=SCRIPT)
    solid = runpy.run_path(saved(built.files[0], tmp_path))["part"]
    assert exact_volume(solid) == pytest.approx(built.report.volume_mm3, rel=1e-6)


def test_the_journal_works_out_functions_of_constants(server, nx, played):  # noqa: F811
    wanted = part(
        block("a * sqrt(2) + max(1, 2) ^ 2", "2 ^ 3 * b", "b + cos(60)"),
        bevel({"not": ["top", "bottom"]}),
    )
    work = played(wanted)
    nx.edit(work, {"a_value": 44, "b_value": 12})
    assert_same(nx.measure(work), server.part(wanted, overrides={"a": 44, "b": 12}).report)


def refused_paths(server, wanted):
    violations = failure(server.part, wanted, formats=JOURNAL).rejection.violations
    assert all("the NX journal cannot express" in each.message for each in violations)
    return sorted(each.parameter for each in violations)


@pytest.mark.parametrize("formula", ["sqrt(a)", "max(1, 2 * (3 + a))", "(a + 1) ^ 2", "2 ^ -n"])
def test_the_journal_refuses_a_function_or_a_power_of_a_parameter(server, formula):
    assert refused_paths(server, part(PLATE, block(formula, 1, "a"))) == ["steps[1]"]
    wanted = part(block("c", 1, 1), values=VALUES | {"c": formula})
    assert refused_paths(server, wanted) == ["parameters[3]"]


@pytest.mark.parametrize(
    ("case", "places"),
    [
        *((case, [0]) for case in ("turned figures", "turned section", "grown", "ellipse", "hull")),
        *((case, [0]) for case in ("combination", "gear", "path of lines", "cone", "torus")),
        *(
            (case, [0])
            for case in ("draft both ways", "loft of new figures", "bent sweep", "screw")
        ),
        ("world coordinates", [1, 2]),
        ("adding through all", [1]),
        ("holes on faces", [2, 3, 4]),
        ("pointed hole", [1]),
        ("mirror of the body in a face", [2]),
        ("split above", [1]),
        ("drafted faces", [2, 3]),
        ("uneven chamfer", [1]),
        ("shell open at two faces", [1]),
        ("outward shell", [1]),
        ("between", [2]),
    ],
)
def test_the_journal_refuses_the_other_steps_by_name(server, case, places):
    assert refused_paths(server, part(*CASES[case])) == [f"steps[{i}]" for i in places]


@pytest.mark.parametrize("option", [{"symmetric": True}, {"draft_deg": 2}, {"twist_deg": 9}])
def test_the_journal_refuses_an_extrude_that_is_not_plain(server, option):
    (plain,) = prism("rectangle", width=9, height=5)
    wanted = part(*on_plate(step("extrude", **plain["params"], **option)))
    assert refused_paths(server, wanted) == ["steps[1]"]
