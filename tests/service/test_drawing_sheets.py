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


def shortened(corners, shortfall):
    """Returns a polygon's sides, less `shortfall()` mm at each end."""
    sides = []
    for start, end in zip(corners, corners[1:] + corners[:1], strict=True):
        along = (end - start) / abs(end - start)
        start, end = start + along * shortfall(), end - along * shortfall()
        sides.append((start.real, start.imag, end.real, end.imag))
    return sides


def as_svg(sides, outline=PLATE):
    points = " ".join(f"{x},{y}" for x, y in outline)
    drawn = "".join('<line x1="{}" y1="{}" x2="{}" y2="{}"/>'.format(*side) for side in sides)
    return svg(f'<g fill="none" stroke="black"><polygon points="{points}"/>{drawn}</g>')


@pytest.mark.parametrize("seed", range(15))
def test_a_hole_whose_sides_stop_short_of_its_corners_is_not_lost(server, seed):
    rng = random.Random(seed)
    count, turn = rng.randint(3, 6), rng.uniform(0, pi)
    corners = [30 + 20j + rect(17, turn + 2 * pi * i / count) for i in range(count)]
    sides = shortened(corners, lambda: rng.uniform(2.1, 4))
    rng.shuffle(sides)
    ends = [complex(*side[i : i + 2]) for side in sides for i in (0, 2)]
    for content in (as_svg(sides), plate_and(lines(*sides))):
        found = fault(server, content)
        assert found.reason == "OPEN_OUTLINE"
        assert f"{count} lines would enclose a region if they reached its corners" in found.message
        assert "close it to within 0.01 mm" in found.message
    assert min(abs(complex(found.x_mm, found.y_mm) - end) for end in ends) < 1e-6


WINDOW = shortened([10 + 10j, 50 + 10j, 50 + 30j, 10 + 30j], lambda: 3)


@pytest.mark.parametrize(
    "sides",
    [
        shortened([10 + 15j, 50 + 15j, 50 + 23j, 10 + 23j], lambda: 3),
        shortened([5 + 5j, 55 + 5j, 55 + 20j, 25 + 20j, 25 + 35j, 5 + 35j], lambda: 3),
        [*WINDOW, (-5, 20, 65, 20), (30, -5, 30, 45)],
        [*WINDOW, (30, 10, 35, 3)],
        [*WINDOW[1:], (13, 10, 27, 10), (33, 10, 47, 10)],
        [*WINDOW[1:], (7, 10, 53, 10)],
    ],
    ids=["slot", "L", "centre lines", "leader", "broken side", "one side too long"],
)
def test_other_holes_with_open_corners(server, sides):
    assert "if they reached its corners" in fault(server, plate_and(lines(*sides))).message


def test_an_outline_with_open_corners_does_not_leave_its_hole_as_the_section(server):
    content = dxf(lambda space: (lines(*WINDOW)(space), space.add_circle((30, 20), 5)))
    found = fault(server, content)
    assert (found.reason, found.value) == ("OPEN_OUTLINE", pytest.approx(3 * 2**0.5))


def test_the_centre_marks_of_a_bolt_pattern_enclose_nothing(server):
    def draw(space):
        for x, y in [(20, 10), (40, 10), (40, 30), (20, 30)]:
            space.add_circle((x, y), 3)
            for dx, dy in [(1, 0), (0, 1), (-1, 0), (0, -1)]:
                space.add_line((x + dx, y + dy), (x + 8 * dx, y + 8 * dy))

    assert area(server, plate_and(draw)) == pytest.approx(PLATE_AREA - 4 * 9 * pi)


def test_exploded_dimensions_on_every_side_enclose_nothing(server):
    def draw(space):
        space.add_lwpolyline([(5, 0), *PLATE[1:], (0, 5)], close=True)
        style = {"dimasz": 2.5, "dimexo": 0.625, "dimexe": 1.25}
        for start, end in zip(PLATE, PLATE[1:] + PLATE[:1], strict=True):
            made = space.add_aligned_dim(start, end, -10, dimstyle="Standard", override=style)
            made.render()
            made.dimension.explode()

    assert area(server, dxf(draw)) == pytest.approx(PLATE_AREA - 12.5)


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


BORDER = [(-30, -30), (120, -30), (120, 70), (-30, 70)]
CHANNEL = [(0, 0), (60, 0), (60, 30), (55, 30), (55, 5), (5, 5), (5, 30), (0, 30)]
TEE = [(25, 0), (35, 0), (35, 30), (60, 30), (60, 40), (0, 40), (0, 30), (25, 30)]


def bordered(inner, more=lambda space: None, outline=BORDER):
    """Returns a DXF with all on one layer, and with no size of paper and no dimension."""

    def draw(space):
        space.add_lwpolyline(outline, close=True)
        space.add_lwpolyline(inner, "xyb", close=True)
        more(space)

    return dxf(draw)


def hatch(*boundaries):
    def draw(space):
        made = space.add_hatch()
        for boundary in boundaries:
            made.paths.add_polyline_path(boundary)

    return draw


@pytest.mark.parametrize(
    ("content", "sign", "expected"),
    [
        (bordered(ANGLE), "shaped like a section", ANGLE_AREA),
        (bordered(CHANNEL), "shaped like a section", 550),
        (bordered(TEE), "shaped like a section", 900),
        (
            bordered(PLATE, lambda s: s.add_circle((30, 20), 5)),
            "holes of its own",
            PLATE_AREA - 25 * pi,
        ),
        (bordered(PLATE, hatch(PLATE)), "is hatched", PLATE_AREA),
    ],
    ids=["angle", "channel", "tee", "plate with a hole", "hatched bar"],
)
def test_a_plain_border_is_known_by_what_it_holds(server, content, sign, expected):
    found = fault(server, content)
    assert (found.parameter, found.reason) == ("drawing.body", "AMBIGUOUS")
    assert all(words in found.message for words in ("may be a sheet's frame", sign, "--body"))
    assert area(server, content, body=2) == pytest.approx(expected)
    assert read(server, content, body=1).drawing.hole_count == 1


def test_a_plain_border_in_an_svg(server):
    sides = shortened([complex(*corner) for corner in ANGLE], lambda: 0)
    content = as_svg(sides, BORDER)
    assert "shaped like a section" in fault(server, content).message
    assert area(server, content, body=2) == pytest.approx(ANGLE_AREA)


def test_a_plain_border_is_known_by_the_layer_of_what_it_holds(server):
    content = framed((150, 100), "0", "Profile", PLATE)
    assert fault(server, content).parameter == "drawing.layers"
    assert area(server, content, layers=["profile"]) == pytest.approx(PLATE_AREA)


CROSS = [(10, 0), (20, 0), (20, 10), (30, 10), (30, 20), (20, 20)]
CROSS += [(30 - x, 30 - y) for x, y in CROSS]
# This is half a ring from radius 25 to 30, with round ends.
CURVED_SLOT = [(70, 0, 1), (10, 0, 1), (15, 0, -1), (65, 0, 1)]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (bordered(PLATE), 15000 - PLATE_AREA),
        (bordered(PLATE, hatch(BORDER, PLATE)), 15000 - PLATE_AREA),
        (bordered([(0, 0), (40, 0), (40, 20), (20, 20), (20, 40), (0, 40)]), 15000 - 1200),
        (bordered(CROSS), 15000 - 500),
        (bordered(CURVED_SLOT), 15000 - (275 / 2 + 6.25) * pi),
        (bordered(ANGLE, lambda s: s.add_circle((99, 50), 5)), 15000 - ANGLE_AREA - 25 * pi),
        (bordered([(3, 3), (57, 3), (57, 37), (3, 37)], outline=PLATE), PLATE_AREA - 54 * 34),
        (plate_and(lambda s: s.add_circle((30, 20), 5)), PLATE_AREA - 25 * pi),
    ],
    ids=["window", "hatched", "L", "cross", "curved slot", "bolt hole", "tube", "bore"],
)
def test_plates_with_windows_and_tubes_are_read(server, content, expected):
    assert area(server, content) == pytest.approx(expected)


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
