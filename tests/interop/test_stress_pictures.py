"""The marks of an analysis on a drawing, and the contour plot, as other libraries read them."""

import io
from cmath import phase
from math import degrees

import numpy as np
import pytest
import shapely
import svgelements
from composites import FLITCH, STEEL_MPA, TIMBER_MPA
from drawings import ANGLE, U_CHANNEL, box, disc, shape
from PIL import Image

PICTURES = ["FORMAT_PNG", "FORMAT_SVG_DRAWING"]
PIXELS_PER_MM = 5


class Sheet:
    """An SVG page, whose places can be turned into the section's and back."""

    def __init__(self, file, built, outline_id):
        elements = list(svgelements.SVG.parse(io.BytesIO(file.data), reify=False).elements())
        self.paths = [each for each in elements if isinstance(each, svgelements.Path)]
        self.texts = [each.text for each in elements if isinstance(each, svgelements.Text)]
        left, _, right, bottom = self.path(outline_id).bbox(transformed=False)
        self.scale = (right - left) / built.report.envelope_x_mm
        corners = [(x, y) for e in built.outline.loops for x, y in zip(e.x_mm, e.y_mm, strict=True)]
        self.origin = complex(left, -bottom) - complex(*np.min(corners, axis=0)) * self.scale

    def path(self, name):
        (found,) = (each for each in self.paths if each.id == name)
        return found

    def place(self, x, y):
        return (complex(x, -y) - self.origin) / self.scale

    def centre(self, name):
        left, top, right, bottom = self.path(name).bbox(transformed=False)
        return self.place((left + right) / 2, (top + bottom) / 2)

    def legend(self):
        """Returns the colours of the legend's boxes, from the lowest."""
        boxes = [(each.bbox(transformed=False), each.fill) for each in self.paths if len(each)]
        return [fill for (a, b, c, d), fill in boxes if (c - a, d - b) == pytest.approx((8, 7.5))]

    def colour_at(self, png, x, y):
        at = (self.origin + complex(x, y) * self.scale) * PIXELS_PER_MM
        image = Image.open(io.BytesIO(png.data))
        return image.getpixel((int(at.real), int(image.height - at.imag)))

    def band_at(self, png, x, y):
        colours = [(each.red, each.green, each.blue) for each in self.legend()]
        return colours.index(self.colour_at(png, x, y))


def plots_of(built):
    png, svg = (file for file in built.files if file.view == "stress")
    return png, svg


@pytest.mark.parametrize("drawing", [U_CHANNEL, ANGLE], ids=["channel", "angle"])
def test_the_drawing_marks_the_shear_centre_and_the_principal_axes(server, drawing):
    built = server.custom(drawing, analyze=True, formats=["FORMAT_SVG_DRAWING"])
    (file,) = built.files
    sheet, analysis, report = Sheet(file, built, "shell"), built.analysis, built.report
    centre = complex(analysis.shear_centre_x_mm, analysis.shear_centre_y_mm)
    assert sheet.centre("shear-centre") == pytest.approx(centre, abs=1e-3)
    centroid = complex(report.centroid_x_mm, report.centroid_y_mm)
    ends = [sheet.place(*each.end) - centroid for each in sheet.path("principal-axes")]
    turns = {round(degrees(phase(end)) - report.principal_angle_deg, 2) % 360 for end in ends}
    assert turns == {0, 90, 180, 270}
    assert b"shear centre" not in server.custom(drawing, formats=[file.format]).files[0].data


def test_each_band_of_a_bent_bar_lies_where_beam_theory_puts_it(server):
    loads = {"axial_n": 50 * 6000, "moment_x_n_mm": 60 * 100**3 / 12}  # The stress equals y.
    built = server.custom(shape(box(0, 0, 60, 100)), loads=loads, formats=PICTURES)
    assert [file.view for file in built.files] == ["", "stress", "", "stress"]
    png, svg = plots_of(built)
    sheet = Sheet(svg, built, "outline")
    assert [sheet.band_at(png, 20, y) for y in range(5, 100, 10)] == list(range(10))
    assert {"100 MPa", *map(str, range(0, 101, 10))} <= set(sheet.texts)
    assert sheet.centre("greatest").imag == pytest.approx(100, abs=1e-3)
    for band, colour in list(enumerate(sheet.legend()))[1:]:
        painted, _ = (each for each in sheet.paths if each.fill == colour)
        corners = [sheet.place(*each.end) for each in painted]
        region = shapely.MultiPoint([(at.real, at.imag) for at in corners])
        assert region.bounds == pytest.approx((0, 10 * band, 60, 100), abs=0.05)
    assert len(svg.data) < 15000


def test_the_bands_of_a_twisted_rod_are_rings(server):
    square = shape(box(-50, -50, 50, 50, 50))
    built = server.custom(square, loads={"torque_n_mm": 1e6}, formats=PICTURES)
    png, svg = plots_of(built)
    sheet = Sheet(svg, built, "outline")
    for angle in (0.4, 2, 4):
        points = [(r * np.cos(angle), r * np.sin(angle)) for r in np.arange(2.5, 50, 5)]
        assert [sheet.band_at(png, *point) for point in points] == list(range(10))
    assert len(svg.data) < 60000


def test_each_material_has_its_own_stress(server):
    built = server.custom(FLITCH, loads={"axial_n": 1e5}, formats=PICTURES)
    png, svg = plots_of(built)
    sheet = Sheet(svg, built, "outline")
    bands = [sheet.band_at(png, x, 60) for x in (25, 55, 85)]
    assert bands == [int(10 * TIMBER_MPA / STEEL_MPA), 9, 0]


def test_the_zones_round_sharp_corners_are_grey_only_in_the_material(server):
    ell = shape(box(0, 0, 100, 30), box(0, 0, 30, 100))
    loads = {"torque_n_mm": 1e5, "corner_distance_mm": 10}
    built = server.custom(ell, loads=loads, formats=PICTURES)
    png, svg = plots_of(built)
    sheet = Sheet(svg, built, "outline")
    assert sheet.centre("left-out") == pytest.approx(30 + 30j, abs=1e-3)
    inside, outside, beyond = (sheet.colour_at(png, at, at) for at in (24, 34, 21))
    assert (len(set(inside)), inside[0] < 240) == (1, True)
    assert outside == (255, 255, 255)
    assert len(set(beyond)) > 1


def test_a_members_views_gain_the_plot(server):
    built = server.member("Y", loads={"moment_x_n_mm": 1000}, formats=PICTURES)
    views = ["front", "side", "top", "iso", "stress", "", "stress"]
    assert [file.view for file in built.files] == views
    assert len({file.name for file in built.files}) == len(views)


def test_no_load_draws_one_band(server):
    built = server.custom(shape(circles=[disc(5)]), loads={}, formats=PICTURES)
    assert b">0 MPa<" in plots_of(built)[1].data
