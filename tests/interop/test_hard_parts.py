"""Parts that the CAD kernel tends to get wrong are right or refused, in every format."""

import io
import random
import runpy
from math import atan2, cos, dist, hypot, pi, sin, sqrt, tan, tau

import build123d as bd
import numpy as np
import pytest
import shapely
import trimesh
from exact_volume import exact_volume
from finish_cases import ellipse_perimeter, tub_volume
from harness import failure, saved
from intents import box, cylinder, entry, hole, intent
from part_cases import SPANDREL, circle, disc, lofted, prism, xyz

FORMATS = ["FORMAT_STEP", "FORMAT_STL", "FORMAT_BUILD123D"]
SIZE_NAMES = {"chamfer": "distance", "fillet": "radius"}


def check_everywhere(server, part, volume, folder, error=1e-6, has_script=True):
    """The report, the STEP file, the mesh and the script all have this volume."""
    built = server.part(part, formats=FORMATS if has_script else FORMATS[:2])
    report = built.report
    assert server.part(part).report == report
    assert report.volume_mm3 == pytest.approx(volume, rel=error)

    read = bd.import_step(saved(built.files[0], folder))
    scripted = [runpy.run_path(saved(file, folder))["part"] for file in built.files[2:]]
    for solid in (read, *scripted):
        assert solid.is_valid
        assert exact_volume(solid) == pytest.approx(report.volume_mm3, rel=1e-5)
    mesh = trimesh.load_mesh(io.BytesIO(built.files[1].data), "stl")
    assert mesh.is_volume
    stray = 4e-4 * dist(xyz(report.min_mm), xyz(report.max_mm))
    assert mesh.volume == pytest.approx(report.volume_mm3, abs=stray * report.surface_area_mm2)
    return report, mesh


def leaning_cylinder(radius, shift, height):
    return (
        entry("circle", "a", radius=radius),
        entry("circle", "b", radius=radius, u=shift, offset=height),
        entry("loft", sections=["a", "b"], ruled=True),
    )


@pytest.mark.parametrize("seed", range(8))
def test_a_freeform_face_has_the_area_volume_and_centroid_of_its_formula(server, seed):
    """Square to its axis, a leaning cylinder's section is an ellipse."""
    draw = random.Random(seed).uniform
    scale = 10 ** draw(-1, 2)
    radius, shift, height = (scale * draw(5, 30) for _ in range(3))
    slant = hypot(shift, height)
    report = server.part(intent(*leaning_cylinder(radius, shift, height))).report
    side = ellipse_perimeter(radius, radius * height / slant) * slant
    assert report.volume_mm3 == pytest.approx(pi * radius**2 * height, rel=1e-7)
    assert report.faces[1].area_mm2 == pytest.approx(side, rel=1e-7)
    for centre in (report.centroid_mm, report.faces[1].centre_mm):
        assert xyz(centre) == pytest.approx([shift / 2, 0, height / 2], abs=1e-7 * slant)


def test_faces_with_freeform_edges_have_their_area(server):
    part = intent(cylinder(20, 40), cylinder(20, 40, axis="x", op="intersect"))
    assert server.part(part).report.surface_area_mm2 == pytest.approx(1600, rel=1e-8)


def test_a_small_part_far_from_the_origin_is_measured(server):
    report = server.part(intent(entry("sphere", radius=0.01, x=90000, y=-90000))).report
    assert report.volume_mm3 == pytest.approx(4e-6 / 3 * pi, rel=1e-6)


@pytest.mark.parametrize(("radius", "shift", "height", "wall"), [(15, 20, 30, 1), (12, 7, 25, 2.5)])
def test_the_shell_of_an_eccentric_loft(server, radius, shift, height, wall, tmp_path):
    """The cavity's section is the ellipse's inward offset, whose area is by Steiner's formula."""
    lean = height / hypot(shift, height)
    bore = pi * radius**2 * lean - ellipse_perimeter(radius, radius * lean) * wall + pi * wall**2
    part = intent(
        *leaning_cylinder(radius, shift, height), entry("shell", thickness=wall, open_face="top")
    )
    volume = pi * radius**2 * height - (height - wall) * bore / lean
    check_everywhere(server, part, volume, tmp_path)


def tub(bottom, top, height, wall):
    """Each end is a rounded rectangle's width, height and corner radius."""
    names = ("width", "height", "corner_radius")
    return intent(
        entry("rectangle", "a", **dict(zip(names, bottom, strict=True))),
        entry("rectangle", "b", offset=height, **dict(zip(names, top, strict=True))),
        entry("loft", sections=["a", "b"]),
        entry("shell", thickness=wall, open_face="top"),
    )


@pytest.mark.parametrize(
    "sizes",
    [
        ((90, 50, 8), (100, 60, 8), 40, 2),
        ((80, 50, 10), (100, 70, 10), 40, 2),
        ((100, 60, 5), (110, 70, 5), 30, 1.5),
        ((40, 40, 15), (42, 40, 15), 40, 1),
        ((120, 80, 15), (70, 60, 8), 50, 3),
    ],
)
def test_the_shell_of_a_loft_between_rounded_rectangles(server, sizes, tmp_path):
    check_everywhere(server, tub(*sizes), tub_volume(*sizes), tmp_path, 1e-7, has_script=False)
    refused = failure(server.part, tub(*sizes), formats=["FORMAT_BUILD123D"])
    assert refused.reason == "UNSUPPORTED_FORMAT"


@pytest.mark.parametrize("seed", range(4))
def test_the_shell_of_a_revolved_dome(server, seed, tmp_path):
    draw = random.Random(seed).uniform
    radius, wall = (17, 2.5) if seed == 0 else (round(draw(8, 40), 1), round(draw(0.5, 4), 1))
    points = [[-radius, 0], [radius, 0], [radius, radius, radius], [-radius, radius, radius]]
    part = intent(
        entry("polygon", "half", points=points),
        entry("revolve", profile="half", axis="+x", angle_deg=180),
        entry("shell", thickness=wall, open_face="-z"),
    )
    volume = 2 / 3 * pi * (radius**3 - (radius - wall) ** 3)
    report, _ = check_everywhere(server, part, volume, tmp_path)
    assert {face.surface_type for face in report.faces} == {"sphere", "plane"}


def test_a_face_that_is_tangent_to_two_of_its_neighbours_opens_straight_outward(server, tmp_path):
    part = intent(*prism("slot", length=18, width=13), entry("shell", thickness=3, open_face="-y"))
    volume = 10 * (5 * 13 + disc(13)) - 4 * (5 * 7 + disc(7)) - 4 * 5 * 3
    check_everywhere(server, part, volume, tmp_path)


def test_such_a_face_opens_no_wider_than_the_cavity_under_it(server, tmp_path):
    """The section is an equilateral triangle, whose corner radius is under the thickness."""
    part = intent(
        entry("polygon", "s", plane="xz", points=[[5, 0, 1], [35, 0, 1], [20, 15 * sqrt(3), 1]]),
        entry("revolve", profile="s", axis="z"),
        entry("shell", thickness=2, open_face="-z"),
    )
    inner_side = 30 - 4 * sqrt(3)
    section = sqrt(3) / 4 * 30**2 - (3 * sqrt(3) - pi)
    cavity = sqrt(3) / 4 * inner_side**2 + 2 * inner_side
    check_everywhere(server, part, tau * 20 * (section - cavity), tmp_path)


def blended_prism(points, kind, size):
    return intent(
        *prism("polygon", points=points), entry(kind, edges="top", **{SIZE_NAMES[kind]: size})
    )


def blended_volume(points, kind, size):
    """Each slice of the blend is a mitred offset of the outline, which runs counter-clockwise."""
    outline = shapely.Polygon(points)
    ways = [atan2(*side[::-1]) for side in np.roll(points, -1, axis=0) - points]
    corners = sum(tan((way - ways[i - 1]) / 2) for i, way in enumerate(ways))
    inset, inset_squared = (1 / 2, 1 / 3) if kind == "chamfer" else (SPANDREL, 5 / 3 - pi / 2)
    return 10 * outline.area - outline.length * inset * size**2 + corners * inset_squared * size**3


def check_blend(server, points, kind, size, folder):
    part = blended_prism(points, kind, size)
    check_everywhere(server, part, blended_volume(points, kind, size), folder)


def kinked(angle):
    return [[0, 0], [10, 0], [20, 10 * tan(angle)], [20, 10], [0, 10]]


@pytest.mark.parametrize("kind", SIZE_NAMES)
def test_a_blend_turns_a_shallow_corner(server, kind, tmp_path):
    chance = random.Random(kind)
    shallow = [chance.choice([-1, 1]) * 10 ** chance.uniform(-2.5, -1) for _ in range(4)]
    for angle in (0.05, -0.05, *shallow):
        check_blend(server, kinked(angle), kind, chance.choice([0.5, 1, 2]), tmp_path)
    for angle in (1e-5, 0.11, -0.11):
        check_blend(server, kinked(angle), kind, 1, tmp_path)


@pytest.mark.parametrize(("kind", "size"), [("chamfer", 0.5), ("fillet", 1)])
def test_a_blend_turns_the_shallow_corners_of_a_tapered_lever(server, kind, size, tmp_path):
    """Each slice of the blend is the union of the inset discs and the inset arm."""
    arm = [[0, -15], [70, -10], [70, 10], [0, 15]]
    part = intent(
        cylinder(30, 6),
        cylinder(20, 6, x=70),
        entry("polygon", "arm", points=arm, offset=-3),
        entry("extrude", profile="arm", distance=6),
        entry(kind, edges="top", **{SIZE_NAMES[kind]: size}),
    )

    def area(inset):
        side = inset * hypot(70, 5) / 70
        discs = [shapely.Point(x, 0).buffer(r - inset, 4096) for x, r in ((0, 15), (70, 10))]
        narrowed = shapely.Polygon([(x, y - side * np.sign(y)) for x, y in arm])
        return shapely.union_all([narrowed, *discs]).area

    nodes, weights = np.polynomial.legendre.leggauss(8)
    shares = (nodes + 1) / 2
    insets, rates = shares, 1
    if kind == "fillet":
        insets, rates = 1 - np.cos(shares * pi / 2), np.cos(shares * pi / 2) * pi / 2
    blend = size * (weights / 2 * rates) @ [area(size * inset) for inset in insets]
    check_everywhere(server, part, (6 - size) * area(0) + blend, tmp_path)


@pytest.mark.parametrize("kind", SIZE_NAMES)
def test_a_blend_up_to_a_shallow_corner_is_refused(server, kind):
    blend = entry(kind, edges={"near": [5, 0, 10]}, **{SIZE_NAMES[kind]: 1})
    part = intent(*prism("polygon", points=kinked(0.05)), blend)
    (violation,) = failure(server.part, part).rejection.violations
    assert violation.reason == "CANNOT_BE_MADE"
    assert "cannot stop at the shallow corner at [10, 0, 10]" in violation.message


@pytest.mark.parametrize("kind", SIZE_NAMES)
def test_the_edge_of_a_shallow_corner_is_blended(server, kind):
    blend = entry(kind, edges={"near": [10, 0, 5]}, **{SIZE_NAMES[kind]: 5})
    part = intent(*prism("polygon", points=kinked(0.05)), blend)
    taken = 10 * 5**2 * (sin(0.05) / 2 if kind == "chamfer" else tan(0.025) - 0.025)
    left = server.part(part).report.volume_mm3
    assert 10 * shapely.Polygon(kinked(0.05)).area - left == pytest.approx(taken, rel=1e-4)


@pytest.mark.parametrize("seed", range(4))
def test_the_shell_of_a_loft_from_a_rectangle_to_a_circle(server, seed, tmp_path):
    """Its sides meet at angles that fade to nothing. build123d measures each inner wall's depth."""
    draw = random.Random(seed).uniform
    wall, corner = draw(1, 2.5), draw(5, 8) * (seed % 2)
    sharp = (
        entry("rectangle", "a", width=draw(40, 60), height=draw(30, 40), corner_radius=corner),
        entry("circle", "b", diameter=draw(20, 30), u=draw(-3, 3), offset=draw(30, 50)),
        entry("loft", sections=["a", "b"]),
    )
    ends = ["top", "bottom"][: 1 + seed // 2]
    whole, hollow = (
        server.part(intent(*sharp, *more), formats=["FORMAT_STEP"])
        for more in ([], [entry("shell", thickness=wall, open_face=ends)])
    )
    *sides, _ = bd.import_step(saved(whole.files[0], tmp_path)).faces().sort_by(bd.Axis.Z)
    walls = bd.Compound(sides[len(ends) - 1 :])
    read = bd.import_step(saved(hollow.files[0], tmp_path))
    assert read.is_valid
    assert exact_volume(read) == pytest.approx(hollow.report.volume_mm3, rel=1e-5)
    inner = [face for face in hollow.report.faces if face.made_by_path == "modifiers[0]"]
    depths = [
        walls.distance_to(face.position_at(u, v))
        for face in read.faces().filter_by(bd.GeomType.BSPLINE)
        for u, v in ((0.01, 0.3), (0.6, 0.8))
    ]
    depths = [depth for depth in depths if depth > 1e-3]
    assert len(depths) >= 2 * (len(inner) - 3) > 0
    assert depths == pytest.approx([wall] * len(depths), abs=1e-4)


def test_an_open_face_that_stays_closed_is_warned_of(server):
    funnel = cylinder(40, 20, z=10), cylinder(8, 20, z=-10)
    for wall, warned in ((3, []), (5, ["modifiers[0].params.open_face"])):
        shell = entry("shell", thickness=wall, open_face=["top", "bottom"])
        assert [each.parameter for each in server.part(intent(*funnel, shell)).warnings] == warned


def test_the_script_prints_the_volume_of_a_freeform_part(server, tmp_path, capsys):
    """build123d's plain volume of this loft is 0.008 mm3 off."""
    part = intent(*leaning_cylinder(300, 400, 450))
    script = saved(server.part(part, formats=["FORMAT_BUILD123D"]).files[0], tmp_path)
    runpy.run_path(script, run_name="__main__")
    printed = float(capsys.readouterr().out.split()[-2])
    assert printed == pytest.approx(pi * 300**2 * 450, abs=0.002)


def test_a_chamfered_gear(server, tmp_path):
    """Each flank is an involute, drawn in three straight sides."""
    flank = [(9 * sqrt(1 + t * t), t - atan2(t, 1) - 0.3) for t in (0.5, 0.58, 0.66, 0.74)]
    tooth = [(8, -0.3), *flank, *((far, -turn) for far, turn in flank[::-1]), (8, 0.3)]
    spokes = [(far, turn + tau * i / 5) for i in range(5) for far, turn in tooth]
    points = [[far * cos(turn), far * sin(turn)] for far, turn in spokes]
    check_blend(server, points, "chamfer", 0.1, tmp_path)


@pytest.mark.parametrize("kind", SIZE_NAMES)
def test_a_shallow_corner_that_has_a_radius_can_be_blended(server, kind):
    points = kinked(0.05)
    rounded = [points[0], [*points[1], 5], *points[2:]]
    report = server.part(blended_prism(rounded, kind, 1)).report
    spandrel = 10 * 5**2 * (tan(0.025) - 0.025)
    assert report.volume_mm3 == pytest.approx(blended_volume(points, kind, 1) - spandrel, rel=1e-7)


@pytest.mark.parametrize(
    "entries",
    [
        (box(30, 20, 10), hole(4, y=6), entry("fillet", radius=3, edges={"near": [10, 10, 5]})),
        (box(60, 20, 6), cylinder(14, 16, z=8), entry("fillet", radius=4, edges="concave")),
        (
            box(30, 20, 6),
            entry("fillet", radius=4, edges={"near": [0, 10, -3]}),
            entry("chamfer", distance=3, edges={"near": [0, 10, 3]}),
        ),
        (
            *prism("rectangle", width=20, height=20, corner_radius=0.8),
            entry("fillet", radius=1, edges="top"),
        ),
    ],
    ids=["on a hole's rim", "on a plate's edge", "over a tangent face", "round a tight corner"],
)
def test_a_blend_that_is_wider_than_its_faces_is_built(server, entries, tmp_path):
    built = server.part(intent(*entries), formats=["FORMAT_STEP"])
    read = bd.import_step(saved(built.files[0], tmp_path))
    assert exact_volume(read) == pytest.approx(built.report.volume_mm3, rel=1e-5)


def test_a_tiny_freeform_part_has_a_step_file(server, tmp_path):
    part = intent(
        entry("rectangle", "a", width=0.9, height=0.6),
        entry("rectangle", "b", width=0.6, height=0.36, offset=0.3),
        entry("loft", sections=["a", "b"]),
        entry("fillet", radius=0.03, edges="top"),
    )
    built = server.part(part, formats=["FORMAT_STEP"])
    read = bd.import_step(saved(built.files[0], tmp_path))
    skin = 1e-5 * built.report.surface_area_mm2
    assert exact_volume(read) == pytest.approx(built.report.volume_mm3, abs=skin)


def test_a_fillet_that_the_kernel_ends_with_a_patch_far_from_the_ball_is_refused(server):
    part = intent(
        entry("rectangle", "s", v=5, width=30, height=15, corner_radius=4, plane="xz", offset=5),
        entry("extrude", y=10, profile="s", distance=40, direction="-y"),
        cylinder(20, 20, op="intersect", x=5, y=10, axis="-y"),
        entry("fillet", radius=3, edges={"near": [17.1, -1.2, -10.9]}),
    )
    assert failure(server.part, part).reason == "CANNOT_BE_MADE"


def test_a_chamfer_whose_width_the_kernel_lets_waver_is_refused(server):
    """Along the straight sides of each end, the kernel's bevel is from 0.89 to 1 mm wide."""
    points = [[17.41, -23.16, 1.5], [7.41, -6.16], [26.41, 2.84, 1.5]]
    part = intent(
        entry("polygon", "s", points=points, plane="yz"),
        entry("revolve", profile="s", axis="z", angle_deg=200),
        entry("chamfer", distance=1),
    )
    assert failure(server.part, part).reason == "CANNOT_BE_MADE"


def test_a_smooth_loft_through_60_circles(server, tmp_path):
    def radius_at(z):
        return 30 + 5 * np.sin(tau * z / 80)

    part = intent(*lofted(*(circle(radius_at(10 * i)) for i in range(60))))
    z = np.linspace(0, 590, 100_001)
    volume = np.trapezoid(pi * radius_at(z) ** 2, z)
    _, mesh = check_everywhere(server, part, volume, tmp_path, error=2e-4)
    x, y, z = mesh.vertices[(mesh.vertices[:, 2] > 0.01) & (mesh.vertices[:, 2] < 589.99)].T
    assert np.hypot(x, y) == pytest.approx(radius_at(z), abs=0.15)


def test_a_smooth_loft_does_not_swing_far_from_one_bump(server, tmp_path):
    """One polynomial through these nine circles comes within 3 mm of the axis."""
    part = intent(*lofted(*(circle(15 if i == 4 else 10) for i in range(9))))
    mesh = trimesh.load_mesh(saved(server.part(part, formats=["FORMAT_STL"]).files[0], tmp_path))
    x, y, _ = mesh.vertices[(mesh.vertices[:, 2] > 0.01) & (mesh.vertices[:, 2] < 79.99)].T
    assert np.hypot(x, y).min() > 9


@pytest.mark.parametrize("seed", range(6))
def test_a_smooth_loft_of_sections_that_grow_evenly_is_a_frustum(server, seed, tmp_path):
    chance = random.Random(seed)
    kind, sizes, area = [
        ("rectangle", {"width": 20, "height": 10}, 200),
        ("slot", {"length": 20, "width": 10}, 100 + 25 * pi),
        ("rectangle", {"width": 20, "height": 10, "corner_radius": 2}, 200 - 16 * SPANDREL),
    ][seed % 3]
    count, growth, drift = chance.randint(5, 12), chance.uniform(0, 0.2), chance.uniform(-2, 2)
    sections = [
        (kind, {name: size * (1 + growth * i) for name, size in sizes.items()} | {"u": drift * i})
        for i in range(count)
    ]
    top = 1 + growth * (count - 1)
    volume = area * 10 * (count - 1) * (1 + top + top**2) / 3
    check_everywhere(server, intent(*lofted(*sections)), volume, tmp_path)


@pytest.mark.parametrize("count", [5, 6])
def test_the_script_lofts_unlike_sections_as_the_service_does(server, count, tmp_path):
    shapes = [circle(12), ("rectangle", {"width": 22, "height": 18}), circle(10)]
    built = server.part(intent(*lofted(*(shapes * 2)[:count])), formats=["FORMAT_BUILD123D"])
    scripted = runpy.run_path(saved(built.files[0], tmp_path))["part"]
    assert exact_volume(scripted) == pytest.approx(built.report.volume_mm3, rel=1e-6)


@pytest.mark.parametrize(
    "points",
    [
        [[0, 0], [30, 0], [30, 4], [4, 4], [4, 25], [0, 25]],
        [[-15, 10], [-15, 6], [-2, 6], [-2, -15], [3, -15], [3, 6], [12, 6], [12, 10]],
    ],
    ids=["L", "T"],
)
def test_a_loft_that_the_kernel_cannot_pair_is_paired_by_length(server, points):
    """With the least twist, the mixed area of an outline and a circle is pi times the radius times
    the outline's first Fourier coefficient. The start is chosen only to the nearest degree."""
    outline = shapely.Polygon(points)
    shares = np.arange(3600) / 3600
    walk = shapely.get_coordinates(outline.exterior.interpolate(shares, normalized=True)) @ [1, 1j]
    mixed = pi * 12 * abs(np.mean(walk * np.exp(-1j * tau * shares)))
    part = intent(
        entry("polygon", "a", points=points),
        entry("circle", "b", radius=12, offset=20),
        entry("loft", sections=["a", "b"], ruled=True),
    )
    volume = 20 / 3 * (outline.area + mixed + disc(24))
    assert server.part(part).report.volume_mm3 == pytest.approx(volume, rel=1e-3)
    assert failure(server.part, part, formats=["FORMAT_BUILD123D"]).reason == "UNSUPPORTED_FORMAT"
