"""The mechc program. Unless a test names an endpoint, no server has been started for it."""

import csv
import json
import re
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from xml.etree import ElementTree

import grpc
import pytest
import trimesh
from harness import ALL_PROFILES, api, run, stubs

REQUEST = {
    "section": {"family": "3x", "profile": "Three-Fin", "params": {"bundle_count": 2}},
    "length_mm": 250,
}


def response(result):
    assert (result.returncode, result.stderr) == (0, "")
    return json.loads(result.stdout)


def test_the_main_job(mechc, tmp_path):
    result = mechc("member", "three-fin", "bundle_count=2", "--length", 250, "-o", "beam.stl")
    assert (result.returncode, result.stderr) == (0, "")
    mesh = trimesh.load_mesh(tmp_path / "beam.stl")
    assert mesh.is_volume
    assert mesh.extents[2] == 250
    printed = float(re.search(r"shell volume +(\S+) mm3", result.stdout)[1])
    assert mesh.volume == pytest.approx(printed, rel=2e-4)
    assert [path.name for path in tmp_path.iterdir()] == ["beam.stl"]


def test_each_name_gets_the_format_that_its_ending_says(mechc, server, tmp_path):
    names = {
        "a.step": "FORMAT_STEP",
        "B.STP": "FORMAT_STEP",
        "a.3mf": "FORMAT_3MF",
        "a.dxf": "FORMAT_DXF",
        "drawing.svg": "FORMAT_SVG",
        "a.drawing.svg": "FORMAT_SVG_DRAWING",
        "lynx.py": "FORMAT_BUILD123D",
        "a_nx.py": "FORMAT_NX_JOURNAL",
        "a.nx.py": "FORMAT_NX_JOURNAL",
    }
    words = ["member", "y", "--length=1m", "--max-segment=9in", "-o", "v1.2.png"]
    result = mechc(*words, *(f"--output={name}" for name in names))
    assert (result.returncode, result.stderr) == (0, "")
    assert re.search(r"printed in +5 pieces of 200 mm", result.stdout)

    def files(format_):
        built = server.member("Y", length_mm=1000, max_segment_mm=228.6, formats=[format_])
        return [file.data for file in built.files]

    expected = {name: files(format_)[0] for name, format_ in names.items()}
    views = ["v1.2-front.png", "v1.2-side.png", "v1.2-top.png", "v1.2.png"]
    expected |= zip(views, files("FORMAT_PNG"), strict=True)
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == expected
    assert sorted(re.findall(r"Wrote (\S+)", result.stdout)) == sorted(expected)


def test_no_view_is_written_over_another(mechc, tmp_path):
    result = mechc("member", "y", "-o", "a.png", "-o", "a-top.png")
    assert (result.returncode, list(tmp_path.iterdir())) == (2, [])
    assert "two views would be written to a-top.png" in result.stderr


def test_a_section_as_a_table_and_as_json(mechc):
    assert re.search(r"area +134\.8957 mm2", mechc("section", "y").stdout)
    report = response(mechc("section", "y", "--json"))["report"]
    assert report["section_area_mm2"] == pytest.approx(134.8957, abs=1e-4)
    assert report["centroid_x_mm"] == 0
    assert list(report["extras"]) == sorted(report["extras"])


@pytest.mark.parametrize("profile", ALL_PROFILES)
def test_printed_parameters_can_be_typed_back(mechc, profile):
    table = mechc("section", profile).stdout
    printed = re.findall(r"(\w+) +(\S+) +default", table)
    again = response(mechc("section", profile, *map("=".join, printed), "--json"))
    assert again["defaulted"] == []
    area = float(re.search(r"area +(\S+)", table)[1])
    assert again["report"]["section_area_mm2"] == pytest.approx(area, abs=1e-4)


def test_a_field_may_be_typed_like_a_parameter(mechc):
    words = ["length_mm=1in", "Material=PETG", "strap=pet-1608", "family=3x"]
    built = response(mechc("member", "y", *words, "--json"))
    assert (built["member"]["length_mm"], built["member"]["material"]) == (25.4, "PETG")
    assert built["resolved"]["strap"] == "pet-1608"


def test_a_members_stiffness(mechc, server):
    member = server.member("T", shell_modulus_mpa=3200, strap_modulus_mpa=9000).member
    table = mechc("member", "t", "--shell-modulus=3.2GPa", "strap_modulus_mpa=9000 MPa").stdout
    for name, ei in [("bonded", member.bonded), ("sliding", member.sliding)]:
        printed = re.search(rf"{name} EI weak, strong +(\S+), (\S+) N m2", table).groups()
        expected = [ei.ei_weak_n_mm2, ei.ei_strong_n_mm2]
        assert [float(figure) * 1e6 for figure in printed] == pytest.approx(expected, rel=1e-4)
    assert "add --shell-modulus" in mechc("member", "t", "--density=2").stdout
    assert re.search(r"steel-5/8 .* 210000 MPa", mechc("profiles").stdout)


def test_profiles_and_help_come_from_the_catalogue(mechc):
    assert [p["name"] for p in response(mechc("profiles", "--json"))["profiles"]] == ALL_PROFILES
    for listing in (mechc("profiles"), mechc("member", "--help")):
        assert all(word in listing.stdout for word in [*ALL_PROFILES, "pet-1610", "PETG"])
    for page in (mechc("profiles", "three_fin"), mechc("section", "three-fin", "--help")):
        assert re.search(r"bore_mm +5 +3 to 200", page.stdout)
        assert "FIN_CORE_SIDE_MM" in page.stdout
    result = mechc("profiles", "sqare")
    assert (result.returncode, result.stdout) == (3, "")
    assert "did you mean Square?" in result.stderr


@pytest.mark.parametrize(
    ("typed", "mm"),
    [
        ("15.9", 15.9),
        ("16mm", 16),
        (" 16 MM ", 16),
        ("1.6cm", 16),
        ("0.02m", 20),
        ("0.3in", 7.62),
        ("5/8in", 15.875),
        ('3/4"', 19.05),
        ("1 1/4 in", 31.75),
        ("1-1/4in", 31.75),
    ],
)
def test_lengths_as_people_type_them(mechc, server, typed, mm):
    words = ["member", "y", f"strap_width_mm={typed}", "spread_deg=90deg", "--length", typed]
    built = response(mechc(*words, "--json", env={"MECHC_ENDPOINT": server.endpoint}))
    assert built["resolved"]["params"]["strap_width_mm"] == built["member"]["length_mm"] == mm


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ([], "name a command"),
        (["build"], "build"),
        (["section"], "name a profile"),
        (["section", "y", "t"], "give one profile"),
        (["section", "y", "wall_mm=1,5"], "must be a length"),
        (["section", "y", "wall_mm="], "must be a length"),
        (["section", "y", "wall_mm=1/0in"], "must be a length"),
        (["section", "y", "wall_mm=2deg"], "must be a length"),
        (["section", "y", "spread_deg=90mm"], "must be an angle"),
        (["section", "y", "bundle_count=2in"], "must be a number"),
        (["section", "y", "wall_mm=2", "WALL_MM=3"], "given twice"),
        (["section", "y", "--length", "3"], "--length"),
        (["section", "y", "--timeout", "0"], "--timeout"),
        (["member", "y", "-o", "beam.obj"], "one of .step, .stp, .stl"),
        (["member", "y", "--material", "pla", "--density", "1"], "excludes"),
        (["member", "y", "length_mm=3", "--length=4"], "length_mm is given twice"),
        (["section", "y", "material=PETG"], "material is for mechc member"),
        (["section", "y", "shell_modulus=3"], "shell_modulus is for mechc member"),
        (["member", "y", "--strap-modulus=3mm"], "must be a modulus"),
        (["member", "absent.json"], "cannot read absent.json: No such file"),
        (["member", "--request", "."], "Is a directory"),
    ],
)
def test_wrong_usage_exits_2(mechc, words, cause):
    result = mechc(*words)
    assert (result.returncode, result.stdout) == (2, "")
    assert cause in result.stderr


def test_a_rejection_prints_the_sentence_and_exits_3(mechc, tmp_path):
    sentence = "arm_mm is 15 but must be at least 18.5589 mm to hold a 15.875 mm strap\n"
    (tmp_path / "old.stl").write_text("old")
    result = mechc("member", "y", "arm_mm=15", "-o", "old.stl")
    assert (result.returncode, result.stdout, result.stderr) == (3, "", sentence)
    assert (tmp_path / "old.stl").read_text() == "old"

    result = mechc("section", "y", "arm=1in", "wall_mm=nan", "--json")
    assert result.returncode == 3
    violations = json.loads(result.stdout)["violations"]
    assert [v["reason"] for v in violations] == ["UNKNOWN_PARAMETER", "NOT_FINITE"]
    assert result.stderr.splitlines() == [v["message"] for v in violations]


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(REQUEST),
        "\ufeff" + json.dumps(REQUEST, indent=2).replace("\n", "\r\n") + "\r\n\r\n",
        json.dumps(REQUEST).replace("Three-Fin", " THREE FIN ").replace("length_mm", "lengthMm"),
        json.dumps(REQUEST).replace("250", '"250"').replace(": 2}", ": 2.0}"),
        json.dumps(REQUEST).replace('"profile"', '" Profile "').replace("length_mm", "LENGTH-MM"),
        json.dumps(REQUEST | {"material": None}).replace(": 2}", ': 2, "fillet_mm": null}'),
    ],
    ids=["clean", "windows", "spelling", "numbers", "keys", "null is left out"],
)
def test_a_request_from_a_file_or_standard_input(mechc, tmp_path, text):
    typed = response(mechc("member", "three-fin", "bundle_count=2", "--length=250", "--json"))
    (tmp_path / "Beam.JSON").write_bytes(text.encode())
    assert response(mechc("member", "Beam.JSON", "--json")) == typed
    assert response(mechc("member", "-", "--json", input=text)) == typed


def test_what_is_typed_overrides_the_file(mechc):
    words = ["member", "--request=-", "Bundle-Count=3", "--density=2", "--strap=pp-1308", "--json"]
    built = response(mechc(*words, input=json.dumps(REQUEST | {"material": "ABS"})))
    member = built["member"]
    assert (member["strap_count"], member["density_g_cm3"], member["length_mm"]) == (9, 2, 250)
    assert built["resolved"]["strap"] == "pp-1308"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b'{\n  "section": {"profile": "Y",}\n}', "line 2, column 29 has a trailing comma"),
        (b"", "not JSON"),
        ('{"section": {}}'.encode("utf-16"), "not JSON in UTF-8"),
        (b'{"length_mm": 1, "length_mm": 2}', 'sets "length_mm" twice'),
        (b'{"length_mm": 1, "lengthMm": 2}', 'twice, as "lengthMm" and "length_mm"'),
        (b'{"lenght_mm": 1}', 'no field "lenght_mm"; its fields are section, length_mm'),
        (b'{"length_mm": "inf"}', 'length_mm is "inf" but must be a number'),
        (b'{"length_mm": "long"}', 'length_mm is "long" but must be a number'),
        (b'{"section": {"params": {"arm_mm": true}}}', 'section.params["arm_mm"] is true'),
        (b'{"section": {"params": {"arm_mm": ""}}}', 'section.params["arm_mm"] is ""'),
        (b'{"section": {"params": [1]}}', "section.params is a list but must be an object"),
        (b'{"section": {"profile": 3}}', "section.profile is 3 but must be text"),
        (b'{"formats": [null]}', "formats[0] is null"),
        (b"[]", "the request is a list"),
        (b'{"length_mm": 1e999}', "1e999"),
        (b'{"formats": ["FORMAT_OBJ"]}', '"FORMAT_OBJ" but must be one of FORMAT_SVG, FORMAT_STL'),
        (b"[" * 100_000, "nested more than 32"),
        (b" " * (2**24 + 1), "larger than the limit"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_broken_request_is_named_with_its_cause(mechc, tmp_path, data, cause):
    (tmp_path / "bad.json").write_bytes(data)
    result = mechc("member", "bad.json")
    assert result.returncode == 2
    assert "bad.json" in result.stderr
    assert cause in result.stderr


def test_files_are_written_together_or_not_at_all(mechc, tmp_path):
    (tmp_path / "old.stl").write_text("old")
    result = mechc("member", "y", "-o", "old.stl", "-o", "absent/y.svg")
    assert result.returncode == 1
    assert "cannot write absent/y.svg" in result.stderr
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"old.stl": "old"}

    (tmp_path / "link.stl").symlink_to("old.stl")
    assert mechc("member", "-o", "link.stl", "y", "-o", "Y.SVG").returncode == 0
    assert trimesh.load_mesh(tmp_path / "old.stl").is_volume
    assert (tmp_path / "Y.SVG").read_text().startswith("<?xml")


@contextmanager
def relayed(server, edit):
    """An endpoint that gives the server's answers, once `edit(response, context)` has seen them."""

    def relay(name):
        def answer(_, request, context):
            for section in getattr(request, "sections", []):
                section.ClearField("strap")  # So that `edit` may rename one.
            response = getattr(server.stub, name)(request)
            edit(response, context)
            return response

        return answer

    def stream_member(servicer, streamed, context):
        response = servicer.BuildMember(streamed.request, context)
        yield api.StreamMemberResponse(chunk=response.SerializeToString())

    names = ["ListProfiles", "BuildSection", "BuildMember", "BatchBuildSections"]
    methods = {name: relay(name) for name in names} | {"StreamMember": stream_member}
    servicer = type("Relay", (stubs.GeometryServiceServicer,), methods)
    front = grpc.server(ThreadPoolExecutor(1))
    stubs.add_GeometryServiceServicer_to_server(servicer(), front)
    port = front.add_insecure_port("127.0.0.1:0")
    front.start()
    try:
        yield f"--endpoint=127.0.0.1:{port}"
    finally:
        front.stop(0).wait()


def as_an_older_release(response, _):
    for result in getattr(response, "results", []):
        result.ClearField("member")
    if hasattr(response, "analysis"):
        response.ClearField("analysis")
    if hasattr(response, "member"):
        for field in ("shell_modulus_mpa", "strap_modulus_mpa", "bonded", "sliding"):
            response.member.ClearField(field)


def test_an_older_server_is_not_taken_to_have_done_what_it_ignored(mechc, server, tmp_path):
    with relayed(server, as_an_older_release) as endpoint:
        for words in [
            ["section", "y", "--analyze"],
            ["member", "y", "--analyze"],
            ["member", "y", "--shell-modulus=900"],
            ["member", "y", "--strap-modulus=900"],
            ["sweep"],
        ]:
            result = mechc(endpoint, *words, "-o", "a.svg")
            assert (result.returncode, result.stdout, list(tmp_path.iterdir())) == (1, "", [])
            assert "the server is of a release that cannot" in result.stderr
        plain = mechc(endpoint, "member", "y")
    assert (plain.returncode, "Stiffness" in plain.stdout) == (0, False)


def test_each_batch_of_a_sweep_has_the_whole_timeout(mechc, server):
    calls, had_first_expired = [], []

    def use_up_the_first_timeout(_, context):
        calls.append(context)
        had_first_expired.append(calls[0].time_remaining() == 0)
        time.sleep(min(0.6, calls[0].time_remaining()))

    with relayed(server, use_up_the_first_timeout) as endpoint:
        assert mechc(endpoint, "sweep", "y", "arm_mm=20:40:0.002", "--timeout=5").returncode == 0
    assert had_first_expired[-1]


def test_text_stays_text_in_a_sweeps_files(mechc, server, tmp_path):
    text = '=1+1,"<b>&\n'

    def rename(response, _):
        for strap in getattr(response, "straps", []):
            strap.name = text
        for result in getattr(response, "results", []):
            for violation in result.rejection.violations:
                violation.message = text

    with relayed(server, rename) as endpoint:
        mechc(endpoint, "sweep", "y", "arm_mm=1,20", "-o", "a.csv", "-o", "a.svg")
    with (tmp_path / "a.csv").open(newline="") as file:
        rejected, _ = csv.DictReader(file)
    assert rejected["strap"] == rejected["message"] == "'" + text
    assert text in "".join(ElementTree.parse(tmp_path / "a.svg").getroot().itertext())


def test_health(mechc, server):
    result = mechc("health", "--endpoint", server.endpoint)
    assert (result.returncode, result.stdout) == (0, "SERVING\n")


@pytest.mark.parametrize("words", [["health"], ["section", "y"]])
def test_no_service_exits_4(mechc, words, dead_endpoint):
    result = mechc("--endpoint", dead_endpoint, *words, "--timeout=0.3")
    assert result.returncode == 4
    assert result.stderr.startswith(f"mechc: nothing answers at {dead_endpoint}")


def test_a_url_or_an_impossible_port_is_not_dialled(mechc, server):
    port = int(server.endpoint.rpartition(":")[2])
    for endpoint, advice in [
        (f"http://{server.endpoint}", "without http://"),
        (f"GRPC://{server.endpoint}", "without grpc://"),
        (f"127.0.0.1:{port + 65536}", "at most 65535"),
    ]:
        result = mechc("health", "--endpoint", endpoint)
        assert (result.returncode, advice in result.stderr) == (4, True), result.stderr


def test_installed_programs_run_outside_the_checkout_and_leave_nothing(programs, tmp_path):
    assert run("cmake", "--install", programs.parent, "--prefix", tmp_path / "usr").returncode == 0
    installed = tmp_path / "usr/bin"
    for program in ("mechc", "mechc-server", "mechc-worker"):
        assert str(programs.parent) not in run("ldd", installed / program).stdout
    (tmp_path / "link").symlink_to(installed / "mechc")
    # A deployment's variables are not for the private server.
    env = {"MECHC_LISTEN": "nonsense", "MECHC_LOG_LEVEL": "error"}
    words = ["member", "y", "-o", "y.stl", "-o", "y.step"]
    assert run("./link", *words, cwd=tmp_path, env=env).returncode == 0
    assert trimesh.load_mesh(tmp_path / "y.stl").is_volume
    assert run("./link", "part", "y.step", cwd=tmp_path, env=env).returncode == 0

    def program_of(process):
        try:
            return process.readlink()
        except OSError:
            return None

    assert set(installed.iterdir()).isdisjoint(map(program_of, Path("/proc").glob("*/exe")))
    assert {path.name for path in tmp_path.iterdir()} == {"link", "usr", "y.stl", "y.step"}

    (installed / "mechc-server").unlink()
    result = run(installed / "mechc", "profiles")
    assert result.returncode == 4
    assert "mechc-server: it is missing" in result.stderr
