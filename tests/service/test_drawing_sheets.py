"""What else is on a drawing's sheet: stray lines, exploded dimensions and frames."""

import random
from cmath import rect
from math import pi

import pytest
from drawing_files import (
    PLATE,
    PLATE_AREA,
    add_lines,
    area,
    dxf,
    fault,
    left_out,
    plate_and,
    read,
    svg,
)
from drawings import box, shape
from harness import api

ANGLE = [(0, 0), (60, 0), (60, 6), (6, 6), (6, 40), (0, 40)]
ANGLE_AREA = 60 * 6 + 34 * 6


def lines(*each):
    def draw(space):
        for x0, y0, x1, y1 in each:
            space.add_line((x0, y0), (x1, y1))

    return draw


@pytest.mark.parametrize("seed", range(15))
def test_a_hole_whose_sides_run_past_its_corners_is_not_lost(server, seed):
    rng = random.Random(seed)
    count, turn = rng.randint(3, 6), rng.uniform(0, pi)
    corners = [30 + 20j + rect(10, turn + 2 * pi * i / count) for i in range(count)]
    sides = []
    for start, end in zip(corners, corners[1:] + corners[:1], strict=True):
        along = (end - start) / abs(end - start)
        start, end = start - along * rng.uniform(0.1, 5), end + along * rng.uniform(0.1, 5)
        sides.append((start.real, start.imag, end.real, end.imag))
    found = fault(server, plate_and(lines(*sides)))
    assert (found.reason, "enclose a region" in found.message) == ("AMBIGUOUS", True)
    assert min(abs(complex(found.x_mm, found.y_mm) - corner) for corner in corners) < 1e-6


def test_stray_lines_that_end_on_each_other_enclose_a_region_too(server):
    draw = lines((2, 5, 58, 5), (55, 2, 55, 38), (58, 35, 2, 35), (5, 5, 5, 35))
    assert fault(server, plate_and(draw)).reason == "AMBIGUOUS"


def test_stray_lines_that_nearly_enclose_a_region(server):
    draw = lines((2, 5, 58, 5), (55, 2, 55, 38), (58, 35, 2, 35), (5, 5.5, 5, 38))
    found = fault(server, plate_and(draw))
    assert (found.reason, found.value, found.x_mm) == ("OPEN_OUTLINE", pytest.approx(0.5), 5)


def test_centre_lines_that_enclose_nothing_are_left_out(server):
    star = [(-5, 20, 65, 20), (30, -5, 30, 45), (20, 10, 40, 30.004), (20, 30, 40, 10)]
    built = read(server, plate_and(lines(*star, (9, 0, 9, 25))))
    assert built.report.section_area_mm2 == pytest.approx(PLATE_AREA)
    assert left_out(built) == {("LINE", "stray"): 5}


@pytest.mark.parametrize("arrow", ["ARCHTICK", "OPEN", ""])
@pytest.mark.parametrize("is_loose", [False, True])
def test_exploded_dimensions_are_left_out(server, arrow, is_loose):
    def draw(space):
        if is_loose:
            add_lines(space, [*PLATE, PLATE[0]])
        else:
            space.add_lwpolyline(PLATE, close=True)
        style = {"dimblk": arrow, "dimasz": 2.5, "dimexo": 0.625, "dimexe": 1.25}
        for base, end, angle in [
            ((0, -20), (60, 0), 0),
            ((0, -10), (25, 0), 0),
            ((-9, 0), (0, 40), 90),
        ]:
            made = space.add_linear_dim(
                base, (0, 0), end, angle=angle, dimstyle="Standard", override=style
            )
            made.render()
            made.dimension.explode()

    assert area(server, dxf(draw)) == pytest.approx(PLATE_AREA)


def test_a_line_from_side_to_side_is_not_called_an_open_outline(server):
    found = fault(server, plate_and(lines((0, 20, 60, 20))))
    assert (found.reason, found.y_mm) == ("AMBIGUOUS", 20)
    assert "delete the line, or choose the layers" in found.message


def framed(size, layer, inner_layer="PART", inner=ANGLE, dimension_y=None):
    def draw(space):
        right, top = size[0] - 30, size[1] - 30
        corners = [(-30, -30), (right, -30), (right, top), (-30, top)]
        space.add_lwpolyline(corners, close=True, dxfattribs={"layer": layer})
        space.add_lwpolyline(inner, close=True, dxfattribs={"layer": inner_layer})
        space.add_text("6063-T6").set_placement((70, 0))
        if dimension_y is not None:
            space.add_linear_dim((0, dimension_y), (0, 0), (60, 0), dimstyle="Standard").render()

    return dxf(draw)


@pytest.mark.parametrize(
    ("size", "layer", "dimension_y"),
    [
        ((297, 210), "0", None),
        ((180, 277), "0", None),
        ((800, 554), "0", None),
        ((279.4, 215.9), "0", None),
        ((150, 100), "Title Block", None),
        ((150, 100), "0", -10),
    ],
    ids=["A4", "margins", "A3 at 1:2", "letter", "name", "dimension"],
)
def test_a_frame_is_not_taken_for_a_plate(server, size, layer, dimension_y):
    content = framed(size, layer, dimension_y=dimension_y)
    found = fault(server, content)
    assert (found.parameter, found.reason) == ("drawing.layers", "AMBIGUOUS")
    assert set(found.allowed) == {layer, "PART"}
    assert all(words in found.message for words in (f'"{layer}"', '"PART"', "--layer"))
    assert area(server, content, layers=["part"]) == pytest.approx(ANGLE_AREA)
    plate = area(server, content, layers=[layer, "part"])
    assert plate == pytest.approx(size[0] * size[1] - ANGLE_AREA)


def test_a_body_settles_a_frame_on_the_sections_own_layer(server):
    def draw(space):
        space.add_lwpolyline([(-50, -50), (247, -50), (247, 160), (-50, 160)], close=True)
        space.add_circle((30, 20), 5)

    content = plate_and(draw)
    for options in ({}, {"layers": ["0"]}):
        found = fault(server, content, **options)
        assert (found.parameter, found.reason) == ("drawing.body", "AMBIGUOUS")
    areas = [area(server, content, body=body) for body in (1, 2)]
    assert areas == pytest.approx([297 * 210 - PLATE_AREA, PLATE_AREA - 25 * pi])


@pytest.mark.parametrize(("size", "fill"), [(90, "white"), (100, "#eee")])
def test_the_ground_behind_a_shape_is_a_frame(server, size, fill):
    ground = f'<rect width="{size}" height="{size}" fill="{fill}"/>'
    content = svg(ground + '<circle cx="30" cy="20" r="5"/>')
    assert fault(server, content).reason == "AMBIGUOUS"
    assert area(server, content, body=2) == pytest.approx(25 * pi)


@pytest.mark.parametrize(
    ("size", "layer", "inner_layer", "dimension_y"),
    [
        ((300, 200), "0", "HOLES", None),
        ((150, 100), "0", "HOLES", -40),
        ((150, 100), "FRAME", "FRAME", None),
    ],
)
def test_plates_with_holes_are_no_frames(server, size, layer, inner_layer, dimension_y):
    content = framed(size, layer, inner_layer, PLATE, dimension_y)
    assert area(server, content) == pytest.approx(size[0] * size[1] - PLATE_AREA)


def test_our_own_file_of_a_plate_of_papers_size_is_no_frame(server):
    section = {"custom": shape(box(0, 0, 297, 210), voids=[box(9, 9, 19, 19)])}
    request = api.BuildSectionRequest(section=section, formats=["FORMAT_DXF", "FORMAT_SVG"])
    for file in server.stub.BuildSection(request).files:
        assert area(server, file.data) == pytest.approx(297 * 210 - 100)


def test_several_bodies_are_listed_with_their_layers(server):
    found = fault(server, plate_and(lambda s: s.add_circle((99, 0), 5, {"layer": "PIN"})))
    assert found.reason == "SEVERAL_BODIES"
    assert 'around (99, 0) on layer "PIN"' in found.message
    assert "--layer" in found.message
