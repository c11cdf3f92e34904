"""STEP, and the build123d script."""

import re
import runpy
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle

import arris
import grpc
import pytest
from build123d import GeomType, import_step
from harness import ALL_PROFILES, api, output_of, saved, stubs
from shapes import polygon


def check_against_the_report(shape, built):
    assert (len(shape.solids()), shape.is_valid) == (1, True)
    length = built.member.segment_length_mm
    assert shape.volume == pytest.approx(built.member.segment_volume_mm3, rel=1e-6)
    assert shape.volume == pytest.approx(built.report.section_area_mm2 * length, rel=1e-6)
    box = shape.bounding_box()
    expected = (built.report.envelope_x_mm, built.report.envelope_y_mm, length, 0)
    assert (*box.size, box.min.Z) == pytest.approx(expected, abs=2e-4)


def check_against_the_outline(shape, outline):
    """Its corners are the outline's, so it is not mirrored or turned."""
    corners = sorted((round(v.X, 5), round(v.Y, 5)) for v in shape.vertices() if abs(v.Z) < 1e-6)
    loops = (zip(loop.x_mm, loop.y_mm, strict=True) for loop in outline.loops)
    assert corners == sorted((round(x, 5), round(y, 5)) for loop in loops for x, y in loop)
    bulges = [bulge for loop in outline.loops for bulge in loop.bulge]
    assert Counter(face.geom_type for face in shape.faces()) == {
        GeomType.PLANE: 2 + bulges.count(0),
        GeomType.CYLINDER: len(bulges) - bulges.count(0),
    }


def test_a_step_file_is_one_named_solid_of_planes_and_cylinders(server, profile, tmp_path):
    built = server.member(profile, length_mm=250, formats=["FORMAT_STEP"])
    (file,) = built.files
    shape = import_step(saved(file, tmp_path))
    check_against_the_outline(shape, server.section(profile).outline)
    assert shape.label == file.name.removesuffix(".step")
    assert b"SI_UNIT(.MILLI.,.METRE.)" in file.data
    radii = {round(edge.radius, 9) for edge in shape.edges().filter_by(GeomType.CIRCLE)}
    assert radii == {0.6, 1}


def test_step_and_script_have_the_reported_volume(server, profile, cases, slivers, tmp_path):
    for params, length in zip(cases + slivers, cycle([250, 100000, 0.1, 33.3])):
        formats = ["FORMAT_STEP", "FORMAT_BUILD123D"]
        built = server.member(profile, params, length_mm=length, formats=formats)
        step, script = (saved(file, tmp_path) for file in built.files)
        check_against_the_report(import_step(step), built)
        check_against_the_report(runpy.run_path(script)["part"], built)


def test_a_reader_on_another_kernel_needs_no_healing(server, profile, cases):
    for params in cases:
        built = server.member(profile, params, formats=["FORMAT_STEP"])
        model = arris.Model()
        (solid,) = model.read_step(built.files[0].data.decode(), heal=False).solids
        assert list(model.check(solid.body, "full").violations) == []
        volume = model.mass_properties(solid.body).volume
        assert volume == pytest.approx(built.member.volume_mm3, rel=1e-6)


def test_the_script_writes_its_step_file_beside_itself(server, profile, tmp_path, monkeypatch):
    built = server.member(profile, length_mm=1000, max_segment_mm=220, formats=["FORMAT_BUILD123D"])
    script = saved(built.files[0], tmp_path)
    monkeypatch.chdir("/")
    runpy.run_path(script, run_name="__main__")
    shape = import_step(script.with_suffix(".step"))
    check_against_the_report(shape, built)
    check_against_the_outline(shape, server.section(profile).outline)
    assert built.member.segment_length_mm == 200


def test_the_script_runs_by_itself_and_passes_the_linter(server, tmp_path):
    formats = ["FORMAT_BUILD123D", "FORMAT_NX_JOURNAL"]
    for name in ALL_PROFILES:
        script, _ = (saved(file, tmp_path) for file in server.member(name, formats=formats).files)
    assert "Wrote" in output_of(sys.executable, script)
    ruff = [sys.executable, "-m", "ruff"]
    style = ["--isolated", "--no-cache", "--line-length=100", "--target-version=py37", tmp_path]
    output_of(*ruff, "check", "--select=B,E,F,W", *style)
    output_of(*ruff, "format", "--diff", *style)


def edited(script, name, value):
    text, count = re.subn(rf"(?m)^{name} = [^#\n]*#", f"{name} = {value}  #", script.decode())
    assert count == 1
    names = {"__name__": "edited"}
    exec(text, names)
    return names["part"]


def test_an_edit_to_the_script_does_what_it_does_to_the_request(server, profile):
    original = server.member(profile, formats=["FORMAT_BUILD123D"])
    script = original.files[0].data
    for name, value in original.resolved.params.items():
        new = {"bundle_count": 3, "min_wall_mm": 1.5}.get(name, value * 1.1)
        check_against_the_report(edited(script, name, new), server.member(profile, {name: new}))
    halved = server.member(profile, max_segment_mm=50)
    check_against_the_report(edited(script, "max_segment_mm", 60), halved)
    check_against_the_report(edited(script, "length_mm", 50), halved)


def test_a_longer_member_in_the_script_still_fits_the_printer(server):
    built = server.member("Y", length_mm=1000, max_segment_mm=220, formats=["FORMAT_BUILD123D"])
    longer = server.member("Y", length_mm=1500, max_segment_mm=220)
    check_against_the_report(edited(built.files[0].data, "length_mm", 1500), longer)


def test_a_size_that_the_script_or_the_drawing_prints_can_be_typed_back(server, profile):
    built = server.member(profile, formats=["FORMAT_BUILD123D", "FORMAT_SVG_DRAWING"])
    script, drawing = (file.data for file in built.files)
    sizes = re.findall(r"(?m)^(\w+) = None .* None gave (.*)$", script.decode())
    assert sizes
    for name, value in sizes:
        assert edited(script, name, value).is_valid
        assert re.search(rf">{name}</text>\s*<text[^>]*>{value}<", drawing.decode())
    assert server.section(profile, {name: float(value) for name, value in sizes}).report


@pytest.mark.parametrize(
    ("profile", "name", "value", "words"),
    [
        ("Y", "arm_mm", 15, "at least 18.558"),
        ("Y", "fillet_mm", 99, "side between them"),
        ("Y", "fillet_mm", -1, "negative"),
        ("Y", "wall_mm", 0.5, "min_wall_mm"),
        ("Square", "corner_radius_mm", 11, "no valid solid"),
    ],
)
def test_the_script_refuses_what_cannot_be_built(server, profile, name, value, words):
    script = server.member(profile, formats=["FORMAT_BUILD123D"]).files[0].data
    with pytest.raises(ValueError, match=words):
        edited(script, name, value)


def test_sixteen_clients_at_once_each_get_their_own_solid(server, tmp_path):
    def build(number):
        section = {"profile": ALL_PROFILES[number % 10], "params": {"wall_mm": 1 + number / 10}}
        request = api.BuildMemberRequest(
            section=section, length_mm=100 + number, formats=["FORMAT_STEP"]
        )
        own_connection = [("grpc.use_local_subchannel_pool", 1)]
        with grpc.insecure_channel(server.endpoint, own_connection) as channel:
            return [stubs.GeometryServiceStub(channel).BuildMember(request) for _ in range(3)]

    with ThreadPoolExecutor(16) as clients:
        replies = list(clients.map(build, range(16)))
    for number, (built, *repeats) in enumerate(replies):
        assert [repeat.files for repeat in repeats] == [built.files] * 2
        truth = server.section(built.resolved.profile, {"wall_mm": 1 + number / 10})
        volume = polygon(truth.outline, 1e-7).area * (100 + number)
        assert import_step(saved(built.files[0], tmp_path)).volume == pytest.approx(
            volume, rel=1e-6
        )
