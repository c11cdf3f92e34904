"""EI, against Shapely's polygons and the formulas of a composite beam."""

import math
import re

import numpy as np
import pytest
import shapely
from drawings import box, shape
from harness import ALL_PROFILES, ROOT, api, failure
from shapely.geometry.polygon import orient
from shapes import polygon, ring, second_moments

MODULI = ["shell_modulus_mpa", "strap_modulus_mpa"]


def straps_in(channel, width, thickness, count):
    """The rectangles of a bundle that lies centred in the channel."""
    corners = np.array(ring(channel, 1).coords)[:4]
    sides = corners[1:3] - corners[:2]
    across, along = (side / np.linalg.norm(side) for side in sorted(sides, key=np.linalg.norm))
    box = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) @ [along * width, across * thickness] / 2
    return [
        orient(shapely.Polygon(corners.mean(axis=0) + across * thickness * place + box))
        for place in np.arange(count) - (count - 1) / 2
    ]


def tensor(region, about=None):
    """The integral of r r^T, from the region's centroid unless another point is given."""
    ixx, iyy, ixy = second_moments(region)
    offset = np.zeros(2) if about is None else np.array(region.centroid.coords[0]) - about
    return np.array([[iyy, ixy], [ixy, ixx]]) + region.area * np.outer(offset, offset)


def check(stiffness, expected):
    (weak, strong), directions = np.linalg.eigh(expected)
    assert stiffness.ei_weak_n_mm2 == pytest.approx(weak, rel=1e-6)
    assert stiffness.ei_strong_n_mm2 == pytest.approx(strong, rel=1e-6)
    if strong > 1.001 * weak:
        # The strong axis runs the way in which the material is least spread.
        angle = math.radians(stiffness.strong_axis_deg)
        assert directions[:, 1] @ [math.cos(angle), math.sin(angle)] == pytest.approx(0, abs=1e-4)


@pytest.mark.parametrize("profile", ALL_PROFILES)
@pytest.mark.parametrize("count", [1, 3])
def test_both_figures_are_those_of_the_outline(server, catalogue, profile, count):
    (entry,) = (p for p in catalogue.profiles if p.name == profile)
    # Off their defaults, the angles part the centroids and turn the axes.
    params = {p.name: 0.8 * p.default_value for p in entry.parameters if p.unit == "deg"}
    params |= {"bundle_count": count, "strap_width_mm": 14, "strap_thickness_mm": 0.7}
    outline = server.section(profile, params).outline
    channels = outline.loops[-int(entry.family[0]) :]
    bodies = [(2500, polygon(outline, 1e-7))]
    bodies += [(90000, strap) for loop in channels for strap in straps_in(loop, 14, 0.7, count)]
    neutral = np.average(
        [body.centroid.coords[0] for _, body in bodies],
        weights=[modulus * body.area for modulus, body in bodies],
        axis=0,
    )

    member = server.member(profile, params, shell_modulus_mpa=2500, strap_modulus_mpa=90000).member
    check(member.bonded, sum(modulus * tensor(body, neutral) for modulus, body in bodies))
    check(member.sliding, sum(modulus * tensor(body) for modulus, body in bodies))

    moduli = {"shell_modulus_mpa": 2500, "strap_modulus_mpa": 90000}
    split = server.member(profile, params, length_mm=500, max_segment_mm=200, **moduli).member
    assert (split.uncut_bonded, split.uncut_sliding) == (member.bonded, member.sliding)
    straps = [body for _, body in bodies[1:]]
    centre = np.mean([strap.centroid.coords[0] for strap in straps], axis=0)
    check(split.bonded, sum(90000 * tensor(strap, centre) for strap in straps))
    check(split.sliding, sum(90000 * tensor(strap) for strap in straps))


def test_a_sharp_square_by_hand(server):
    params = {"side_mm": 40, "fillet_mm": 0, "corner_radius_mm": 0, "clearance_mm": 0}
    params |= {"strap_width_mm": 16, "strap_thickness_mm": 1, "wall_mm": 1}
    own = 2 * (16 * 1**3 + 1 * 16**3) / 12
    straps = own + 2 * 16 * 18.5**2
    shell = (40**4 - 34**4) / 12 - straps
    member = server.member("Square", params, shell_modulus_mpa=3000).member
    assert member.bonded.ei_weak_n_mm2 == pytest.approx(3000 * shell + 210000 * straps)
    assert member.sliding.ei_weak_n_mm2 == pytest.approx(3000 * shell + 210000 * own)
    split = server.member("Square", params, length_mm=500, max_segment_mm=499).member
    assert split.bonded.ei_weak_n_mm2 == pytest.approx(210000 * straps)
    assert split.sliding.ei_weak_n_mm2 == pytest.approx(210000 * own)


def test_a_member_that_fits_the_printer_has_no_cut(server):
    member = server.member("Y", length_mm=200, max_segment_mm=200).member
    assert member == server.member("Y", length_mm=200).member
    assert not any(map(member.HasField, ["uncut_bonded", "uncut_sliding"]))


def test_with_no_strap_nothing_crosses_a_cut(server):
    bar = shape(box(0, 0, 20, 10))
    split = server.custom_member(bar, length_mm=500, max_segment_mm=200, shell_modulus_mpa=3000)
    for at_cut in ("bonded", "sliding"):
        assert split.member.HasField(at_cut)
        assert getattr(split.member, at_cut).ListFields() == []
        uncut = getattr(split.member, f"uncut_{at_cut}")
        assert uncut.ei_weak_n_mm2 == pytest.approx(3000 * 20 * 10**3 / 12)


def test_the_command_line_says_which_figures_cross_a_cut(mechc, server):
    member = server.member("T", length_mm=500, max_segment_mm=200).member
    table = mechc("member", "t", "--length=500", "--max-segment=200").stdout
    rows = re.findall(r"(?m)^ +(.*) EI weak, strong +(\S+), (\S+) N m2", table)
    assert {name: (float(weak) * 1e6, float(strong) * 1e6) for name, weak, strong in rows} == {
        name: pytest.approx((ei.ei_weak_n_mm2, ei.ei_strong_n_mm2), rel=1e-4)
        for name, ei in [
            ("across a cut, bonded", member.bonded),
            ("across a cut, sliding", member.sliding),
            ("uncut, bonded", member.uncut_bonded),
            ("uncut, sliding", member.uncut_sliding),
        ]
    }


def test_moduli_that_are_left_out_are_the_catalogues(server, catalogue):
    for material, strap in zip(2 * list(catalogue.materials), catalogue.straps, strict=True):
        request = api.BuildMemberRequest(
            section={"profile": "T", "strap": strap.name}, material=material.name
        )
        nominal = server.stub.BuildMember(request).member
        request.shell_modulus_mpa = material.modulus_mpa
        request.strap_modulus_mpa = strap.modulus_mpa
        assert nominal == server.stub.BuildMember(request).member
        assert nominal.shell_modulus_mpa == material.modulus_mpa
        assert nominal.strap_modulus_mpa == strap.modulus_mpa


def test_a_density_alone_gives_no_stiffness(server):
    fields = ["shell_modulus_mpa", "bonded", "sliding", "uncut_bonded", "uncut_sliding"]
    assert not any(
        map(server.member("Y", density_g_cm3=2, max_segment_mm=20).member.HasField, fields)
    )
    assert not any(map(server.member("Y", density_g_cm3=2).member.HasField, fields))
    given = server.member("Y", density_g_cm3=2, shell_modulus_mpa=900).member
    assert given.bonded == server.member("Y", shell_modulus_mpa=900).member.bonded
    assert given.bonded.ei_weak_n_mm2 > 0


@pytest.mark.parametrize("name", MODULI)
@pytest.mark.parametrize(("value", "limit"), [(0, 1), (0.999, 1), (1e6 + 1, 1e6)])
def test_a_modulus_has_a_true_limit(server, name, value, limit):
    for error in (
        failure(server.member, "Y", **{name: value}),
        failure(server.batch, [{"profile": "Y"}], member={name: value}),
    ):
        (v,) = error.rejection.violations
        assert (v.parameter, v.reason, v.limit, v.unit) == (name, "OUT_OF_RANGE", limit, "MPa")
    assert getattr(server.member("Y", **{name: limit}).member, name) == limit


@pytest.mark.parametrize("name", MODULI)
def test_a_modulus_is_finite(server, name):
    assert failure(server.member, "Y", **{name: math.nan}).reason == "NOT_FINITE"


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"length_mm": 700, "max_segment_mm": 200, "material": "ASA", "strap_modulus_mpa": 9000},
        {"density_g_cm3": 2},
        {"density_g_cm3": 2, "shell_modulus_mpa": 5000},
    ],
)
def test_a_batch_gives_the_same_member(server, options):
    params = {"bundle_count": 2}
    sections = [{"profile": profile, "params": params} for profile in [*ALL_PROFILES, "None"]]
    *built, rejected = server.batch(sections, member=options)
    assert [result.member for result in built] == [
        server.member(profile, params, **options).member for profile in ALL_PROFILES
    ]
    assert not rejected.HasField("member")
    assert not server.batch(sections)[0].HasField("member")


def test_the_manual_has_the_catalogues_moduli(catalogue):
    rows = re.findall(
        r"(?m)^\| `(\w+)` \| (\d+) \|", (ROOT / "docs/reference/stiffness.md").read_text()
    )
    listed = {material.name: material.modulus_mpa for material in catalogue.materials}
    listed |= {strap.material: strap.modulus_mpa for strap in catalogue.straps}
    assert {name: float(modulus) for name, modulus in rows} == listed
