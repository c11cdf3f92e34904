"""A part's build123d script builds what the service does, and a caller's text stays text."""

import builtins
import keyword
import random
import re
import runpy
import symtable
import sys
import zipfile
from collections import Counter

import build123d as bd
import pytest
import shapely
from harness import ALL_PROFILES, PART_FORMATS, ROOT, failure, output_of, run, saved
from intents import box, cube, entry, hole, intent
from lxml import etree
from manifold3d import CrossSection, JoinType
from part_cases import BOXES, VOLUMES, disc, prism, xyz
from PIL import Image
from shapes import polygon

SCRIPT = ["FORMAT_BUILD123D"]


def built_both_ways(server, part, folder):
    built = server.part(part, formats=SCRIPT)
    return built.report, runpy.run_path(saved(built.files[0], folder))["part"]


@pytest.mark.parametrize("name", VOLUMES)
def test_the_volume(server, name, tmp_path):
    entries, volume = VOLUMES[name]
    _, solid = built_both_ways(server, intent(*entries), tmp_path)
    assert solid.volume == pytest.approx(volume, rel=1e-6)


@pytest.mark.parametrize("entries", [entries for entries, _ in BOXES])
def test_where_it_lies(server, entries, tmp_path):
    report, solid = built_both_ways(server, intent(*entries), tmp_path)
    assert list(solid.center(bd.CenterOf.MASS)) == pytest.approx(xyz(report.centroid_mm), abs=1e-4)


@pytest.mark.parametrize("profile", ALL_PROFILES)
def test_a_grown_section_is_clippers_offset(server, profile, tmp_path):
    section = polygon(server.section(profile).outline, 1e-6)
    outer = CrossSection([shapely.get_coordinates(shapely.orient_polygons(section).exterior)])
    for grow, loops in ((-0.8, "all"), (0.2, "outer"), (3, "outer")):
        area = outer.offset(grow, JoinType.Round, quality=2048).area()
        area -= (outer.area() - section.area) * (loops == "all")
        part = intent(*prism("section", profile=profile, grow=grow, loops=loops))
        report, solid = built_both_ways(server, part, tmp_path)
        assert report.volume_mm3 == pytest.approx(10 * area, rel=2e-5)
        assert solid.volume == pytest.approx(report.volume_mm3, rel=1e-6)


HOSTILE = [
    *("chamfer", "import", "part", "bd", "drill_hole", "__file__", "9", "{0}", "@name@"),
    *(
        'a"b',
        "a'b\\",
        '"""',
        "a\nimport os; os._exit(7)",
        "a\rb\x00",
        "<&]]>",
        "../x",
        "Größe ⌀😀",
        "\uffff\u2028",
    ),
]


def decoded(step_string):
    def letter(match):
        return chr(int(match[1], 16))

    return re.sub(r"\\X[24]\\([0-9A-F]+)\\X0\\", letter, step_string)


@pytest.mark.parametrize("text", HOSTILE)
def test_any_text_may_be_a_name_or_an_id(server, text, tmp_path):
    part = intent(
        entry("rectangle", text, width=text, height=20),
        entry("extrude", text, profile=text, distance=10),
        hole(2, id=text + "!", target=text),
        entry("pattern", text + "?", text + "!", count=2, spacing=5),
        name=text,
        description=text,
    )
    part["parameters"] = [{"name": text, "value": 30, "description": text}]
    built = server.part(part, formats=PART_FORMATS)
    assert {face.made_by for face in built.report.faces} == {text, text + "!"}
    assert all(re.fullmatch(r"[a-z0-9][a-z0-9_-]*\.\w+", file.name) for file in built.files)
    _, step, package, _, script, _, *views = (saved(file, tmp_path) for file in built.files)
    assert all(Image.open(view).size[0] > 0 for view in views)

    label = re.sub("[\x00-\x1f\uffff]", " ", text).strip(" ")
    assert decoded(re.search(r"PRODUCT\('([^']*)'", step.read_text("ascii"))[1]) == label
    model = etree.fromstring(zipfile.ZipFile(package).read("3D/3dmodel.model"))
    assert model.find(".//{*}object").get("name") == label
    assert bd.import_step(step).volume == pytest.approx(built.report.volume_mm3)

    step.unlink()
    names = runpy.run_path(str(script), run_name="__main__")
    assert (names["PART_NAME"], names["PART_DESCRIPTION"]) == (text, text)
    assert bd.import_step(step).volume == pytest.approx(built.report.volume_mm3)


def test_no_parameter_hides_a_name_that_the_script_needs(server, tmp_path):
    entries = [
        *prism("section", profile="Diamond", grow=1, loops="outer"),
        hole(2, id="h", depth=3, countersink_diameter=3, x=4),
        entry("pattern", target="h", count=2, step_deg=180),
        entry("chamfer", distance=0.2, edges={"all": ["top", "straight", {"near": [20, 20, 10]}]}),
    ]
    script = server.part(intent(*entries), formats=SCRIPT).files[0].data.decode()
    words = {*re.findall(r"[A-Za-z_]\w*", script), *keyword.kwlist}
    names = sorted(words) + sorted(set(dir(builtins)) - words)
    for some in (names[first : first + 500] for first in range(0, len(names), 500)):
        report, solid = built_both_ways(
            server, intent(*entries, parameters=dict.fromkeys(some, 1)), tmp_path
        )
        assert solid.volume == pytest.approx(report.volume_mm3, rel=1e-6)


@pytest.mark.parametrize(
    ("part", "volume"),
    [
        (
            intent(
                cube("size", id="body"), parameters={"size": 10}, extras="body -= Box(size, 2, 2)"
            ),
            960,
        ),
        (intent(extras="with BuildPart() as p:\n    Box(1, 2, 3)\nbody = p.part\n"), 6),
    ],
)
def test_extras_end_the_script_and_only_its_user_runs_them(server, part, volume, tmp_path):
    built = server.part(part, formats=SCRIPT)
    assert not built.HasField("report")
    assert [(w.reason, w.parameter) for w in built.warnings] == [("EXTRAS_NOT_RUN", "extras")]
    assert built.files[0].data.decode().endswith(part["extras"])
    assert f": {volume}.000 mm3" in output_of(sys.executable, saved(built.files[0], tmp_path))
    assert failure(server.part, part, formats=[*SCRIPT, "FORMAT_STEP"]).reason == "EXTRAS_NOT_RUN"


def test_extras_that_fail_save_nothing(server, tmp_path):
    built = server.part(intent(box(1, 2, 3), extras="1 / 0"), formats=SCRIPT)
    assert run(sys.executable, saved(built.files[0], tmp_path)).returncode == 1
    assert not list(tmp_path.glob("*.step"))


@pytest.mark.parametrize("seed", range(12))
def test_depth_counts_from_the_tip_of_a_cone(server, seed, tmp_path):
    draw = random.Random(seed).uniform
    radius, height = draw(5, 9), draw(20, 40)
    tip = {"x": draw(-9, 9), "y": draw(-9, 9)}
    part = intent(
        entry("polygon", "s", plane="xz", points=[[0, 0], [radius, 0], [0, height]]),
        entry("revolve", profile="s", axis="z", **tip),
        hole(1, depth=8, **tip),
    )
    taken = disc(1) * (8 - height / radius / 3)
    report, solid = built_both_ways(server, part, tmp_path)
    assert [report.volume_mm3, solid.volume] == pytest.approx(
        [disc(2 * radius) * height / 3 - taken] * 2
    )


def test_a_parameter_keeps_its_name_though_python_or_a_helper_has_it_too(server, tmp_path):
    names = ["drill_hole", "bd", "math", "max", "round", "locals", "dict", "Box"]
    part = intent(cube(10), hole(2), parameters=dict.fromkeys(names, 7))
    script = saved(server.part(part, formats=SCRIPT).files[0], tmp_path)
    variables = runpy.run_path(script, run_name="__main__")
    assert [variables[name] for name in names] == [7] * len(names)
    assert bd.import_step(script.with_suffix(".step")).volume == pytest.approx(1000 - 10 * disc(2))


@pytest.mark.parametrize(
    "patterns",
    [
        ["section/*.py", "profiles/*.py", "solid/*.py"],
        ["section/*.py", "profiles/*.py", "nx/member.py"],
        ["nx/*.py"],
    ],
)
def test_modules_that_may_share_a_script_define_no_name_twice(patterns):
    names = Counter()
    for path in (path for each in patterns for path in ROOT.glob(f"core/script/python/{each}")):
        symbols = symtable.symtable(path.read_text(), path.name, "exec").get_symbols()
        names.update(symbol.get_name() for symbol in symbols if symbol.is_assigned())
    assert set(names.values()) == {1}


def test_a_script_says_at_once_that_build123d_is_too_old(server, tmp_path, monkeypatch):
    monkeypatch.setattr(bd, "__version__", "0.9.1")
    for built in (server.part(intent(cube(1)), formats=SCRIPT), server.member("Y", formats=SCRIPT)):
        with pytest.raises(RuntimeError, match=r"needs build123d 0\.10 or later, .* is 0\.9\.1"):
            runpy.run_path(saved(built.files[0], tmp_path), run_name="__main__")
    assert list(tmp_path.glob("*.step")) == []
