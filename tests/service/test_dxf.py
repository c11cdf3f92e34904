"""Sections from DXF files, which ezdxf writes."""

import io
import random
from math import cos, pi, radians, sin

import numpy as np
import pytest
import shapely
import shapes
from drawing_files import (
    PLATE,
    PLATE_AREA,
    add_lines,
    area,
    bare_dxf,
    document,
    dxf,
    dxf_bytes,
    fault,
    left_out,
    plate_and,
    read,
)
from ezdxf.math import Matrix44

RING = [*PLATE, PLATE[0]]
# A 60 by 40 plate with one corner rounded to 10, and a hole of radius 4.
ROUNDED_AREA = PLATE_AREA - 100 + 25 * pi - 16 * pi


def add_rounded(space):
    add_lines(space, [(50, 40), (0, 40), (0, 0), (60, 0), (60, 30)])
    space.add_arc((50, 30), 10, 0, 90)
    space.add_circle((15, 10), 4)


def centroid(built):
    return built.report.centroid_x_mm, built.report.centroid_y_mm


@pytest.mark.parametrize("seed", range(25))
def test_loose_pieces_in_any_order_with_gaps_and_doubles(server, seed):
    rng = random.Random(seed)
    corners = [
        np.array([cos(angle), sin(angle)]) * rng.uniform(20, 40)
        for angle in np.linspace(0, 2 * pi, rng.randint(4, 12), endpoint=False)
    ]
    pieces = []
    for start, end in zip(corners, np.roll(corners, -1, axis=0), strict=True):
        cuts = rng.choice([[(0, 1)], [(0, 1), (1, 0)], [(0, 0.6), (1, 0.3)], [(1, 0), (0.2, 0.5)]])
        pieces += [[start + (end - start) * share for share in cut] for cut in cuts]
    rng.shuffle(pieces)

    def draw(space):
        for ends in pieces:
            space.add_line(*(end + [rng.uniform(-0.002, 0.002) for _ in "xy"] for end in ends))

    expected = shapely.Polygon(corners)
    assert area(server, dxf(draw)) == pytest.approx(expected.area, abs=0.003 * expected.length)


@pytest.mark.parametrize("version", ["R12", "R2000", "R2018"])
def test_arcs_stay_exact(server, version):
    built = read(server, dxf(add_rounded, version=version), unit="mm")
    assert built.report.section_area_mm2 == pytest.approx(ROUNDED_AREA, rel=1e-12)
    assert not built.drawing.HasField("tolerance_mm")
    assert {each.kind: each.count for each in built.drawing.read} == {
        "LINE": 4,
        "ARC": 1,
        "CIRCLE": 1,
    }


@pytest.mark.parametrize("version", ["R12", "R2000", "R2018"])
def test_binary_files(server, version):
    made, file = document(version=version), io.BytesIO()
    add_rounded(made.modelspace())
    made.write(file, fmt="bin")
    assert area(server, file.getvalue(), unit="mm") == pytest.approx(ROUNDED_AREA, rel=1e-12)


def test_paper_space_is_read_if_model_space_is_empty(server):
    content = dxf(lambda space: add_rounded(space.doc.paperspace()))
    assert area(server, content) == pytest.approx(ROUNDED_AREA)


@pytest.mark.parametrize("kind", ["add_lwpolyline", "add_polyline2d"])
def test_bulges(server, kind):
    slot = [(0, 0, 0), (20, 0, 1), (20, 10, 0), (0, 10, 1)]
    content = dxf(lambda space: getattr(space, kind)(slot, format="xyb", close=True))
    assert area(server, content) == pytest.approx(200 + 25 * pi, rel=1e-12)


def test_a_line_that_stops_short_of_a_corner_is_extended(server):
    built = read(server, dxf(lambda space: add_lines(space, [*PLATE, (0, 0.01)])))
    assert built.report.section_area_mm2 == pytest.approx(PLATE_AREA, rel=1e-12)
    assert built.drawing.widest_gap_mm == pytest.approx(0.01)


@pytest.mark.parametrize("gap", [0.011, 0.5, 30])
def test_an_open_outline_is_rejected_with_the_place_of_the_gap(server, gap):
    found = fault(server, dxf(lambda space: add_lines(space, [*PLATE, (0, gap)])))
    assert (found.parameter, found.reason, found.limit) == ("drawing", "OPEN_OUTLINE", 0.01)
    assert found.value == pytest.approx(gap)
    assert (found.x_mm, found.y_mm) in [(0, 0), (0, gap)]


def test_a_hole_whose_every_corner_is_open_is_not_lost(server):
    def draw(space):
        for ends in [
            (10, 10, 20, 10),
            (20.1, 10, 20.1, 20),
            (20, 20.1, 10, 20.1),
            (9.9, 20, 9.9, 10),
        ]:
            space.add_line(ends[:2], ends[2:])

    assert fault(server, plate_and(draw)).reason == "OPEN_OUTLINE"


@pytest.mark.parametrize(
    "draw",
    [
        lambda space: (add_lines(space, RING), space.add_line((30, 0), (30, 40))),
        lambda space: (space.add_lwpolyline(RING), space.add_circle((30, 0), 5)),
        lambda space: (space.add_lwpolyline(RING), space.add_circle((30, 5), 5)),
    ],
    ids=["a line divides it", "outlines cross", "a hole touches"],
)
def test_what_could_be_read_two_ways_is_rejected(server, draw):
    found = fault(server, dxf(draw))
    assert found.reason == "AMBIGUOUS"
    assert found.x_mm == pytest.approx(30, abs=5.01)


def test_thin_outlines_that_cross_between_their_corners(server):
    def draw(space):
        space.add_lwpolyline([(0, 41), (99, 41), (99, 42), (0, 42)], close=True)
        space.add_lwpolyline([(41, 0), (41, 99), (42, 99), (42, 0)], close=True)

    assert "two outlines that cross" in fault(server, dxf(draw)).message


def test_an_outline_that_crosses_itself(server):
    found = fault(
        server, dxf(lambda s: s.add_lwpolyline([(0, 0), (9, 9), (9, 0), (0, 9)], close=True))
    )
    assert (found.reason, found.x_mm, found.y_mm) == pytest.approx(("CROSSES_ITSELF", 4.5, 4.5))


def test_outlines_that_share_a_side_are_one_body(server):
    stem = [(25, 40), (35, 40), (35, 70), (25, 70)]
    assert area(server, plate_and(lambda s: s.add_lwpolyline(stem, close=True))) == pytest.approx(
        2700
    )


def test_a_doubled_hole_is_still_a_hole(server):
    def draw(space):
        add_lines(space, RING[:3])
        space.add_circle((30, 20), 5)
        space.add_circle((30.001, 20), 5)
        space.add_arc((30, 20), 5, 10, 200)

    built = read(server, plate_and(draw))
    assert built.report.section_area_mm2 == pytest.approx(PLATE_AREA - 25 * pi)
    assert left_out(built) == {
        ("LINE", "doubled"): 2,
        ("CIRCLE", "doubled"): 1,
        ("ARC", "doubled"): 1,
    }


def test_what_lies_about_is_left_out_and_listed(server):
    def draw(space):
        add_rounded(space)
        space.add_text("PLATE")
        space.add_mtext("60 x 40")
        space.add_linear_dim((0, -9), (0, 0), (60, 0), dimstyle="Standard").render()
        space.add_hatch().paths.add_polyline_path(PLATE)
        space.add_line((-5, 20), (65, 20))
        space.add_circle((30, 20), 8, dxfattribs={"linetype": "CENTER"})
        space.doc.layers.add("old").freeze()
        space.add_circle((40, 10), 2, dxfattribs={"layer": "OLD"})
        space.doc.paperspace().add_lwpolyline([(-9, -9), (99, -9), (99, 99)], close=True)

    built = read(server, dxf(draw))
    assert built.report.section_area_mm2 == pytest.approx(ROUNDED_AREA)
    assert left_out(built) == {
        **{(kind, "annotation"): 1 for kind in ("TEXT", "MTEXT", "DIMENSION", "HATCH")},
        ("LINE", "stray"): 1,
        ("CIRCLE", "dashed"): 1,
        ("CIRCLE", "hidden"): 1,
        ("LWPOLYLINE", "paper space"): 1,
    }


@pytest.mark.parametrize("angle", [0, 37])
def test_mirrored_entities(server, angle):
    def draw(space):
        add_rounded(space)
        space.add_lwpolyline([(30, 10, 1), (36, 10, 0)], format="xyb", close=True)
        space.add_ellipse((20, 30), (5, 0), 0.5, 0, pi)
        space.add_line((15, 30), (25, 30))

    plain = read(server, dxf(draw))

    def mirrored(space):
        draw(space)
        for entity in space:
            entity.transform(Matrix44.scale(-1, 1, 1) @ Matrix44.z_rotate(radians(angle)))
        assert space.query("ARC")[0].dxf.extrusion.z == pytest.approx(-1)

    built = read(server, dxf(mirrored))
    x, y = centroid(plain)
    turned = complex(-x, y) * np.exp(1j * radians(angle))
    assert built.report.section_area_mm2 == pytest.approx(ROUNDED_AREA - 10.75 * pi, rel=1e-5)
    assert centroid(built) == pytest.approx((turned.real, turned.imag), abs=1e-4)


@pytest.mark.parametrize("extrusion", [1, -1])
def test_nested_blocks_lie_where_ezdxf_explodes_them(server, extrusion):
    made = document()
    tooth = made.blocks.new("Tooth", base_point=(1, 1))
    tooth.add_lwpolyline([(0, 0, 0), (3, 0, 0.5), (0, 2, 0)], format="xyb", close=True)
    row = made.blocks.new("Row")
    row.add_blockref("TOOTH", (2, 0), {"rotation": 20, "xscale": -2, "yscale": 2}).grid(
        (2, 3), (9, 8)
    )
    space = made.modelspace()
    space.add_circle((0, 0), 90)
    placing = {"rotation": 70, "extrusion": (0, 0, extrusion)}
    space.add_blockref("Row", (10, 5), placing)
    nested = read(server, dxf_bytes(made))
    while inserts := space.query("INSERT"):
        inserts[0].explode()
    exploded = read(server, dxf_bytes(made))
    assert nested.drawing.hole_count == exploded.drawing.hole_count == 6
    assert centroid(nested) == pytest.approx(centroid(exploded), abs=1e-9)
    assert nested.report.ixy_mm4 == pytest.approx(exploded.report.ixy_mm4)


def test_a_stretched_block_makes_a_circle_an_ellipse(server):
    def draw(space):
        space.doc.blocks.new("disc").add_circle((0, 0), 10)
        space.add_blockref("disc", (0, 0), {"xscale": 3})

    assert area(server, dxf(draw)) == pytest.approx(300 * pi, rel=1e-5)


WAVE = [(0, 0), (10, 25), (25, 12), (40, 30), (52, 9), (60, 0)]
CURVES = {
    "ellipse": lambda s: s.add_ellipse((30, 0), (30, 0), 0.2, 0, pi),
    "cubic": lambda s: s.add_open_spline(WAVE),
    "quintic": lambda s: s.add_open_spline(WAVE, degree=5),
    "rational": lambda s: s.add_rational_spline(WAVE, [1, 3, 0.5, 2, 1, 1]),
    "fit points": lambda s: s.add_spline(WAVE),
}


@pytest.mark.parametrize("tolerance", [0.1, 0.001, 0.0001])
@pytest.mark.parametrize("kind", CURVES)
def test_curves_become_tangent_arcs_within_the_tolerance(server, kind, tolerance):
    made = document()
    curve = CURVES[kind](made.modelspace()).construction_tool()
    made.modelspace().add_line((0, 0), (60, 0))
    built = read(server, dxf_bytes(made), tolerance_mm=tolerance)
    assert built.drawing.tolerance_mm == tolerance
    exact = curve.vertices(np.linspace(0, pi, 999)) if kind == "ellipse" else curve.approximate(999)
    (loop,) = built.outline.loops
    ours = shapes.ring(loop, tolerance / 100)
    assert shapes.furthest_from(ours, [(p.x, p.y) for p in exact]) < tolerance

    corners = np.array(loop.x_mm) + 1j * np.array(loop.y_mm)
    chords, half_sweeps = np.roll(corners, -1) - corners, np.exp(2j * np.arctan(loop.bulge))
    turns = np.angle(chords / half_sweeps / np.roll(chords * half_sweeps, 1))
    assert sum(abs(turns) > 1e-6) == 2


def test_arcs_that_are_shorter_than_a_gap_are_kept(server):
    def draw(space):
        space.add_ellipse((0, 0), (2, 0), 0.05, 0, pi)
        space.add_ellipse((0, 0), (2, 0), 0.05, pi, 2 * pi)

    built = read(server, dxf(draw), tolerance_mm=1e-5)
    exact = [(2 * cos(angle), 0.1 * sin(angle)) for angle in np.linspace(0, 2 * pi, 5000)]
    assert shapes.furthest_from(shapes.ring(built.outline.loops[0], 1e-7), exact) < 1e-5


def test_a_spline_that_is_a_circle_is_exact(server):
    def draw(space):
        space.add_circle((5, 5), 20).to_spline()

    assert area(server, dxf(draw)) == pytest.approx(400 * pi, rel=1e-9)


@pytest.mark.parametrize(("code", "unit", "mm"), [(1, "in", 25.4), (5, "cm", 10), (6, "m", 1000)])
def test_the_files_unit_is_honoured_unless_one_is_given(server, code, unit, mm):
    content = plate_and(lambda _: None, units=code)
    assert area(server, content) == pytest.approx(PLATE_AREA * mm**2)
    built = read(server, content, unit=" MM")
    assert built.report.section_area_mm2 == pytest.approx(PLATE_AREA)
    assert (built.drawing.unit, built.drawing.stated_unit) == ("mm", unit)


def test_a_file_with_no_unit_needs_one(server):
    content = plate_and(lambda _: None, units=0)
    found = fault(server, content)
    assert (found.parameter, found.reason) == ("drawing.unit", "MISSING")
    assert "--unit" in found.message
    assert area(server, content, unit="in") == pytest.approx(PLATE_AREA * 25.4**2)
    assert fault(server, content, unit="furlong").reason == "UNKNOWN_NAME"


@pytest.mark.parametrize("version", ["R2000", "R2018"])
def test_layers_choose_what_is_read(server, version):
    def draw(space):
        space.add_lwpolyline(PLATE, close=True, dxfattribs={"layer": "Träger"})
        space.doc.blocks.new("hole").add_circle((0, 0), 5)
        space.add_blockref("hole", (30, 20), {"layer": "Дыры"})
        add_lines(space, [(70, 0), (80, 0), (80, 9)], layer="notes")

    content = dxf(draw, version=version)
    assert '"notes"' in fault(server, content).message
    assert area(server, content, layers=["TRÄGER"]) == pytest.approx(PLATE_AREA)
    built = read(server, content, layers=["träger", "Дыры"])
    assert built.report.section_area_mm2 == pytest.approx(PLATE_AREA - 25 * pi)
    assert left_out(built) == {("LINE", "other layer"): 2}
    found = fault(server, content, layers=["Träger", "holes"])
    assert (found.parameter, set(found.allowed)) == ("drawing.layers", {"Träger", "Дыры", "notes"})


def test_several_bodies_are_listed_and_one_can_be_taken(server):
    def draw(space):
        for centre, radius in [((30, 20), 15), ((30, 20), 3), ((100, 0), 10)]:
            space.add_circle(centre, radius)

    content = plate_and(draw)
    found = fault(server, content)
    assert (found.parameter, found.reason) == ("drawing.body", "SEVERAL_BODIES")
    assert found.allowed == ["1", "2", "3"]
    assert "body 2 is 314.159 mm2, 20 by 20 mm around (100, 0)" in found.message
    areas = [area(server, content, body=body) for body in (1, 2, 3)]
    assert areas == pytest.approx([PLATE_AREA - 225 * pi, 100 * pi, 9 * pi])
    assert fault(server, content, body=4).limit == 3
    assert fault(server, content, body=0).limit == 1


@pytest.mark.parametrize(
    ("draw", "words"),
    [
        (lambda s: s.add_3dface([(1, 1), (5, 1), (5, 5)]), "3DFACE"),
        (lambda s: s.add_line((9, 9, 0), (20, 9, 5)), "xy plane"),
        (lambda s: s.add_circle((9, 9), 2, {"extrusion": (0, 1, 1)}), "xy plane"),
        (lambda s: s.add_polyface().append_face([(1, 1), (5, 1), (5, 5)]), "mesh"),
        (lambda s: s.add_blockref("absent", (0, 0)), "not in the file"),
        (lambda s: (s.doc.add_xref_def("b.dxf", "b"), s.add_blockref("b", (0, 0))), "not in the"),
    ],
)
def test_geometry_that_cannot_be_read_is_never_dropped(server, draw, words):
    found = fault(server, plate_and(draw))
    assert found.reason == "BAD_FILE"
    assert words in found.message


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: b"\xef\xbb\xbf" + text,
        lambda text: text.replace(b"\n", b"\r\n"),
        lambda text: text.replace(b"\n", b"\r"),
        lambda text: text.replace(b"\n", b" \t\n"),
        lambda text: text.replace(b".", b","),
        lambda text: text.lower(),
        lambda text: text.decode().encode("utf-16"),
        lambda text: b"\n999\n" + b"x" * 5000 + b"\n" + text + b"\n\x1a",
    ],
    ids=["bom", "crlf", "cr", "spaces", "commas", "case", "utf-16", "comment"],
)
def test_files_as_people_save_them(server, saved):
    assert area(server, saved(dxf(add_rounded))) == pytest.approx(ROUNDED_AREA)


@pytest.mark.parametrize(
    ("content", "reason", "words"),
    [
        (b"", "MISSING", "empty"),
        (b"AutoCAD Binary DXF\r\n\x1a\0\0\0SECT", "FILE_CUT_SHORT", "whole file"),
        (b"AC1027\0\0", "BAD_FILE", "DWG"),
        (b"\x89PNG\r\n", "BAD_FILE", "neither"),
        (bare_dxf((0, "CIRCLE"), (40, "1O")), "BAD_FILE", '"1O" on line 18'),
        (bare_dxf((0, "CIRCLE"), (40, "nan")), "BAD_FILE", "number"),
        (bare_dxf((0, "CIRCLE"), (40, 25))[:-17], "FILE_CUT_SHORT", "whole file"),
        (bare_dxf((0, "LWPOLYLINE"), (90, 2), (42, 1), (10, 0)), "BAD_FILE", "before any vertex"),
        (bare_dxf((0, "SPLINE"), (71, 3), (72, 2**31 - 1), (73, 2**30)), "BAD_FILE", "0 knots"),
        (bare_dxf((0, "TEXT")), "EMPTY_SECTION", "1 TEXT (annotation)"),
        (bare_dxf((0, "CIRCLE"), (10, 5e5), (40, 1)), "OUT_OF_RANGE", "origin"),
    ],
)
def test_bad_files_are_rejected_with_their_cause(server, content, reason, words):
    found = fault(server, content)
    assert (found.parameter, found.reason) == ("drawing", reason)
    assert words in found.message


def blocks_of_blocks(space, copies, levels):
    space.doc.blocks.new("b0").add_point((0, 0))
    for level in range(1, levels + 1):
        block = space.doc.blocks.new(f"b{level}")
        for _ in range(copies):
            block.add_blockref(f"b{level - 1}", (0, 0))
    space.add_blockref(f"b{levels}", (0, 0))


def block_in_itself(space):
    space.doc.blocks.new("b").add_blockref("b", (0, 0))
    space.add_blockref("b", (0, 0))


def array_of(space, draw, count):
    draw(space.doc.blocks.new("b"))
    space.add_blockref("b", (0, 0)).grid((count, count), (1e-5, 1e-5))


@pytest.mark.parametrize(
    ("draw", "limit"),
    [
        (lambda s: blocks_of_blocks(s, 10, 30), 200_000),
        (lambda s: blocks_of_blocks(s, 1, 101), 100),
        (block_in_itself, 100),
        (lambda s: array_of(s, lambda _: None, 30000), 200_000),
        (lambda s: array_of(s, lambda b: b.add_circle((0, 0), 1), 200), 100_000),
        (lambda s: array_of(s, lambda b: b.add_circle((0, 0), 1), 80), 5000),
        (lambda s: array_of(s, lambda b: b.add_circle((0, 0), 1), 60), 2_000_000),
    ],
)
def test_small_files_that_ask_for_much_work_are_refused(server, draw, limit):
    found = fault(server, dxf(draw))
    assert (found.reason, found.limit) == ("OUT_OF_RANGE", limit)
