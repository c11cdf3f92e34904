"""STEP files that build123d writes are imported, edited, or rejected with the cause."""

import gzip
import io
import re
from base64 import b64encode
from math import pi

import build123d as bd
import numpy as np
import pytest
import trimesh
from harness import failure
from intents import box, cube, entry, hole, steps
from part_cases import xyz

IMPORT = entry("import", "model", file="a.step")


def step_of(shape):
    file = io.BytesIO()
    bd.export_step(shape, file)
    return file.getvalue()


BRACKET = step_of(bd.Box(60, 40, 10) + bd.Pos(-25, 0, 20) * bd.Box(10, 40, 30))
BRACKET_MM3 = 60 * 40 * 10 + 10 * 40 * 30


def inputs(data):
    return {"a.step": b64encode(data).decode()}


def imported(server, data, *entries, **fields):
    return server.part(steps(IMPORT, *entries), inputs=inputs(data), **fields)


def with_unit(data, unit):
    changed, count = re.subn(rb"SI_UNIT\(\.MILLI\.,\.METRE\.\)", unit, data)
    assert count
    return changed


def stack():
    """Returns three cubes of 10 that touch, two of which are one placed subassembly."""
    block = bd.Box(10, 10, 10).solid()
    pair = bd.Compound(children=[block.moved(bd.Pos(0, 0, z)) for z in (0, 10)])
    return bd.Compound(children=[pair.move(bd.Rot(0, 90, 0)), block.moved(bd.Pos(20, 0, 0))])


@pytest.mark.parametrize(("unit", "mm"), [(b"$", 1000), (b".CENTI.", 10), (b".MILLI.", 1)])
def test_a_files_unit_is_honoured(server, unit, mm):
    report = imported(server, with_unit(BRACKET, b"SI_UNIT(%s,.METRE.)" % unit)).report
    assert report.volume_mm3 == pytest.approx(BRACKET_MM3 * mm**3)
    assert xyz(report.max_mm) == pytest.approx([30 * mm, 20 * mm, 35 * mm])


SAVED_AS = {
    "a byte-order mark": lambda data: b"\xef\xbb\xbf" + data,
    "CRLF": lambda data: data.replace(b"\n", b"\r\n"),
    "no line ends": lambda data: data.replace(b"\n", b""),
    "blank lines and a comment": lambda data: b"\n /* saved */\n" + data + b"\n\n\x1a",
    "Latin-1 text": lambda data: data.replace(b"Open CASCADE", b"Gr\xf6\xdfe"),
}


@pytest.mark.parametrize("name", SAVED_AS)
def test_a_file_as_people_save_it(server, name):
    assert imported(server, SAVED_AS[name](BRACKET)).report.volume_mm3 == pytest.approx(BRACKET_MM3)


def test_an_assembly_is_placed_and_each_of_its_solids_is_drilled(server):
    report = imported(server, step_of(stack())).report
    assert (report.solid_count, report.volume_mm3) == (3, pytest.approx(3000))
    assert [xyz(report.min_mm), xyz(report.max_mm)] == [[-5, -5, -5], [25, 5, 5]]
    assert len({face.id for face in report.faces}) == 18

    report = imported(server, step_of(stack()), hole(4, axis="x")).report
    assert (report.solid_count, report.volume_mm3) == (3, pytest.approx(3000 - 4 * pi * 30))
    report = imported(server, step_of(stack()), box(4, 4, 4, x=5, z=6)).report
    assert (report.solid_count, report.volume_mm3) == (2, pytest.approx(3000 + 48))


def test_an_import_is_placed_and_cut_like_any_solid(server):
    cut = entry("import", file="a.step", op="cut", x=-10, z=20)
    report = server.part(steps(cube(40), cut), inputs=inputs(step_of(stack()))).report
    assert report.volume_mm3 == pytest.approx(40**3 - 1500)


def without_record(data, kind):
    return re.sub(rb"#\d+ = %s\(.*?;" % kind, b"", data, count=1, flags=re.S)


OTHER_FILE = b"""#9001 = DOCUMENT_TYPE('');
#9002 = DOCUMENT_FILE('arm.stp','',$,#9001,'',$);
#9003 = APPLIED_DOCUMENT_REFERENCE(#9002,'',(#5));
#9004 = IDENTIFICATION_ROLE('external document id and location',$);
#9005 = EXTERNAL_SOURCE(IDENTIFIER(''));
#9006 = APPLIED_EXTERNAL_IDENTIFICATION_ASSIGNMENT('arm.stp',#9004,#9005,(#9002));
"""
NO_UNIT = re.sub(rb"(GLOBAL_UNIT_ASSIGNED_CONTEXT\s*\(\s*\()#\d+,", rb"\1", BRACKET)

BAD_FILES = {
    "a part is in another file": (BRACKET.replace(b"DATA;", b"DATA;" + OTHER_FILE), "BAD_FILE"),
    "two files": (BRACKET * 2, "BAD_FILE"),
    "no unit": (NO_UNIT, "AMBIGUOUS"),
    "empty": (b"", "NOT_STEP"),
    "an STL": (b"solid a\nendsolid a\n", "NOT_STEP"),
    "compressed": (gzip.compress(BRACKET), "NOT_STEP"),
    "UTF-16": (BRACKET.decode().encode("utf-16"), "NOT_STEP"),
    "cut short": (BRACKET[: len(BRACKET) // 2], "FILE_CUT_SHORT"),
    "a face is missing": (without_record(BRACKET, b"ADVANCED_FACE"), "BAD_FILE"),
    "a point is missing": (without_record(BRACKET, b"VERTEX_POINT"), "BAD_FILE"),
    "its middle is missing": (BRACKET[:3000] + BRACKET[6000:], "BAD_FILE"),
    "an open shell": (re.sub(rb"(CLOSED_SHELL\('',\()#\d+,", rb"\1", BRACKET), "BAD_FILE"),
    "a surface": (step_of(bd.Rectangle(5, 5)), "NO_SOLID"),
    "a curve": (step_of(bd.Line((0, 0), (5, 5))), "NO_SOLID"),
}


@pytest.mark.parametrize("name", BAD_FILES)
def test_a_bad_file_is_rejected_with_the_cause(server, name):
    data, reason = BAD_FILES[name]
    error = failure(imported, server, data)
    assert (error.reason, error.fields) == (reason, ["intent.steps[0].params.file"])


def test_files_past_the_limit_are_rejected_before_any_is_read(without_workers):
    part = steps(*[entry("import", file="a.step")] * 6)
    error = failure(without_workers.part, part, inputs=inputs(b"x" * (3 << 20)))
    (violation,) = error.rejection.violations
    assert (violation.parameter, violation.limit) == ("steps[5].params.file", 16 << 20)


def test_the_server_reads_no_path(server, tmp_path):
    (tmp_path / "a.step").write_bytes(BRACKET)
    error = failure(server.part, steps(entry("import", file=str(tmp_path / "a.step"))))
    assert error.reason == "UNKNOWN_ID"


def test_nothing_that_is_sent_is_ignored_in_silence(server):
    mixed = step_of(bd.Compound([bd.Box(2, 2, 2), bd.Pos(9, 0, 0) * bd.Rectangle(5, 5)]))
    assert [each.reason for each in imported(server, mixed).warnings] == ["SURFACES_LEFT_OUT"]
    (warning,) = server.part(steps(cube(2)), inputs=inputs(BRACKET)).warnings
    assert (warning.parameter, warning.reason) == ("inputs", "UNUSED_PARAMETER")


def test_another_file_under_the_same_name_has_other_faces(server):
    first, second = (imported(server, step_of(bd.Box(size, 5, 5))).report for size in (5, 6))
    assert (first.volume_mm3, second.volume_mm3) == pytest.approx((125, 150))
    assert not {face.id for face in first.faces} & {face.id for face in second.faces}


def clicked(built, point):
    """Returns the face of the triangle that is nearest the point."""
    triangles = np.reshape(built.mesh.positions_mm, (-1, 3))[built.mesh.triangles].reshape(-1, 3, 3)
    feet = trimesh.triangles.closest_point(triangles, np.tile(point, (len(triangles), 1)))
    return built.report.faces[
        built.mesh.triangle_faces[np.linalg.norm(feet - point, axis=1).argmin()]
    ]


def test_a_whole_conversation(server):
    entries = [entry("import", "model", file="a.step", rotate={"axis": "x", "angle_deg": "tilt"})]

    def built(**overrides):
        part = steps(*entries, parameters={"tilt": (0, "deg"), "bore": 8})
        return server.part(part, inputs=inputs(BRACKET), include_mesh=True, overrides=overrides)

    def volume(bore, radius):
        """A spandrel's centroid is 0.2234 of the radius from its corner."""
        spandrel, inset = radius**2 * (1 - pi / 4), radius * (10 - 3 * pi) / (12 - 3 * pi)
        return BRACKET_MM3 - pi * bore**2 / 4 * 10 - 2 * spandrel * 2 * pi * (bore / 2 + inset)

    shown = built()
    assert shown.report.volume_mm3 == pytest.approx(BRACKET_MM3)
    floor = clicked(shown, [10, 3, 5])
    assert (floor.area_mm2, floor.made_by) == (pytest.approx(50 * 40), "model")

    entries.append(hole("bore", id="drill", on={"face": floor.id}))
    shown = built()
    assert shown.report.volume_mm3 == pytest.approx(volume(8, 0))
    assert clicked(shown, [20, 3, 5]).id == floor.id
    assert clicked(shown, [20, 3, 5]).changed_by == "drill"

    entries.append(
        entry("fillet", radius=1.5, edges={"of": {"face": clicked(shown, [9, 0, 0]).id}})
    )
    assert built().report.volume_mm3 == pytest.approx(volume(8, 1.5))

    shown = built(tilt=90, bore=12)
    assert shown.report.volume_mm3 == pytest.approx(volume(12, 1.5))
    assert xyz(shown.report.holes[0].axis) == [0, 1, 0]
    assert clicked(shown, [20, -5, 3]).id == floor.id
