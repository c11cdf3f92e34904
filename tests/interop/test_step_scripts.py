"""The build123d script and the NX journal of an Intent that has steps."""

import math
import re
import runpy
import sys

import build123d as bd
import pytest
from harness import failure, output_of, saved
from intents import EXAMPLES
from part_cases import disc, xyz
from test_part_journal import JOURNAL, assert_same, nx, played  # noqa: F401 (Two are fixtures.)

SCRIPT = ["FORMAT_BUILD123D"]
VALUES = {"a": 40, "b": 10, "n": 3}
EDITED = {"a": 44, "b": 12, "n": 4}


def step(kind, id="", body="", **params):
    return {"kind": kind, "id": id, "body": body, "params": params}


def sketch(kind, **params):
    return {"kind": kind, "params": params}


def part(*steps, values=VALUES):
    parameters = [{"name": name, "value": value, "unit": "none"} for name, value in values.items()]
    return {"name": "steps", "schema_version": 3, "parameters": parameters, "steps": list(steps)}


def block(length, width, height, id="", body="", **params):
    sizes = {"length": length, "width": width, "height": height}
    return step("box", id, body, centered=False, **sizes, **params)


def turn(axis, angle_deg, **about):
    return {"axis": axis, "angle_deg": angle_deg, **about}


PLATE = block("2 * a", "a", "b", "plate")
BOSS = step("cylinder", "boss", diameter=6, height="b", centered=False, x=8, y=8, z="b")
BORE = step("hole", "bore", diameter=2, depth=5, x=8, y=8)
TILTED = {"origin": [1, "b", 3], "normal": [1, "b / 10", 2]}
SQUARE = sketch("rectangle", width="b", height="b")


def plate(a, b):
    return 2 * a * a * b


# Each has its steps, and the formula for its volume.
CASES = {
    "rotations in order": (
        [
            block(
                "a",
                "b",
                5,
                x=3,
                rotate=[turn("z", "3 * b"), turn([1, 1, 0], 20, about=[0, "a", 1])],
            )
        ],
        lambda a, b, n: a * b * 5,
    ),
    "move": (
        [PLATE, step("move", x="a", rotate=turn("-y", "2 * b")), block(1, 2, 3, z=-99)],
        lambda a, b, n: plate(a, b) + 6,
    ),
    "slanted cylinder": (
        [step("cylinder", diameter="b", height="a", axis=[1, "b", 2], centered=False)],
        lambda a, b, n: disc(b) * a,
    ),
    "tilted plane": (
        [
            step(
                "extrude",
                distance=5,
                profile=sketch("circle", diameter="b", plane=TILTED, offset=4, u="a", v=2),
            )
        ],
        lambda a, b, n: disc(b) * 5,
    ),
    "tilted plane with u": (
        [
            step(
                "extrude",
                distance=5,
                profile=sketch("rectangle", width="a", height=3, u=9, plane=TILTED | {"u": "z"}),
            )
        ],
        lambda a, b, n: a * 15,
    ),
    "plane that looks down": (
        [
            step(
                "extrude",
                distance=5,
                profile=sketch("circle", diameter="b", v="a", plane={"normal": "-z"}),
            )
        ],
        lambda a, b, n: disc(b) * 5,
    ),
    "oblique extrude": (
        [step("extrude", profile=SQUARE, distance="a", direction=[3, 0, 4])],
        lambda a, b, n: b * b * a * 0.8,
    ),
    "slanted revolve": (
        [
            step(
                "revolve",
                profile=sketch("circle", diameter="b", u="a"),
                axis=[1, 1, 0],
                angle_deg=90,
            )
        ],
        lambda a, b, n: disc(b) * math.pi / 2 * a / math.sqrt(2),
    ),
    "loft": (
        [
            step(
                "loft",
                sections=[SQUARE, sketch("rectangle", width="b", height="b", offset="a", u=3)],
            )
        ],
        lambda a, b, n: b * b * a,
    ),
    "slanted hole": (
        [PLATE, step("hole", diameter=2, through=True, axis=[3, 0, 4])],
        lambda a, b, n: plate(a, b) - disc(2) * b / 0.8,
    ),
    "cut after a chamfer": (
        [
            PLATE,
            step("chamfer", distance=2, edges="parallel_z"),
            block(3, 4, 99, x=9, y=9, op="cut"),
        ],
        lambda a, b, n: plate(a, b) - 8 * b - 12 * b,
    ),
    "shell of a rotated box": (
        [
            block("a", "a", "b", rotate=turn("x", 45)),
            step("shell", thickness=1, open_face=[0, -1, 1]),
        ],
        lambda a, b, n: a * a * b - (a - 2) ** 2 * (b - 1),
    ),
    "a copied hole finds the copied boss": (
        [PLATE, BOSS, BORE, step("mirror", of=["boss", "bore"], plane="yz", offset="a")],
        lambda a, b, n: plate(a, b) + 2 * (disc(6) * b - disc(2) * 5),
    ),
    "mirror of a pattern": (
        [
            *(PLATE, BOSS, BORE),
            step("pattern", "row", of=["boss", "bore"], count="n", spacing="b"),
            step("mirror", of="row", plane="xz", offset="a / 2"),
        ],
        lambda a, b, n: plate(a, b) + 2 * n * (disc(6) * b - disc(2) * 5),
    ),
    "steps with different copies": (
        [
            *(PLATE, BOSS, step("hole", "pin", diameter=2, depth=5, x=20, y=8)),
            step("pattern", "row", of="pin", count="n", spacing="b"),
            step("pattern", of=["boss", "pin", "row"], at=[[0, "b", 0], [1, "2 * b", 0]]),
        ],
        lambda a, b, n: plate(a, b) + 3 * (disc(6) * b - n * disc(2) * 5),
    ),
    "a centred hole keeps its place": (
        [
            *(PLATE, step("hole", "middle", diameter=2, through=True)),
            block("a", "a", "b", x="2 * a"),
            step("pattern", of="middle", count=2, spacing="1.5 * a"),
        ],
        lambda a, b, n: 3 * a * a * b - 2 * disc(2) * b,
    ),
    "ring about a point": (
        [
            *(PLATE, block(2, 2, 3, "pocket", x="a + 9", y="a / 2", op="cut")),
            step("pattern", of="pocket", count="n", step_deg="360 / n", about=["a", "a / 2", 0]),
        ],
        lambda a, b, n: plate(a, b) - 12 * n,
    ),
    "copies that intersect": (
        [
            *(PLATE, block("a", "a", "b", "window", op="intersect")),
            step("pattern", of="window", count="n", spacing=2),
        ],
        lambda a, b, n: (a - 2 * (n - 1)) * a * b,
    ),
    "mirror of the body, copied later": (
        [
            *(block("b", 5, 6), step("mirror", "pair", plane="yz"), block(1, 2, 3, z=-9)),
            step("pattern", of="pair", count="n", spacing="a", axis=[0, 1, 1]),
        ],
        lambda a, b, n: 60 * b * n + 6,
    ),
    "mirror in a tilted plane": (
        [block("b", 5, 6, x="a", z="a"), step("mirror", plane=TILTED, offset=2)],
        lambda a, b, n: 60 * b,
    ),
    "a mirrored solid is chamfered and drilled": (
        [
            *(block("b", 8, 6, x=1), step("mirror", plane="yz")),
            step("chamfer", distance=1, edges={"all": ["convex", "parallel_z"]}),
            step("hole", diameter=2, depth=3, x=-5),
        ],
        lambda a, b, n: 2 * (8 * b - 2) * 6 - disc(2) * 3,
    ),
    "a shell opens a face whose direction has three decimals": (
        [
            block(9, "b", 6, rotate=turn("y", 30)),
            step("shell", thickness=1, open_face=[0.5, 0, 0.866]),
        ],
        lambda a, b, n: 9 * b * 6 - 7 * (b - 2) * 5,
    ),
    "a tool that is used up": (
        [PLATE, block("b", 5, 6, body="tool"), step("combine", tool="tool", op="cut")],
        lambda a, b, n: plate(a, b) - 30 * b,
    ),
    "a tool that is kept": (
        [PLATE, block("b", 5, 99, body="peg"), step("combine", tool="peg", op="cut", keep=True)],
        lambda a, b, n: plate(a, b) + 5 * b * (99 - b),
    ),
    "a mirror that starts a body": (
        [block("b", 5, 6, "left"), step("mirror", body="right", of="left", plane="yz")],
        lambda a, b, n: 60 * b,
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_the_script_builds_the_services_solid_also_after_an_edit(server, case, tmp_path):
    steps, volume = CASES[case]
    script = saved(server.part(part(*steps), formats=SCRIPT).files[0], tmp_path)
    for values in (VALUES, EDITED):
        text = script.read_text()
        for name, value in values.items():
            text = re.sub(rf"(?m)^{name} = .*$", f"{name} = {value}", text)
        script.write_text(text)
        solid = runpy.run_path(script)["part"]
        report = server.part(part(*steps, values=values)).report
        assert [solid.volume, report.volume_mm3] == pytest.approx([volume(**values)] * 2, rel=1e-6)
        assert len(solid.solids()) == report.solid_count
        moments = [each.center(bd.CenterOf.MASS) * each.volume for each in solid.solids()]
        centroid = sum(moments, bd.Vector()) / solid.volume
        assert list(centroid) == pytest.approx(xyz(report.centroid_mm), abs=1e-4)


def test_bodies_keep_their_names_in_the_scripts_step_file(server, tmp_path):
    hostile = 'import "os"\nraise'
    wanted = part(
        block(1, 2, 3),
        step("combine", body="part", tool="main", keep=True),
        step("move", body="part", x=1),
        block(2, 2, 2, body=hostile, z=9),
        step("pattern", body=hostile, count=2, spacing=5),
    )
    script = saved(server.part(wanted, formats=SCRIPT).files[0], tmp_path)
    runpy.run_path(script, run_name="__main__")
    step_file = script.with_suffix(".step")
    names = re.findall(r"PRODUCT\('([^']*)'", step_file.read_text())
    assert {"steps", "main", "part", 'import "os" raise'} <= set(names)
    assert [body.volume for body in bd.import_step(step_file).children] == pytest.approx([6, 6, 16])


def test_extras_change_part(server, tmp_path):
    wanted = part(PLATE) | {"extras": "part -= Box(2 * b, 2, 2)"}
    script = saved(server.part(wanted, formats=SCRIPT).files[0], tmp_path)
    assert f": {plate(40, 10) - 10}.000 mm3" in output_of(sys.executable, script)


def test_the_journal_follows_steps_that_nx_can_express(server, nx, played):  # noqa: F811
    wanted = part(
        *(PLATE, step("fillet", radius=2, edges="parallel_z"), BOSS),
        step("pattern", of="boss", count=3, spacing="b"),
        step(
            "extrude", body="tool", profile=sketch("circle", diameter="b", u="a", v=25), distance=4
        ),
        step("combine", tool="tool", op="cut"),
        BORE,
        step("pattern", of="bore", count=2, spacing="b"),
    )
    work = played(wanted)
    nx.edit(work, {"a_value": 44, "b_value": 12})
    assert_same(nx.measure(work), server.part(wanted, overrides={"a": 44, "b": 12}).report)


@pytest.mark.parametrize(
    ("case", "places"),
    [
        ("rotations in order", [0]),
        ("move", [1]),
        ("slanted cylinder", [0]),
        ("tilted plane", [0]),
        ("plane that looks down", [0]),
        ("oblique extrude", [0]),
        ("slanted revolve", [0]),
        ("slanted hole", [1]),
        ("shell of a rotated box", [0, 1]),
        ("mirror of a pattern", [3, 4]),
        ("a centred hole keeps its place", [3]),
        ("ring about a point", [2]),
        ("copies that intersect", [1]),
        ("mirror in a tilted plane", [1]),
        ("a tool that is kept", [1, 2]),
        ("a mirror that starts a body", [1]),
    ],
)
def test_the_journal_refuses_the_other_steps_by_name(server, case, places):
    violations = failure(server.part, part(*CASES[case][0]), formats=JOURNAL).rejection.violations
    assert sorted(each.parameter for each in violations) == [f"steps[{i}]" for i in places]
    assert all("the NX journal cannot express" in each.message for each in violations)


def test_the_journal_refuses_the_clevis_for_its_offsets_and_its_mirror(server):
    violations = failure(server.part, EXAMPLES["clevis"], formats=JOURNAL).rejection.violations
    assert [each.parameter for each in violations] == ["steps[3]", "steps[6]"]


def test_the_script_measures_a_mirrored_half_torus(server, tmp_path):
    """Its two flat ends lie in one slanted plane, where an integration may never settle."""
    ring = sketch("circle", plane="xz", radius=4, u=8)
    steps = (
        step("revolve", profile=ring, axis="z", angle_deg=180),
        step("mirror", plane={"normal": [2, 1, 2]}, offset=15),
    )
    script = saved(server.part(part(*steps), formats=SCRIPT).files[0], tmp_path)
    assert f"{disc(8) * 16 * math.pi:.3f} mm3" in output_of(sys.executable, script)
