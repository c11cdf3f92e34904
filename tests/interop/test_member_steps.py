"""The STEP of standard and custom members, read by OpenCASCADE and by a kernel that is not it."""

import random
from cmath import rect
from math import pi

import arris
import pytest
from build123d import import_step
from drawings import LARGE, box, bulged, disc, hole, placed, polygon, ring_of, shape
from harness import api, saved
from plain_shapes import PLAIN
from streams import joined, stream_member
from test_solids import check_against_the_report


def check_with_both_readers(built, folder):
    check_against_the_report(import_step(saved(built.files[0], folder)), built)
    model = arris.Model()
    (solid,) = model.read_step(built.files[0].data.decode(), heal=False).solids
    assert list(model.check(solid.body, "full").violations) == []
    volume = model.mass_properties(solid.body).volume
    assert volume == pytest.approx(built.member.volume_mm3, rel=1e-6)


def corners(draw, count):
    """Returns points round the origin, which keep 20 mm from it if they are joined in turn."""
    spokes = (rect(draw.uniform(40, 50), 2 * pi * i / count) for i in range(count))
    return [(spoke.real, spoke.imag) for spoke in spokes]


def holes(draw):
    cells = draw.sample([(x, y) for x in range(-12, 13, 4) for y in range(-12, 13, 4)], 30)
    return [hole(draw.uniform(0.05, 1.3), x, y) for x, y in cells[: draw.choice([0, 1, 30])]]


def whole_circles(draw):
    return shape(circles=[disc(draw.uniform(20, 900)), *holes(draw)])


def arcs_of_over_half_a_turn(draw):
    half = draw.uniform(15, 30)
    bulges = [draw.choice([draw.uniform(1.01, 4), 1]), draw.choice([0, 1e-3, -0.05]), 0, 0]
    square = (-half, -half), (half, -half), (half, half), (-half, half)
    if bulges[0] > 1:
        bulges[1] = 0
    outline = bulged(*((*point, bulge) for point, bulge in zip(square, bulges, strict=True)))
    return shape(outline, circles=holes(draw))


def tiny_sides(draw):
    points = []
    for x, y in corners(draw, draw.randint(5, 9)):
        step = complex(-y, x) / abs(complex(x, y)) * 10 ** draw.uniform(-5.7, -3)
        points += [(x, y), (x + step.real, y + step.imag)]
    return shape(polygon(*points), circles=holes(draw))


def tiny_arcs(draw):
    points = [(*at, 10 ** draw.uniform(-6, 0)) for at in corners(draw, draw.randint(5, 12))]
    return shape(polygon(*points), circles=holes(draw))


def bitten_box(draw):
    bites = [hole(draw.uniform(2, 8), 30 + draw.uniform(-1.9, 1.9), y) for y in (-18, 0, 18)]
    return shape(box(-30, -30, 30, 30), circles=[disc(draw.uniform(6, 9), -34), *bites])


@pytest.mark.parametrize(
    "kind", [whole_circles, arcs_of_over_half_a_turn, tiny_sides, tiny_arcs, bitten_box]
)
def test_random_custom_sections(server, kind, tmp_path):
    built_count = 0
    for seed in range(8):
        draw = random.Random(seed)
        drawing = placed(kind(draw), draw.uniform(0, 360), draw.choice([0, 700 - 300j]))
        if server.batch([{"custom": drawing}])[0].HasField("rejection"):
            continue
        length = draw.choice([0.1, 33.3, 100000])
        built = server.custom_member(drawing, length_mm=length, formats=["FORMAT_STEP"])
        check_with_both_readers(built, tmp_path)
        built_count += 1
    assert built_count >= 6


@pytest.mark.parametrize("draw", LARGE)
def test_sections_of_many_points(server, draw, tmp_path):
    check_with_both_readers(server.custom_member(draw(60), formats=["FORMAT_STEP"]), tmp_path)


@pytest.mark.parametrize("name", [*PLAIN, "IPE 300", "UPN 200", "RHS 100x50x5"])
def test_plain_profiles_and_standard_shapes(server, name, tmp_path):
    check_with_both_readers(server.member(name, PLAIN.get(name), formats=["FORMAT_STEP"]), tmp_path)


def test_a_member_of_20000_sides_needs_no_worker(start_server):
    section = {"custom": shape(ring_of(20000, lambda i: 5000 + i // 2 % 2))}
    with start_server("--workers=0") as server:
        reply = joined(stream_member(server, section, formats=["FORMAT_STEP"]))
    (file,) = api.BuildMemberResponse.FromString(reply).files
    counts = [
        file.data.count(kind) for kind in (b"=VERTEX_POINT", b"=EDGE_CURVE", b"=ADVANCED_FACE")
    ]
    assert counts == [2 * 20000, 3 * 20000, 20000 + 2]
    assert file.data.endswith(b"END-ISO-10303-21;\n")
