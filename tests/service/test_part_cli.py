"""mechc part and mechc schema."""

import json
from math import pi

import pytest
from intents import EXAMPLES, box, cube, entry, hole, intent, on, perforated_plate, steps

PLATE = intent(box("size", 10, "thick"), parameters={"size": 50, "thick": (1, "in")}, name="plate")


@pytest.fixture
def part(mechc, server, tmp_path):
    def build(content, *words):
        data = content if isinstance(content, bytes) else json.dumps(content).encode()
        (tmp_path / "intent.json").write_bytes(data)
        return mechc("--endpoint", server.endpoint, "part", "intent.json", *words)

    return build


def volume(done):
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)["report"]["volume_mm3"]


def test_it_writes_every_format_with_no_server_started(mechc, tmp_path):
    (tmp_path / "intent.json").write_text(json.dumps(PLATE))
    names = ["a.step", "a.stl", "a.3mf", "a.png", "a.py", "a_nx.py"]
    done = mechc("part", "intent.json", "--set", "size=60", *(f"-o{name}" for name in names))
    assert (done.returncode, done.stderr) == (0, "")
    assert "60 x 10 x 25.4 mm" in done.stdout
    views = ["a-front.png", "a-side.png", "a-top.png"]
    assert sorted(path.name for path in tmp_path.iterdir()) == sorted(
        [*names, *views, "intent.json"]
    )


@pytest.mark.parametrize(
    ("setting", "size"),
    [
        ("size=60", 60 * 25.4),
        ("SIZE = 2in", 50.8 * 25.4),
        ("thick=1/2", 50 * 12.7),
        ("thick=5mm", 250),
    ],
)
@pytest.mark.parametrize("flag", [["--set"], []])
def test_a_setting_is_in_the_parameters_unit_unless_one_is_typed(part, flag, setting, size):
    assert volume(part(PLATE, "--json", *flag, setting)) == pytest.approx(10 * size)


def test_the_file_may_come_after_a_parameter_and_have_any_name(mechc, server, tmp_path):
    env = {"MECHC_ENDPOINT": server.endpoint}
    for name in ("size=9.json", "size=9", "plate"):
        (tmp_path / name).write_text(json.dumps(PLATE))
    for words, size in ((["size=9.json"], 50), (["size=9"], 50), (["size=9", "plate"], 9)):
        assert volume(mechc("part", "--json", *words, env=env)) == pytest.approx(size * 254)
    assert "name an Intent's JSON file" in mechc("part", "size=8", env=env).stderr


INCHES = intent(box("w", "half", 1), parameters={"w": ("2 in", ""), "half": ("w / 2", "")})


@pytest.mark.parametrize(
    ("settings", "area"),
    [(["w=3in"], 76.2 * 38.1), (["W=3\xa0mm"], 4.5), (["w=1ft", "half=2cm"], 304.8 * 20)],
)
def test_a_typed_unit_serves_a_parameter_that_declares_none(part, settings, area):
    done = part(INCHES, "--json", *(f"--set={each}" for each in settings))
    assert volume(done) == pytest.approx(area)


def test_a_bare_setting_of_a_value_in_inches_is_ambiguous(part):
    done = part(INCHES, "--set=w=3", "--set=half=1in")
    assert (done.returncode, len(done.stderr.splitlines())) == (3, 1)
    assert '"3 in" or "3 mm"' in done.stderr
    bare_sum = part(INCHES | {"features": [cube("w + 1")]}, "--set=w=3in")
    assert '"w + 1 in" or "w + 1 mm"' in bare_sum.stderr


@pytest.mark.parametrize(
    ("corner", "warnings"), [("[40, 12,5]", 1), ("[40,12,5]", 0), ("[40, 12, 5]", 0)]
)
def test_a_list_that_may_hold_a_decimal_comma(part, corner, warnings):
    sketch = entry("polygon", "s", points="?")
    text = json.dumps(intent(sketch, entry("extrude", profile="s", distance=1), name='"[1, 2,5]'))
    done = part(text.replace('"?"', f"[[0,0],[40,0],\n{corner},[0, 20]]").encode())
    assert (done.returncode, len(done.stderr.splitlines())) == (0, warnings)
    words = "line 2, column 8 may have a decimal comma; 12,5 was read as the two numbers 12 and 5"
    assert done.stderr.count(words) == warnings


def test_the_file_may_be_a_whole_request(part):
    request = {"intent": PLATE, "overrides": {"size": 1, "thick": 2}}
    assert volume(part(request, "--json", "--set=size=3")) == pytest.approx(3 * 10 * 50.8)


@pytest.mark.parametrize(
    ("words", "code", "message"),
    [
        (["--set", "size"], 2, "takes NAME=VALUE"),
        (["--set", "size=5deg"], 2, "must be a length"),
        (["--set", "size=1", "--set", "Size=2"], 2, "given twice"),
        (["--set", "sise=1"], 3, 'the nearest is "size"'),
        (
            ["--set", "size=0", "-o", "a.step"],
            3,
            "features[0].params.length is 0 but must be at least",
        ),
        (["size=5deg"], 2, "must be a length"),
        (["size=1,5"], 2, "decimal comma"),
        (["size=1", "--set", "size=2"], 2, "given twice"),
        (["sise=1"], 3, 'the nearest is "size"'),
        (["60"], 2, "parameters as NAME=VALUE"),
        (["material=PLA", "--density=2"], 2, "a material excludes a density"),
        (["--view=back"], 2, "such as -o part.png"),
        (["--view=xz=far", "-oa.png"], 2, "must be a length"),
        (["--view={section}", "-oa.png"], 2, "--view is not JSON"),
        (["--view=top", "--view=botom", "-oa.png"], 3, "did you mean bottom?"),
        (["--view=xz=1in", "-oa.png"], 3, "views[0].offset is 25.4 but must be at most 4.999 mm"),
        (["-o", "a.dxf"], 3, "which a part cannot be written as"),
    ],
)
def test_faults_have_their_exit_codes_and_write_nothing(part, words, code, message, tmp_path):
    done = part(PLATE, *words)
    assert (done.returncode, done.stdout) == (code, "")
    assert message in done.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["intent.json"]


def test_a_byte_order_mark_and_crlf_change_nothing(part):
    text = json.dumps(PLATE, indent=2)
    saved = part(b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode() + b"\r\n\r\n")
    assert (saved.returncode, saved.stdout) == (0, part(PLATE).stdout)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b'{"features": [\r\n  {"kind": "box",}\r\n]}', "line 2, column 17"),
        (b'{"features": [{"kind": "box", "op": "cut"}]}', 'features[0] has no field "op"'),
        (b'{"steps": [{"kind": "hole", "target": "a"}]}', 'steps[0] has no field "target"'),
        (b'{"features": [{"params": []}]}', "features[0].params is a list but must be an object"),
        (b'{"features": [{"params": {"x": 1, "x": 2}}]}', 'sets "x" twice'),
        *(("{}".encode(code), "UTF-16") for code in ("utf-16", "utf-16-le", "utf-16-be")),
        (b"[]", "must be an object"),
        (b'{"schema_version": 1.5}', "schema_version is 1.5 but must be a whole number"),
        (b'{"schema_version": 2147483648}', "is 2147483648 but must be a whole number"),
    ],
)
def test_broken_json_is_reported_with_its_place(part, data, message):
    done = part(data)
    assert done.returncode == 2
    assert message in done.stderr


def test_warnings_go_to_stderr(part):
    done = part(intent(cube(1), cube(1, x=5)))
    assert (done.returncode, done.stderr) == (
        0,
        "Warning: features give 2 separate solids, and not one\n",
    )


def test_the_bodies_are_printed_if_there_are_several(part):
    done = part(
        steps(cube("size"), *on("lid\x1b[31m", cube(3, z=9)), parameters={"size": 1}),
        "--set=size=2",
    )
    assert (done.returncode, done.stderr) == (0, "")
    lines = done.stdout.splitlines()
    for name, volume_mm3 in (("main", "8"), ("lid", "27")):
        assert any(name in line and volume_mm3 in line.split() for line in lines)
    assert "\x1b" not in done.stdout
    assert "main" not in part(steps(cube(2))).stdout


def test_each_view_is_saved_beside_the_picture(part, server, tmp_path):
    views = {
        "left": ("-x", "-x"),
        "top-2": ("Top", "top"),
        "direction": ("-1,1,1/2", [-1, 1, 0.5]),
        "section-xy": ("xy", {"section": "xy"}),
        "section-yz": ("yz=1/2in:left", {"section": "yz", "offset": 12.7, "from": "left"}),
        "section-xz": ("xz:1,1,1", {"section": "xz", "from": [1, 1, 1]}),
        "section": ('{"section": {"normal": [1, 0, 1]}}', {"section": {"normal": [1, 0, 1]}}),
    }
    done = part(PLATE, "-oa.png", *(w for typed, _ in views.values() for w in ("--view", typed)))
    assert (done.returncode, done.stderr) == (0, "")
    wanted = server.part(PLATE, views=[view for _, view in views.values()]).files
    for name, file in zip(views, wanted, strict=True):
        assert (tmp_path / f"a-{name}.png").read_bytes() == file.data
    assert len(list(tmp_path.glob("*.png"))) == 4 + len(views)


def test_a_view_does_not_replace_a_file_of_the_users(part, tmp_path):
    (tmp_path / "a-back.png").write_text("mine")
    done = part(PLATE, "-oa.png", "--view=back")
    assert (done.returncode, (tmp_path / "a-back.png").read_text()) == (1, "mine")
    assert not (tmp_path / "a.png").exists()


def table(done, heading):
    """Returns the rows under a heading, with single spaces."""
    assert done.returncode == 0, done.stderr
    (found,) = (each for each in done.stdout.split("\n\n") if each.startswith(heading + "\n"))
    return [" ".join(row.split()) for row in found.splitlines()[1:]]


def test_it_prints_the_mass_the_steps_and_the_holes(part):
    block = steps(
        box(40, 30, 10.1, id="block"),
        hole(6, id="bore", x=10, y=0),
        hole(4, depth=7.3, face="-x", y=5, z=0),
        entry("move", x=0.1),
        density_g_cm3=7.85,
    )
    done = part(block)
    bore, blind = pi * 3**2 * 10.1, pi * 2**2 * 7.3
    assert f"mass {(12120 - bore - blind) * 7.85e-3:.6g} g, at 7.85 g/cm3" in table(done, "Part")
    assert table(done, "Steps") == [
        'steps[0] "block" +12120 mm3',
        f'steps[1] "bore" -{bore:.6g} mm3',
        f"steps[2] -{blind:.6g} mm3",
        "steps[3] no change of volume",
    ]
    assert table(done, "Holes") == [
        '"bore" diameter 6 mm through, 10.1 mm deep from 10.1, 0, 5.05 mm along -z',
        "steps[2] diameter 4 mm blind, 7.3 mm deep from -19.9, 5, 0 mm along +x",
    ]


def test_a_long_run_of_like_holes_is_counted(part):
    rows = table(part(perforated_plate(5)), "Holes")
    assert (len(rows), rows[-1].endswith("and 17 more")) == (9, True)


@pytest.mark.parametrize(
    ("words", "mass"),
    [
        ([], "2 g, at 2 g/cm3"),
        (["material=pla"], "1.24 g, in PLA at 1.24 g/cm3"),
        (["--material", "PLA"], "1.24 g, in PLA at 1.24 g/cm3"),
        (["density=3"], "3 g, at 3 g/cm3"),
    ],
)
def test_a_typed_material_replaces_the_intents(part, words, mass):
    assert f"mass {mass}" in table(part(steps(cube(10), density_g_cm3=2), *words), "Part")


def test_a_parameter_may_be_called_density(part):
    built = part(steps(cube("density"), parameters={"density": 1}), "--json", "density=3")
    assert volume(built) == pytest.approx(27)


def test_a_missed_expectation_is_a_rejection_unless_a_parameter_is_typed(part):
    wrong = PLATE | {"expect": {"size_mm": [60, 10, 25.4]}}
    done = part(wrong, "--json")
    assert (done.returncode, "EXPECTATION_NOT_MET" in done.stdout) == (3, True)
    assert volume(part(wrong, "--json", "size=70")) == pytest.approx(70 * 254)


def test_the_schema_takes_good_intents(mechc, validator):
    assert json.loads(mechc("schema").stdout) == validator.schema
    for good in EXAMPLES.values():
        validator.validate(good)


@pytest.mark.parametrize(
    "entries",
    [
        [entry("cube", size=1)],
        [cube(0)],
        [cube(1, colour="red")],
        [entry("box", length=1, width=1)],
        [entry("sphere", radius=1, diameter=2)],
        [cube(9), hole(1, axis="up")],
        [cube(9), entry("pattern", count=2.5, spacing=1)],
        [cube(9), entry("fillet", radius=1, edges={"all": [{"near": [1]}]})],
    ],
)
def test_the_schema_refuses_what_the_service_does(part, validator, entries):
    assert not validator.is_valid(intent(*entries))
    assert part(intent(*entries)).returncode == 3


@pytest.mark.parametrize(
    ("setting", "words"), [("a=1in", "must be an angle"), ("w=70deg", "must be a length")]
)
def test_a_typed_unit_must_suit_a_parameter_that_declares_none(mechc, tmp_path, setting, words):
    sizes = {"length": "w", "width": 1, "height": 1, "rotate": {"axis": "z", "angle_deg": "a"}}
    part = {
        "parameters": [{"name": "a", "value": 5}, {"name": "w", "value": 5}],
        "steps": [{"kind": "box", "params": sizes}],
    }
    (tmp_path / "p.json").write_text(json.dumps(part))
    assert words in mechc("part", "p.json", setting).stderr
    assert "25.4 x 1 x 1" in mechc("part", "p.json", "a=0deg", "w=1in").stdout
