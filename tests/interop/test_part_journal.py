"""A part's journal, played against the stand-in in nx/. None of this has seen NX itself."""

import importlib
from pathlib import Path

import pytest
from harness import failure, saved
from intents import EXAMPLES, box, cylinder, entry, hole, intent

JOURNAL = ["FORMAT_NX_JOURNAL"]


def part(*entries):
    return intent(*entries, parameters={"a": 40, "b": 10})


def plate(*modifiers):
    return part(box("a", "a * 3 / 4", "b", id="body", centered=False, x="-b"), *modifiers)


def prism(kind, *modifiers, **params):
    sketch = entry(kind, "s", plane="xz", offset="b / 2", **params)
    body = entry("extrude", "body", profile="s", distance="a / 4", direction="-y", z="b")
    return part(sketch, body, *modifiers)


def angle(*modifiers):
    points = [[0, 0], ["a", 0], ["a", "b"], ["b", "b"], ["b", "a"], [0, "a"]]
    return prism("polygon", *modifiers, points=points)


def loft(sketches, *modifiers, **params):
    ids = [sketch["id"] for sketch in sketches]
    return part(*sketches, entry("loft", "body", sections=ids, x="b", **params), *modifiers)


# All of each follows a and b.
DRIVEN = {
    "primitives": part(
        box("a", "a - b", "b", id="base", y="-(b - 1)"),
        entry("cylinder", "post", radius="b / 2", height="a", axis="-y", centered=False, z=3),
        entry("sphere", "dent", diameter="b", x="a / 4", y=-9, z="b / 2", op="cut"),
        cylinder("a * 1.5", "a", id="trim", op="intersect"),
    ),
    "rectangle": prism("rectangle", width="a", height="2 * b", corner_radius="b / 3", u="b"),
    "circle": prism("circle", diameter="a", v="-b"),
    "slot": prism("slot", length="a", width="b", angle_deg="12 * a / b", u=2),
    "hexagon": prism("regular_polygon", sides=6, across_flats="a", v="b"),
    "clockwise polygon": prism(
        "polygon",
        points=[[0, 0], [0, "a", "b / 4"], ["b", "b", 3], ["a", 2], ["a", 0], [9, 0], [9, 0]],
    ),
    "section": prism("section", profile="Y", u="a", v=3),
    "revolve": part(
        entry("rectangle", "s", plane="yz", width="b", height="a", u="a", v=4),
        entry("revolve", "body", profile="s", axis="-z", angle_deg="30 * a / b", x="b"),
    ),
    "cones": loft(
        [
            entry("circle", "s", radius="b"),
            entry("circle", "t", radius=4, offset="a", u=3),
            entry("circle", "u", radius="b", offset="a + b"),
        ],
        ruled=True,
    ),
    "twisted loft": loft(
        [
            entry("rectangle", "s", width="a", height=30),
            entry("polygon", "t", points=[[-9, -6], [-6, 9], ["b", 7], [7, -9]], offset="-a"),
        ]
    ),
    "blind hole": plate(hole("b / 3", id="h", depth="b / 2", face="-y")),
    "hole from within": plate(hole(3, id="h", depth="b", face="+x", start="a / 2")),
    "counterbore beside a boss": part(
        box("a", "a", "b", id="body"),
        cylinder(8, "b", id="boss", z="b", x=6),
        hole(3, id="h", counterbore_diameter=7, counterbore_depth="b / 5"),
    ),
    "countersinks": plate(
        hole(3, id="h", x=-3, countersink_diameter=6, countersink_angle_deg="22 * a / b"),
        entry("pattern", "row", "h", count="a / 10", spacing=7),
    ),
    "grid of holes": plate(
        hole(3, id="h", depth="b / 2", x=0, y="a / 2"),
        entry("pattern", "row", "h", count=3, spacing="b"),
        entry("pattern", "grid", "row", count=2, spacing="-a / 4", axis="y"),
    ),
    "grid with a driven count": plate(
        hole(3, id="h", x=-5, y=5),
        entry("pattern", "row", "h", count="a / 10", spacing=7),
        entry("pattern", "grid", "row", count="a / 10 - 2", spacing=9, axis="y"),
    ),
    "radial holes": part(
        cylinder("a", "b", id="body"),
        hole(3, id="h", face="+x", y="a / 3", start=0),
        entry("pattern", "ring", "h", count=3, step_deg="-20 * a / b"),
    ),
    "fins joined later": part(
        box(2, "a", "b", id="fin", z="b / 2"),
        box("2 * a", "a", 2, id="base"),
        entry("pattern", "fins", "fin", count="a / 10", spacing=6),
    ),
    "hole through separate bodies": plate(
        entry("pattern", "stack", "body", count=2, spacing="2 * b", axis="z"), hole("b", id="h")
    ),
    "fillet and chamfer": plate(
        entry("fillet", "f", radius="b / 2", edges="parallel_z"),
        entry("chamfer", "c", distance="b / 8", edges="top"),
    ),
    "concave or near": angle(
        entry("fillet", "f", radius="b / 4", edges=["concave", {"near": ["a", 0, "b"]}])
    ),
    "convex and parallel": angle(
        entry("chamfer", "c", distance="b / 4", edges={"all": ["convex", "parallel_y"]})
    ),
    "a tie settled": plate(
        entry("fillet", "f", radius=2, edges={"all": [{"near": ["-b", 0, 0]}, "parallel_z"]})
    ),
    "rims": plate(hole(6, id="h"), entry("chamfer", "c", distance="b / 20", edges="circular")),
    "all but rims": plate(hole(6, id="h"), entry("fillet", "f", radius=1, edges="straight")),
    "hole in a shell's floor": plate(
        entry("shell", "s", thickness="b / 4", open_face="top"), hole(3, id="h", depth="b / 8")
    ),
    "sealed shell": plate(entry("shell", "s", thickness="b / 4", open_face="none")),
}

# By what the journal must say.
PARTLY_DRIVEN = {
    "s: its shape": prism("section", profile="T", wall_mm="b / 4"),
    "s: the number of sides": prism("regular_polygon", sides="b / 2", radius="a"),
    "s: its corners stay sharp": prism("rectangle", width="a", height=9, corner_radius="b - 10"),
    "h: where its depths": part(entry("sphere", radius="a"), hole(3, id="h", depth=9, x=12)),
    "h: its x": prism("slot", hole(3, id="h", face="+y", z=9), length="a", width=9, angle_deg=20),
    "h: the places and number of its copies": angle(
        hole(3, id="h", depth=4, x=5), entry("pattern", "row", "h", count=3, spacing="b")
    ),
    "row: its count": plate(
        hole(3, id="h", x=-5, y=5),
        entry("pattern", "row", "h", count="a / 10", spacing=7),
        entry("pattern", "grid", "row", count=2, step_deg=30),
    ),
}

SQUARE = entry("rectangle", "s", width="a", height="a")
RINGS = [entry("circle", f"s{n}", radius=5 + n % 2, offset=20 * n) for n in range(3)]
REFUSED = {
    "smooth": (loft(RINGS), "features[0]"),
    "pair off": (loft([SQUARE, RINGS[1]]), "features[0]"),
    "not parallel": (
        loft([RINGS[0], entry("circle", "t", radius=5, plane="yz", offset=40, v=40)]),
        "features[0]",
    ),
    "no copy": (plate(entry("pattern", "p", "body", count=1, spacing=5)), "modifiers[0]"),
    "more than once": (
        part(
            cylinder("a", "b"),
            hole(3, id="h", x=9),
            entry("pattern", "p", "h", count=4, step_deg=137),
        ),
        "modifiers[1]",
    ),
}


@pytest.fixture(scope="module")
def nx():
    """In this process, so that build123d is imported once."""
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(Path(__file__).parent / "nx")
        yield importlib.import_module("play")


@pytest.fixture
def played(server, nx, tmp_path):
    """Checks that an Intent's journal makes the service's solid, and returns the work part."""

    def play(wanted):
        built = server.part(wanted, formats=JOURNAL)
        work = nx.play(saved(built.files[0], tmp_path))
        assert_same(nx.measure(work), built.report)
        return work

    return play


def assert_same(solid, report):
    assert solid["count"] == report.solid_count
    assert solid["volume"] == pytest.approx(report.volume_mm3, rel=1e-6)
    for name in ("min", "max", "centroid"):
        point = getattr(report, f"{name}_mm")
        assert solid[name] == pytest.approx([point.x, point.y, point.z], abs=1e-3)


def assert_each_step_has_a_feature(wanted, made):
    """A grid's two patterns may share one."""
    names = {name for feature in made["features"] for name in feature["name"].split("_by_")}
    steps = wanted["features"] + wanted.get("modifiers", [])
    assert {step["id"].replace("-", "_") for step in steps if "id" in step} <= names


@pytest.mark.parametrize("case", DRIVEN)
def test_the_solid_follows_the_expressions(server, nx, played, case):
    work = played(DRIVEN[case])
    made = nx.describe(work)
    assert made["listing"] == []
    assert_each_step_has_a_feature(DRIVEN[case], made)

    nx.edit(work, {"a_mm": 50, "b_mm": 11})
    assert_same(nx.measure(work), server.part(DRIVEN[case], overrides={"a": 50, "b": 11}).report)


@pytest.mark.parametrize("words", PARTLY_DRIVEN)
def test_it_lists_what_does_not_follow(nx, played, words):
    _, note = nx.describe(played(PARTLY_DRIVEN[words]))["listing"]
    assert note.startswith(words)


def test_a_parameter_that_only_shapes_a_section_is_no_expression(nx, played):
    wanted = prism("section", profile="T", wall_mm="wall", grow="b / 100")
    wanted["parameters"] += [
        {"name": "layer", "value": 0.5},
        {"name": "wall", "value": "3 * layer"},
    ]
    assert set(nx.describe(played(wanted))["expressions"]) == {"a_mm", "b_mm"}


@pytest.mark.parametrize("name", [name for name in EXAMPLES if "features" in EXAMPLES[name]])
def test_the_examples_have_a_feature_for_each_step(nx, played, name):
    assert_each_step_has_a_feature(EXAMPLES[name], nx.describe(played(EXAMPLES[name])))


@pytest.mark.parametrize("why", REFUSED)
def test_it_refuses_a_step_by_name(server, why):
    wanted, path = REFUSED[why]
    (violation,) = failure(server.part, wanted, formats=JOURNAL).rejection.violations
    assert violation.parameter == path
    assert why in violation.message
    assert server.part(wanted, formats=["FORMAT_STEP"]).files


def test_names_stay_text(nx, played):
    names = [
        "chamfer",
        "import",
        'a"b',
        "x\nraise SystemExit(3)",
        "größe",
        "尺寸",
        "p1",
        "mm",
        "é_mm",
    ]
    wanted = intent(*(box(name, 1, 1, id=name, y=2 * n) for n, name in enumerate(names)))
    wanted["name"] = '"""\nraise SystemExit(3)'
    wanted["parameters"] = [
        {"name": name, "value": 1 + n, "unit": "cm", "description": name}
        for n, name in enumerate(names)
    ]
    made = nx.describe(played(wanted))
    expressions = made["expressions"].values()
    assert [each["value"] for each in expressions] == [10 + 10 * n for n in range(len(names))]
    assert [each["comment"] for each in expressions] == [n.replace("\n", " ") for n in names]
    assert all(name.endswith("_mm") or "_mm_" in name for name in made["expressions"])
    blocks = {feature["name"] for feature in made["features"] if feature["type"] == "block"}
    assert len(blocks) == len(names)


@pytest.mark.parametrize(
    ("right", "wrong", "complaint"),
    [
        ("import NXOpen.UF\n", "", "no attribute 'UF'"),
        ("DeleteBody.Null", "Feature.Null", "feature_to_edit"),
        ('if how == "overlaps"', "", "outside target body"),
        ("builder.Tolerance = TOLERANCE", "pass", "Tolerance was never set"),
        ("builder.CopyTools = keep", "builder.CopyTools = False", "the body is gone"),
    ],
)
def test_the_stand_in_is_strict(server, nx, right, wrong, complaint, tmp_path):
    row = entry("pattern", "row", "body", count=2, spacing=60)
    built = server.part(plate(row, hole(3, axis="x"), hole(3, x=0)), formats=JOURNAL)
    path = saved(built.files[0], tmp_path)
    path.write_text(path.read_text().replace(right, wrong))
    with pytest.raises(Exception, match=complaint):
        nx.play(path)
