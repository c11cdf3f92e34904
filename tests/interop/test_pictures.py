"""PNG, judged by which pixels have the shell's blue."""

import io

import numpy as np
import pytest
import shapely
from intents import cube, intent
from PIL import Image, ImageDraw, ImageFont
from shapes import polygon


def pixels_of(file):
    image = Image.open(io.BytesIO(file.data))
    assert (image.format, image.mode) == ("PNG", "RGB")
    return np.asarray(image).astype(int)


def is_shell(pixels):
    """In any light. The ink is darker, and the z axis is much bluer."""
    red, _, blue = np.moveaxis(pixels, 2, 0)
    return (red > 80) & (abs(blue / np.maximum(red, 1) - 0xE6 / 0xB4) < 0.02)


def check_silhouette(pixels, expected, least_pixels=300):
    """The picture shows this region, to one scale on both axes, and the right way round."""
    blue = is_shell(pixels)
    # Less the stray pixels at the rims of letters and lines.
    solid = blue & np.roll(blue, 1, 0) & np.roll(blue, 1, 1) & np.roll(blue, (1, 1), (0, 1))
    rows, columns = np.nonzero(solid)
    left, bottom, right, top = expected.bounds
    scale = max(np.ptp(columns) + 4, np.ptp(rows) + 4) / max(right - left, top - bottom)
    assert [np.ptp(columns) + 4, np.ptp(rows) + 4] == pytest.approx(
        [(right - left) * scale, (top - bottom) * scale], abs=4
    )
    assert max(np.ptp(columns), np.ptp(rows)) > least_pixels

    row, column = np.indices(blue.shape)
    x = (left + right) / 2 + (column + 0.5 - (columns.min() + columns.max()) / 2) / scale
    y = (bottom + top) / 2 - (row + 0.5 - (rows.min() + rows.max()) / 2) / scale
    inside = shapely.contains_xy(expected.buffer(-4 / scale), x, y)
    outside = ~shapely.contains_xy(expected.buffer(4 / scale), x, y)
    assert not (solid & outside).any()
    assert not (inside & (pixels == 255).all(axis=2)).any()
    return inside


def is_ink(pixels):
    return pixels.sum(axis=2) < 280


def isometric(section, length):
    """The prism's shadow along (1, -1, 1), with z up."""
    across, up = np.array([1, 1]) / 2**0.5, np.array([-1, 1]) / 6**0.5
    floor = shapely.transform(section, lambda xy: np.column_stack([xy @ across, xy @ up]))
    rise = np.array([0, length * 2 / 6**0.5])
    walls = [
        shapely.MultiPoint([a, b, b + rise, a + rise]).convex_hull
        for ring in (floor.exterior, *floor.interiors)
        for a, b in zip(*(np.array(ring.coords)[part] for part in np.s_[:-1, 1:]), strict=True)
    ]
    return shapely.union_all([floor, shapely.transform(floor, lambda xy: xy + rise), *walls])


def test_the_four_views_show_the_member(server, profile):
    built = server.member(profile, length_mm=40, formats=["FORMAT_PNG"])
    assert [file.view for file in built.files] == ["front", "side", "top", "iso"]
    front, side, top, iso = map(pixels_of, built.files)
    section = polygon(server.section(profile).outline, 1e-3)
    left, near, right, far = section.bounds
    check_silhouette(front, shapely.box(left, 0, right, 40))
    check_silhouette(side, shapely.box(near, 0, far, 40))
    check_silhouette(iso, isometric(section, 40).buffer(1e-6))
    # A flat face has one shade, so no edge of a triangle shows.
    assert len(np.unique(top[check_silhouette(top, section)], axis=0)) == 1


@pytest.mark.parametrize(
    ("profile", "in_front", "at_side"), [("Square", 0, 0), ("T", 2, 1), ("Cross", 2, 2)]
)
def test_visible_edges_are_drawn_and_hidden_ones_are_not(server, profile, in_front, at_side):
    sharp = {"fillet_mm": 0, "corner_radius_mm": 0}
    files = server.member(profile, sharp, length_mm=40, formats=["FORMAT_PNG"]).files
    for file, inner_edges in zip(files, (in_front, at_side), strict=False):
        row = pixels_of(file)[400:401]
        (blue,) = np.nonzero(is_shell(row)[0])
        assert np.count_nonzero(np.diff(blue) > 1) == inner_edges
        assert is_ink(row)[0, blue[0] - 3 : blue[0]].any()


def test_a_sections_picture_shows_it_with_its_straps(server, profile):
    built = server.section(profile, {"bundle_count": 4}, formats=["FORMAT_PNG"])
    (file,) = built.files
    stage = pixels_of(file)[:, :800]  # Without the key.
    section = polygon(built.outline, 1e-3)
    check_silhouette(stage, section)
    orange = (abs(stage - [0xE8, 0x71, 0x0A]).sum(axis=2) < 30).sum()
    expected = built.report.strap_area_mm2 / section.area
    assert orange / is_shell(stage).sum() == pytest.approx(expected, rel=0.25)


def test_a_slender_members_isometric_view_has_a_short_length_beside_it(server, profile):
    built = server.member(profile, length_mm=400, formats=["FORMAT_PNG"])
    width = max(built.report.envelope_x_mm, built.report.envelope_y_mm)
    short = isometric(polygon(server.section(profile).outline, 1e-3), width / 2)
    check_silhouette(pixels_of(built.files[3])[:, :355], short.buffer(1e-6), least_pixels=170)


def heading_of(built):
    """Which pixels have ink, in the band that holds the first picture's heading."""
    return pixels_of(built.files[0])[:52].sum(axis=2) < 600


@pytest.mark.parametrize("name", ["Bracket <b>&", "Кронштейн", "Größe Ø8 ½″", "Βάση"])
def test_a_heading_is_the_name_as_pillow_draws_it(server, name):
    built = server.part(intent(cube(10), name=name), formats=["FORMAT_PNG"])
    assert not built.warnings
    ours = heading_of(built)
    rows, columns = np.nonzero(ours)
    ours = ours[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1]

    font = ImageFont.truetype("DejaVuSans.ttf", 220, layout_engine=ImageFont.Layout.BASIC)
    page = Image.new("L", (3000, 400))
    for i, letter in enumerate(name):  # One at a time, with no kerning.
        ImageDraw.Draw(page).text((sum(map(font.getlength, name[:i])), 0), letter, 255, font)
    theirs = np.asarray(page.crop(page.getbbox()).resize(ours.shape[::-1])) > 60
    assert np.mean(ours == theirs) > 0.85


def test_a_name_that_cannot_be_drawn_is_left_out_with_a_warning(server):
    names = ["支架", "قاعدة", "תושבת", "कोष्ठक", "Cafe\u0301", "a\u202eb", "M8 \U0001f529", "\uef00"]
    parts = [server.part(intent(cube(10), name=name), formats=["FORMAT_PNG"]) for name in names]
    said = server.part(
        intent(cube(10), name="Part (its name cannot be drawn here)"), formats=["FORMAT_PNG"]
    )
    for built in parts:
        assert [(w.reason, w.parameter) for w in built.warnings] == [("NAME_NOT_DRAWN", "name")]
        assert [file.data for file in built.files] == [file.data for file in said.files]
    assert not server.part(intent(cube(10), name=names[0]), formats=["FORMAT_STEP"]).warnings


@pytest.mark.parametrize("count", [50, 62, 64])
def test_a_wide_name_is_made_small_enough_for_the_page(server, count):
    name = "W" * (count - 1) + "_"
    heading = heading_of(server.part(intent(cube(10), name=name), formats=["FORMAT_PNG"]))
    rows, columns = np.nonzero(heading)
    # The underscore is the only ink below the line, and it comes last.
    assert columns[rows == rows.max()].max() == columns.max()
    assert 750 < columns.max() < 880


def test_a_name_that_is_cut_short_ends_in_an_ellipsis(server):
    whole, cut = (
        heading_of(server.part(intent(cube(10), name="i" * count), formats=["FORMAT_PNG"]))
        for count in (64, 65)
    )
    more = (cut & ~whole).any(axis=0)
    assert np.count_nonzero(np.diff(more.astype(int)) == 1) == 3
