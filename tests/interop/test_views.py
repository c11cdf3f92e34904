"""A part's views and sections, measured in pixels with the scale bar that each picture has."""

import io
from math import copysign, hypot, pi, sqrt

import grpc
import numpy as np
import pytest
from harness import api, failure
from intents import box, cube, cylinder, entry, hole, on, steps
from PIL import Image
from scipy import ndimage

TINTS = [(0xF9, 0xD9, 0xA0), (0xB9, 0xE4, 0xB0), (0xF5, 0xB8, 0xC4)]
BLOCK = steps(box(60, 40, 20, centered=False), name="block")
APART = steps(cube(10), *on("other", cube(10, x=30)))


def pixels_of(file):
    return np.asarray(Image.open(io.BytesIO(file.data))).astype(int)


def pictures(server, part, *views):
    return [pixels_of(file) for file in server.part(part, views=list(views)).files]


def pixels_per_mm(pixels, bar_mm):
    """Measures the bar's two ticks, in a row of pixels just above its line."""
    is_dark = pixels[877].sum(axis=1) < 500
    right = np.nonzero(is_dark)[0].max()
    along = pixels[879:881, :right].sum(axis=2).min(axis=0) < 500
    return (right - np.nonzero(~along)[0].max() - 2) / bar_mm


def cut_face(pixels, body=0):
    """Returns the pixels of one body's tint, with the hatching and half of the outline."""
    tinted = (pixels == TINTS[body]).all(axis=2)
    tinted[:100] = False  # The key is there.
    return ndimage.binary_dilation(ndimage.binary_closing(tinted, np.ones((5, 5))))


def solid(pixels):
    """Returns the pixels that are well inside the drawn solid."""
    return ndimage.binary_opening(pixels.sum(axis=2) < 720, np.ones((7, 7)))


def centre_of(mask):
    """Returns how far the mask's centroid is right of and above the drawing's centre, in pixels."""
    row, column = ndimage.center_of_mass(mask)
    return np.array([column - 439.5, 444.5 - row])


CUP = steps(cylinder(50, 40), entry("shell", thickness=6, open_face="top"))
BUBBLE = steps(cube(50), entry("sphere", radius=15, op="cut"))
BALL_IN_BUBBLE = BUBBLE | {"steps": [*BUBBLE["steps"], entry("sphere", radius=8)]}
STEPPED = steps(box(50, 50, 10, z=5), box(20, 30, 10, z=15))


@pytest.mark.parametrize(
    ("part", "view", "bar_mm", "area"),
    [
        (CUP, {"section": "xz"}, 10, 50 * 40 - 38 * 34),
        (CUP, {"section": "xy"}, 10, pi * (25**2 - 19**2)),
        (CUP, {"section": "yz", "offset": 22}, 10, 2 * sqrt(25**2 - 22**2) * 40),
        (BUBBLE, {"section": "yz"}, 10, 50**2 - pi * 15**2),
        (BUBBLE, {"section": "xy", "offset": 9}, 10, 50**2 - pi * 12**2),
        (BALL_IN_BUBBLE, {"section": "xz"}, 10, 50**2 - pi * 15**2 + pi * 8**2),
        (BUBBLE, {"section": {"normal": [1, 1, 0]}}, 20, 50 * hypot(50, 50) - pi * 15**2),
        (steps(cube(50)), {"section": {"normal": [1, 1, 1]}}, 20, 3 * sqrt(3) / 4 * 50**2),
        (steps(cube(50)), {"section": "xz", "from": "iso"}, 20, 50**2 / sqrt(3)),
        # The plane holds a face, which is hatched only if its material is behind the plane.
        (STEPPED, {"section": "xy", "offset": 10}, 10, 50 * 50),
        (STEPPED, {"section": "xy", "offset": 10, "from": "bottom"}, 10, 20 * 30),
        (steps(cube(50, x=9000), hole(20)), {"section": "yz"}, 10, 50 * 30),
    ],
)
def test_the_hatched_area_is_that_of_the_cut(server, part, view, bar_mm, area):
    (pixels,) = pictures(server, part, view)
    scale = pixels_per_mm(pixels, bar_mm)
    assert cut_face(pixels).sum() / scale**2 == pytest.approx(area, rel=0.03)


def test_each_body_has_its_own_tint_and_slope(server):
    part = steps(cube(50), hole(30), *on("pin", cylinder(30, 50)), *on("far", cube(5, z=40)))
    (pixels,) = pictures(server, part, {"section": "xy", "offset": 0})
    scale = pixels_per_mm(pixels, 10)
    faces = [cut_face(pixels, body) for body in range(3)]
    areas = [face.sum() / scale**2 for face in faces]
    assert areas == pytest.approx([50**2 - pi * 15**2, pi * 15**2, 0], rel=0.03)

    def change_along(face, step):
        moved = np.roll(pixels, step, axis=(0, 1))
        return abs(pixels - moved)[ndimage.binary_erosion(face, iterations=8)].mean()

    rising, falling = (-3, 3), (3, 3)
    assert change_along(faces[0], rising) < 1 < 10 < change_along(faces[0], falling)
    assert change_along(faces[1], falling) < 1 < 10 < change_along(faces[1], rising)


@pytest.mark.parametrize(
    ("view", "right", "up"),
    [
        ({"section": "xz"}, 12, 5),
        ({"section": "xz", "from": "back"}, -12, 5),
        ({"section": {"normal": [0, -1, 0], "u": [0, 0, 1]}}, 5, -12),
        ({"section": {"normal": [0, 3, 0], "origin": [0, 20, 0]}, "offset": -20}, -12, 5),
    ],
)
def test_a_section_is_seen_from_the_side_asked_for(server, view, right, up):
    (pixels,) = pictures(server, steps(cube(50), cube(8, x=12, z=5, op="cut")), view)
    face = cut_face(pixels)
    cavity = ndimage.binary_fill_holes(face) & ~face
    assert centre_of(cavity) / pixels_per_mm(pixels, 10) == pytest.approx([right, up], abs=0.3)


def test_only_the_near_side_is_taken_away(server):
    part = steps(box(20, 40, 20), box(50, 5, 50, y=20))
    near, far = pictures(server, part, {"section": "xz"}, {"section": "xz", "from": "+y"})
    areas = [solid(each).sum() / pixels_per_mm(each, 10) ** 2 for each in (near, far)]
    assert areas == pytest.approx([50**2, 20**2], rel=0.03)


@pytest.mark.parametrize(
    ("view", "right", "up"),
    [
        ("front", (1, 0, 0), (0, 0, 1)),
        ("back", (-1, 0, 0), (0, 0, 1)),
        ("left", (0, -1, 0), (0, 0, 1)),
        ("right", (0, 1, 0), (0, 0, 1)),
        ("top", (1, 0, 0), (0, 1, 0)),
        ("bottom", (1, 0, 0), (0, -1, 0)),
        (" -X", (0, -1, 0), (0, 0, 1)),
        ([0, 0, -1e-300], (1, 0, 0), (0, -1, 0)),
        ([1e300, 1e300, 0], (-(0.5**0.5), 0.5**0.5, 0), (0, 0, 1)),
        ([0, -3, 4], (1, 0, 0), (0, 0.8, 0.6)),
    ],
)
def test_a_view_looks_from_its_side(server, view, right, up):
    """Two tiny cubes fix the bounding box, and the ball's place in it is measured."""
    corners = [cube(0.1, x=at, y=at, z=at) for at in (-24.95, 24.95)]
    place = np.array([14, -9, 5])
    (pixels,) = pictures(server, steps(entry("sphere", radius=6, x=14, y=-9, z=5), *corners), view)
    ball = solid(pixels)
    scale = sqrt(ball.sum() / pi) / 6
    assert centre_of(ball) / scale == pytest.approx([place @ right, place @ up], abs=0.4)


@pytest.mark.parametrize(("size", "bar_mm"), [(0.05, 0.01), (7, 2), (20, 5), (4000, 1000)])
def test_the_scale_bar_is_a_round_length_on_the_standard_views_too(server, size, bar_mm):
    pixels = pixels_of(server.part(steps(cube(size)), formats=["FORMAT_PNG"]).files[0])
    width = np.count_nonzero(solid(pixels).any(axis=0))
    assert width / pixels_per_mm(pixels, bar_mm) == pytest.approx(size, rel=0.02)


@pytest.mark.parametrize("view", ["back", "bottom", [-1, 2, -1], [0, 1, 1], [-3, -1, 9]])
def test_nothing_runs_off_the_page(server, view):
    (pixels,) = pictures(server, BLOCK, view)
    pixels[3:-3, 3:-3] = 255
    assert (pixels == 255).all()


def test_views_follow_the_formats_and_each_has_its_own_name(server):
    views = ["front", "+y", "back", [1, 1, 1], [1, 2, 1], {"section": "xz"}, {"section": "xz"}]
    rest = ["back", "back-2", "direction", "direction-2", "section-xz", "section-xz-2"]
    alone = server.part(BLOCK, views=views).files
    assert [file.view for file in alone] == ["front", *rest]
    files = server.part(BLOCK, views=views, formats=["FORMAT_PNG", "FORMAT_STL"]).files
    assert [file.view for file in files] == ["front", "side", "top", "iso", "", "front-2", *rest]
    assert [file.name for file in files[5:]] == [f"block-part-{f.view}.png" for f in files[5:]]
    assert {file.media_type for file in alone} == {"image/png"}
    assert [file.data for file in files[5:]] == [file.data for file in alone]
    assert files[0].data == alone[0].data


@pytest.mark.parametrize(
    ("view", "path", "reason"),
    [
        ("botom", "", "UNKNOWN_NAME"),
        ("x", "", "UNKNOWN_NAME"),
        (3, "", "BAD_VALUE"),
        (None, "", "MISSING"),
        ([0, 0, 0], "", "BAD_VALUE"),
        ([1, 1], "", "BAD_VALUE"),
        ([1, "1", 1], "[1]", "BAD_VALUE"),
        ({}, ".section", "MISSING"),
        ({"section": "zx"}, ".section", "UNKNOWN_NAME"),
        ({"section": "xz", "ofset": 1}, ".ofset", "UNKNOWN_PARAMETER"),
        ({"section": "xz", "offset": 1, "Offset": 2}, ".offset", "CONFLICT"),
        ({"section": "xz", "offset": "w / 2"}, ".offset", "BAD_VALUE"),
        ({"section": "xz", "from": "top"}, ".from", "OUT_OF_RANGE"),
        ({"section": {"origin": [1, 1, 1]}}, ".section.normal", "MISSING"),
        ({"section": {"normal": [0, 0, 0]}}, ".section.normal", "BAD_VALUE"),
        ({"section": {"normal": "+z", "u": [0, 0, -2]}}, ".section.u", "OUT_OF_RANGE"),
        ({"section": {"normal": "+z", "v": [0, 1, 0]}}, ".section.v", "UNKNOWN_PARAMETER"),
        (
            {"section": {"normal": "+z", "origin": [0, 0, 1e9]}},
            ".section.origin[2]",
            "OUT_OF_RANGE",
        ),
    ],
)
def test_a_bad_view_is_rejected_by_its_path(server, view, path, reason):
    error = failure(server.part, BLOCK, views=["top", view])
    assert [(v.parameter, v.reason) for v in error.rejection.violations] == [
        ("views[1]" + path, reason)
    ]
    assert error.fields == ["views[1]" + path]


@pytest.mark.parametrize("number", [float("nan"), float("inf")])
def test_an_offset_must_be_finite(server, number):
    request = api.BuildPartRequest()
    request.views.add().struct_value.update({"section": "xy", "offset": number})
    violations = failure(server.stub.BuildPart, request).rejection.violations
    assert (violations[0].parameter, violations[0].reason) == ("views[0].offset", "NOT_FINITE")


@pytest.mark.parametrize(
    ("part", "view", "limit"),
    [
        (BLOCK, {"section": "xz", "offset": 41}, 40),
        (BLOCK, {"section": "xy", "offset": 0}, 0),
        (BLOCK, {"section": "xy", "offset": 20}, 20),
        (BLOCK, {"section": "yz", "offset": -1e300}, 0),
        (BLOCK, {"section": {"origin": [0, 0, 50], "normal": [0, 0, -2]}}, 30),
        (BLOCK, {"section": {"normal": [3, 4, 0]}, "offset": 99}, 60 * 0.6 + 40 * 0.8),
        (APART, {"section": "yz", "offset": 20}, 25),
        (APART | {"steps": [*APART["steps"], cube(2, x=6)]}, {"section": "yz"}, 7),
    ],
)
def test_a_plane_that_misses_gets_the_nearest_offset_that_cuts(server, part, view, limit):
    (fault,) = failure(server.part, part, views=["top", view]).rejection.violations
    assert (fault.parameter, fault.reason) == ("views[1].offset", "TOUCHES_NOTHING")
    assert fault.limit == pytest.approx(limit, abs=0.002)
    assert len(server.part(part, views=[view | {"offset": fault.limit}]).files) == 1
    past = fault.limit + copysign(1e-5, fault.value - fault.limit)
    assert failure(server.part, part, views=[view | {"offset": past}]).reason == "TOUCHES_NOTHING"


def test_there_may_be_twelve_views(server):
    assert len({file.name for file in server.part(BLOCK, views=["iso"] * 12).files}) == 12
    (fault,) = failure(server.part, BLOCK, views=["iso"] * 13).rejection.violations
    assert (fault.parameter, fault.value, fault.limit) == ("views", 13, 12)


def test_a_part_with_extras_has_no_views(server):
    scripted = BLOCK | {"extras": "pass"}
    error = failure(server.part, scripted, formats=["FORMAT_BUILD123D"], views=["top"])
    assert [v.reason for v in error.rejection.violations] == ["EXTRAS_NOT_RUN"]


def test_a_reply_that_its_views_make_too_large_says_so(start_server):
    with start_server("--max-reply-bytes=100000") as small:
        error = failure(small.part, BLOCK, formats=["FORMAT_STL"], views=["iso"] * 12)
    assert error.code == grpc.StatusCode.RESOURCE_EXHAUSTED
    assert "ask for fewer views" in error.message
    assert "fewer formats" not in error.message
