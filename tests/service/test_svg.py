"""Sections from SVG files."""

import random
from math import pi, sqrt

import grpc
import pytest
import shapely
from drawing_files import area, fault, left_out, read, svg

PLATE = '<rect width="60" height="40"/>'
HOLE = '<circle cx="30" cy="20" r="5" fill="white"/>'


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ('<rect x="1" y="2" width="30" height="20" rx="4"/>', 600 - 64 + 16 * pi),
        ('<rect width="30" height="20" rx="99" ry="99"/>', 150 * pi),
        ('<rect width="50%" height="1in"/>', 50 * 96),
        ('<ellipse rx="30" ry="10"/>', 300 * pi),
        ('<polygon points="0,0 30,0 0-20"/>', 300),
        ('<polyline points="0 0 30 0 0 20" fill="red"/>', 300),
        ('<path d="m10 10h20v20h-20zm5 5v5h5v-5z"/>', 375),
        ('<path d="M0 0A10 10 0 1 1 10 10L10 0Z"/>', 75 * pi),
        ('<path d="M0 0a1 1 0 0120 0z"/>', 50 * pi),
        ('<path d="M0 0A20 10 90 0 0 0 40Z"/>', 100 * pi),
        ('<path d="M0 0Q15 30 30 0Z"/>', 2 / 3 * 30 * 15),
        ('<path d="M0 0q15 30 30 0t30 0v-20H0z"/>', 1200),
        ('<path d="M0 0C0 20 30 20 30 0S0-20 0 0"/>', 2 * 0.6 * 30 * 20),
        ('<path d="M0 0C0 0 30 0 30 0L0 2e1z"/>', 300),
        ('<line x2="30"/><path d="M0 20 30 0" fill="none"/><line y2="20"/>', 300),
        (f'<g transform="matrix(2 0 0-3 5 5)">{HOLE}</g>', 150 * pi),
        (f'<g transform="skewX(30)">{HOLE}</g>', 25 * pi),
        (f'<svg width="30" height="90" viewBox="0 0 60 40">{PLATE}</svg>', 600),
        ('<rect width="30" height="4"/><rect x="13" y="-9" width="4" height="30"/>', 224),
        (f'<clipPath id="c">{PLATE}</clipPath><g clip-path="url(#c)">{HOLE}</g>', 25 * pi),
    ],
)
def test_shapes_have_their_areas(server, body, expected):
    assert area(server, svg(body), tolerance_mm=1e-5) == pytest.approx(expected, rel=1e-6)


def disc(paint):
    return f'<circle cx="30" cy="20" r="5" {paint}/>'


SAME_WAY = 'd="M0 0H60V40H0ZM10 10H20V20H10Z"'


@pytest.mark.parametrize(
    ("body", "hole_area"),
    [
        (PLATE + disc(""), 0),
        (disc("") + PLATE, 0),
        (PLATE + disc('fill="#000" stroke="RGB(0, 0, 0)"'), 0),
        (PLATE + '<rect width="9" height="9"/>', 0),
        (PLATE + '<rect x="20" y="9" width="20" height="20"/>' + HOLE, 25 * pi),
        ('<rect width="40" height="40"/><rect x="20" width="40" height="40"/>' + disc(""), 0),
        (PLATE + disc('fill="none" stroke="red"'), 25 * pi),
        (PLATE + disc('fill="#eee"'), 25 * pi),
        (f'<g fill="white" stroke="black">{PLATE}{HOLE}</g>', 25 * pi),
        (f'<g fill-opacity="0" stroke="black">{PLATE}{disc("")}</g>', 25 * pi),
        (f"<path {SAME_WAY}/>", 0),
        (f'<g style="fill-rule: evenodd"><path {SAME_WAY}/></g>', 100),
        (f'<path transform="scale(-1 1)" {SAME_WAY}/>', 0),
        ('<path d="M0 0H60V40H0ZM10 10V20H20V10Z"/>', 100),
        ('<path d="M0 0H60V40H0ZM5 5H25V25H5ZM10 10V20H20V10Z"/>', 0),
        (f'<path fill-rule="evenodd" {SAME_WAY}/><rect x="10" y="10" width="10" height="10"/>', 0),
        (f'<path fill-rule="evenodd" {SAME_WAY}/><rect x="5" y="5" width="20" height="20"/>', 0),
    ],
)
def test_a_hole_is_what_shows_as_one(server, body, hole_area):
    assert area(server, svg(body)) == pytest.approx(2400 - hole_area)


def test_a_shape_within_its_own_fill_is_listed_as_covered(server):
    tee = '<rect width="60" height="10"/><rect x="25" y="2" width="10" height="60"/>'
    built = read(server, svg(tee + '<rect x="27" y="20" width="6" height="10"/>'))
    assert built.report.section_area_mm2 == pytest.approx(600 + 520)
    assert left_out(built) == {("rect", "covered"): 1}


@pytest.mark.parametrize(
    "body",
    [
        PLATE + disc('stroke="red"'),
        HOLE + PLATE,
        PLATE + disc('fill="none" stroke="black"'),
        f'<g fill="navy">{PLATE}</g>' + disc('fill="#000080"'),
        f"<style>svg > circle {{fill: white}}</style>{PLATE}{disc('')}",
        PLATE + HOLE + '<rect x="30" y="9" width="20" height="20"/>',
        PLATE + '<rect x="60" width="9" height="9" fill="white"/>',
    ],
    ids=[
        "a line",
        "painted over",
        "an unseen line",
        "two spellings",
        "css",
        "half a hole",
        "beside",
    ],
)
def test_what_could_as_well_be_a_hole_as_not_is_rejected(server, body):
    found = fault(server, svg(body))
    assert (found.reason, found.HasField("x_mm")) == ("AMBIGUOUS", True)


def test_black_and_white_boxes_are_read_as_they_are_shown_or_not_at_all(server):
    rng, codes = random.Random(1), []
    for _ in range(300):
        body, shown = PLATE, shapely.box(0, 0, 60, 40)
        for _ in range(rng.randint(1, 4)):
            x, y, width, height = (5 * rng.randint(1, most) for most in (10, 6, 5, 4))
            fill = rng.choice(["black", "black", "white"])
            body += f'<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="{fill}"/>'
            box = shapely.box(x, y, x + width, y + height)
            shown = shown | box if fill == "black" else shown - box
        try:
            assert area(server, svg(body)) == pytest.approx(shown.area), body
        except grpc.RpcError as error:
            codes.append(error.code())
    assert set(codes) == {grpc.StatusCode.INVALID_ARGUMENT}
    assert len(codes) < 200


def test_nested_transforms_apply_in_order_and_y_points_up(server):
    body = """<defs><symbol id="s" viewBox="0 0 2 2"><circle cx="1" cy="1" r="1"/></symbol></defs>
        <g transform="translate(10,20) rotate(45)"><g transform="rotate(90 5 0),scale(2)">
        <use xlink:href="#s" x="3" width="4" height="4"/></g></g>"""
    built = read(server, svg(body))
    # The centre goes from (5, 2) to (10, 4) to (1, 5), and is then turned and moved.
    expected = (10 + (1 - 5) / sqrt(2), -(20 + (1 + 5) / sqrt(2)))
    assert (built.report.centroid_x_mm, built.report.centroid_y_mm) == pytest.approx(expected)
    assert built.report.section_area_mm2 == pytest.approx(16 * pi, rel=1e-12)
    assert not built.drawing.HasField("tolerance_mm")


@pytest.mark.parametrize(
    ("size", "mm"),
    [
        ('width="2in" height="2in" viewBox="0 0 100 100"', 0.508),
        ('width="10cm" height="50cm" viewBox="0 0 200 200"', 0.5),
        ('height="72pt" viewBox="0 0 72 72"', 25.4 / 72),
        ('width="100mm" height="100mm"', 25.4 / 96),
        ('width="100mm" height="100mm" inkscape:version="0.48.4 r9939"', 25.4 / 90),
    ],
)
def test_the_size_of_the_page_gives_the_scale(server, size, mm):
    built = read(server, svg(PLATE, size))
    assert (built.report.envelope_x_mm, built.drawing.scale_mm) == pytest.approx((60 * mm, mm))


@pytest.mark.parametrize(
    "size", ["", 'width="100" height="100px"', 'width="100%" viewBox="0 0 9 9"']
)
def test_pixels_are_no_unit(server, size):
    assert fault(server, svg(PLATE, size)).parameter == "drawing.unit"
    assert area(server, svg(PLATE, size), unit="mm") == pytest.approx(2400)
    assert area(server, svg(PLATE, size), unit="px") == pytest.approx(2400 * (25.4 / 96) ** 2)


def test_what_is_not_an_outline_is_left_out_and_listed(server):
    body = f"""<style>/* }} */ .a, .b {{ display: none }} circle.b {{ display: inline }}</style>
        <rect x="0" y="0" width="100%" height="100%" fill="white"/>{PLATE}
        <defs>{HOLE}</defs><g class="x a">{HOLE}</g><g style="visibility:hidden">{HOLE}</g>
        <circle class="b" cx="9" cy="9" r="1" fill="white"/>
        <g fill="none" stroke="red" stroke-dasharray="4 1">{disc("")}</g>
        <text>60</text><image href="absent.png"/>"""
    built = read(server, svg(body))
    assert built.report.section_area_mm2 == pytest.approx(2400 - pi)
    assert left_out(built) == {
        ("rect", "background"): 1,
        ("circle", "hidden"): 2,
        ("circle", "dashed"): 1,
        ("text", "annotation"): 1,
        ("image", "annotation"): 1,
    }


def test_layers_are_inkscapes_or_the_groups_in_the_root(server):
    content = svg(
        f'<g id="layer1" inkscape:groupmode="layer" inkscape:label="Cut it">{PLATE}</g>'
        f'<g id="holes" display="none">{HOLE}</g>'
    )
    assert area(server, content) == area(server, content, layers=["cut it"]) == 2400
    assert area(server, content, layers=["layer1", "holes"]) == pytest.approx(2400 - 25 * pi)
    assert fault(server, content, layers=["cut"]).reason == "UNKNOWN_NAME"


def test_an_open_path_is_rejected_with_the_place_of_the_gap(server):
    found = fault(server, svg('<path d="M5 5H30V30H5V5.5" fill="none" stroke="red"/>'))
    assert (found.reason, found.value, found.x_mm) == ("OPEN_OUTLINE", 0.5, 5)
    assert found.y_mm in (-5, -5.5)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "iso-8859-1", "windows-1252"])
def test_encodings_and_illustrators_entities(server, encoding):
    text = f"""<?xml version="1.0" encoding="{encoding.removesuffix("-sig")}"?>
        <!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "svg11.dtd" [
        <!ENTITY ns_svg "http://www.w3.org/2000/svg">]>
        <svg xmlns="&ns_svg;" width="9mm" viewBox="0 0 9 9"><g id="Träger">{PLATE}</g></svg>"""
    assert area(server, text.encode(encoding), layers=["Träger"]) == pytest.approx(2400)


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ('<path d="M0 0H9V9L3 x"/>', "bad path data"),
        ('<path d="M0 0H9V9\u00a0z"/>', "bad path data"),
        ('<rect width="3em" height="3"/>', "not a length"),
        ('<rect width="-3" height="3"/>', "negative"),
        (f'<g transform="rotate(1 2)">{PLATE}</g>', "transforms"),
        (f'<g style="transform: scale(2)">{PLATE}</g>', "CSS"),
        (f"<style>g > rect {{display: none}}</style>{PLATE}", "selector"),
        (f'<clipPath id="c">{HOLE}</clipPath><g clip-path="url(#c)">{PLATE}</g>', "clip"),
        (
            f'<clipPath id="c"><path d="M0 0H9V9H0"/></clipPath><g clip-path="url(#c)">{PLATE}</g>',
            "cut by a clip",
        ),
        ("<g>", "not sound XML"),
    ],
)
def test_what_would_be_misread_is_rejected_with_its_line(server, body, words):
    found = fault(server, svg(body))
    assert found.reason == "BAD_FILE"
    assert words in found.message
    assert " line " in found.message


def test_no_file_that_a_drawing_names_is_read(server, tmp_path):
    other = tmp_path / "other.svg"
    other.write_bytes(svg(f'<g id="a">{PLATE}</g>'))
    assert "not in the file" in fault(server, svg(f'<use href="{other}#a"/>')).message
    doctype = f'<!DOCTYPE svg [<!ENTITY other SYSTEM "{other}">]>'.encode()
    assert "another entity or file" in fault(server, doctype + svg("&other;")).message


def uses_of_uses(leaf, levels):
    groups = (f'<g id="g{i + 1}">' + f'<use href="#g{i}"/>' * 10 + "</g>" for i in range(levels))
    return svg(f'<defs><g id="g0">{leaf}</g>{"".join(groups)}</defs><use href="#g{levels}"/>')


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (uses_of_uses("", 30), "200000 entities"),
        (uses_of_uses(f'<path d="{"M0 0" * 9999}"/>', 9), "bytes of attributes"),
        (svg('<g id="a"><use href="#a"/></g>'), "100 levels"),
        (svg("<g>" * 99999), "100 levels"),
        (b'<!DOCTYPE a [<!ENTITY a "ha"><!ENTITY b "&a;&a;">]>' + svg("&b;"), "another entity"),
    ],
    ids=["uses", "uses of a long path", "a use of itself", "groups", "entities"],
)
def test_small_files_that_ask_for_much_work_are_refused(server, content, words):
    assert words in fault(server, content).message
