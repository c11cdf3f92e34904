"""Writes DXF files with ezdxf and SVG files by hand, and sends them as sections."""

import io
from itertools import pairwise

import ezdxf
from harness import api, failure

PLATE = [(0, 0), (60, 0), (60, 40), (0, 40)]
PLATE_AREA = 2400


def document(units=4, version="R2010"):
    made = ezdxf.new(version, setup=["linetypes"])
    made.header["$INSUNITS"] = units
    return made


def dxf_bytes(made):
    text = io.StringIO()
    made.write(text)
    return made.encode(text.getvalue())


def dxf(draw, **options):
    """Returns a file in whose model space `draw` has drawn."""
    made = document(**options)
    draw(made.modelspace())
    return dxf_bytes(made)


def plate_and(draw, **options):
    def both(space):
        space.add_lwpolyline(PLATE, close=True)
        draw(space)

    return dxf(both, **options)


def add_lines(space, points, **attributes):
    for start, end in pairwise(points):
        space.add_line(start, end, dxfattribs=attributes)


def bare_dxf(*groups):
    """Returns a file in mm that has only these groups, each a code and a value, as its entities."""
    header = [(0, "SECTION"), (2, "HEADER"), (9, "$INSUNITS"), (70, 4), (0, "ENDSEC")]
    whole = [*header, (0, "SECTION"), (2, "ENTITIES"), *groups, (0, "ENDSEC"), (0, "EOF")]
    return "".join(f"{code}\n{value}\n" for code, value in whole).encode()


def svg(body, size='width="100mm" height="100mm" viewBox="0 0 100 100"'):
    namespaces = (
        'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
        'xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape"'
    )
    return f"<svg {namespaces} {size}>\n{body}\n</svg>".encode()


def read(server, content, params=None, formats=(), **options):
    section = {"drawing": {"content": content, **options}, "params": params}
    return server.stub.BuildSection(api.BuildSectionRequest(section=section, formats=formats))


def area(server, content, **options):
    return read(server, content, **options).report.section_area_mm2


def fault(server, content, **options):
    (violation,) = failure(read, server, content, **options).rejection.violations
    return violation


def left_out(built):
    return {(each.kind, each.cause): each.count for each in built.drawing.left_out}
