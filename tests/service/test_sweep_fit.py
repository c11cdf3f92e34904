"""The sweep's search for sizes and turns that fit an envelope, and its baseline."""

import itertools
import json
import math
import re

import numpy as np
import pytest
from drawings import box, placed, shape
from harness import ALL_PROFILES
from shapes import random_sections
from sweeps import SHARP, built, envelopes, fits, found, mass, stiffness


def fine_grid(profile, common, longest):
    """About 3000 sections, evenly over the profile's own parameters."""
    own = [p for p in profile.parameters if p.name not in common]
    ranges = [
        np.linspace(
            p.min_value, longest if p.unit == "mm" else p.max_value, round(3000 ** (1 / len(own)))
        )
        for p in own
    ]
    return [
        {"profile": profile.name, "params": dict(zip((p.name for p in own), values, strict=True))}
        for values in itertools.product(*ranges)
    ]


def without_straps(result):
    """The stiffness per mass of its shell alone."""
    return result.member.shell_modulus_mpa * result.report.i_minor_mm4 / 1e6 / result.member.mass_g


@pytest.mark.parametrize(
    ("width", "height", "most_mass", "straps"), [(40, 40, 9999, "sliding"), (38, 70, 700, "bonded")]
)
@pytest.mark.parametrize("name", ALL_PROFILES)
def test_no_fine_grid_beats_the_search(
    sweep, server, catalogue, name, width, height, most_mass, straps
):
    words = [f"--fit={width}x{height}", f"--max-mass={most_mass}", f"--straps={straps}", "--json"]
    swept = found(sweep(name, *words))
    (best,), baseline = swept["best"], swept["baseline"]
    (_, ours), (_, shell) = built(server, [best["section"], baseline["section"]])
    assert best["stiffness_per_mass"] == pytest.approx(stiffness(ours, straps) / mass(ours))
    assert baseline["stiffness_per_mass"] == pytest.approx(without_straps(shell))
    assert max(mass(ours), shell.member.mass_g) <= most_mass
    for beam, result in [(best, ours), (baseline, shell)]:
        (x,), (y,) = envelopes(result.outline, [beam["turn_deg"]])
        assert max(x - width, y - height) <= 1e-8

    (profile,) = (p for p in catalogue.profiles if p.name == name)
    common = set.intersection(*({p.name for p in q.parameters} for q in catalogue.profiles))
    grid = fine_grid(profile, common, math.hypot(width, height))
    results = [(s, r) for s, r in built(server, grid) if r.HasField("report")]
    assert any(fits(result, width, height) for _, result in results)
    for section, result in results:
        is_better = mass(result) <= most_mass and (
            0.999 * stiffness(result, straps) / mass(result) > best["stiffness_per_mass"]
        )
        is_better_shell = result.member.mass_g <= most_mass and (
            0.999 * without_straps(result) > baseline["stiffness_per_mass"]
        )
        assert not ((is_better or is_better_shell) and fits(result, width, height)), section


@pytest.mark.parametrize(
    ("words", "figure"),
    [
        (["--min-stiffness=1000", "--rank=mass", "--straps=bonded"], "mass_g_m"),
        (["--max-mass=650", "--rank=stiffness"], "sliding_ei_weak_n_m2"),
    ],
    ids=["lightest", "stiffest"],
)
@pytest.mark.parametrize("name", ALL_PROFILES)
def test_a_slack_envelope_does_not_change_the_answer(sweep, name, words, figure):
    def answers(fit):
        swept = found(sweep(name, f"--fit={fit}", *words, "--json"))
        return [swept["best"][0][figure], swept["baseline"][figure]]

    expected = pytest.approx(answers(150), rel=1e-3)
    assert answers(500) == expected
    assert answers(3000) == expected


def test_the_lightest_y_in_a_roomy_envelope_is_that_of_brute_force(sweep, server):
    grid = [
        {"profile": "Y", "params": {"spread_deg": spread, "arm_mm": arm}}
        for spread in range(100, 141, 5)
        for arm in np.arange(20, 40, 0.05)
    ]
    lightest = min(mass(r) for _, r in built(server, grid) if stiffness(r, "bonded") >= 1000)
    words = ["y", "--fit=500", "--min-stiffness=1000", "--rank=mass", "--straps=bonded", "--json"]
    ((_, ours),) = built(server, [found(sweep(*words))["best"][0]["section"]])
    assert stiffness(ours, "bonded") >= 1000
    assert mass(ours) <= lightest + 1e-6


def test_a_bar_fits_on_the_diagonal(sweep):
    """Turned by 45 degrees, a 50 x 4 bar needs a square of 54 / sqrt(2), or 38.18 mm."""
    bar = json.dumps(placed(shape(box(0, 0, 50, 4)), angle=12.345))
    (beam,) = found(sweep("-", "--fit=38.19", "--json", input=bar))["best"]
    assert beam["turn_deg"] == pytest.approx(45 - 12.345)
    assert [beam["turned_x_mm"], beam["turned_y_mm"]] == pytest.approx([54 / math.sqrt(2)] * 2)
    table = sweep("-", "--fit=38.19", input=bar).stdout
    assert re.search(r"Custom +32\.655 +38\.18 x 38\.18 ", table)
    assert sweep("-", "--fit=38.18", input=bar).returncode == 3
    # It fits this slot at one turn only, which no grid of turns would find.
    (beam,) = found(sweep("-", "--fit=4x50", "--json", input=bar))["best"]
    assert beam["turn_deg"] == pytest.approx(90 - 12.345)


@pytest.mark.parametrize(("fit", "turn"), [("60x30", 0), ("60", 0), ("30x60", 90)])
def test_a_beam_is_turned_only_if_it_must_be(sweep, fit, turn):
    swept = found(sweep("rectangle", "width_mm=50", "height_mm=25", f"--fit={fit}", "--json"))
    (beam,) = swept["best"]
    assert (beam["turn_deg"], beam["envelope_x_mm"], beam["turned_x_mm"]) == (
        turn,
        50,
        25 if turn else 50,
    )


@pytest.mark.parametrize("name", ALL_PROFILES)
def test_no_sampled_turn_needs_less_room(sweep, server, catalogue, name):
    (profile,) = (p for p in catalogue.profiles if p.name == name)
    sections = random_sections(server, profile, 6)
    results = [(s, r) for s, r in built(server, sections) if r.HasField("report")]
    assert results
    for (section, result), aspect in zip(results, itertools.cycle([1, 0.7, 2.5])):
        size = max(result.report.envelope_x_mm, result.report.envelope_y_mm)
        x, y = envelopes(result.outline, np.arange(0, 180, 0.1), size * 1e-6)
        width = np.maximum(x, y / aspect).min() + 4e-6 * size / min(aspect, 1)
        resolved = dict(server.section(name, section["params"]).resolved.params)
        request = json.dumps({"profile": name, "params": resolved})
        swept = found(sweep("-", f"--fit={width}x{width * aspect}", "--json", input=request))
        (beam,) = swept["best"]
        x, y = envelopes(result.outline, [beam["turn_deg"]], size * 1e-6)
        assert [beam["turned_x_mm"], beam["turned_y_mm"]] == pytest.approx(
            [*x, *y], abs=3e-6 * size
        )


def test_a_cross_turned_by_45_degrees_beats_the_square(sweep):
    words = ["square", "cross", "--fit=40x40", "--straps=bonded", "--json"]
    best, square = found(sweep(*words))["best"]
    assert (best["section"]["profile"], best["turn_deg"]) == ("Cross", 45)
    assert best["envelope_x_mm"] > 40 >= max(best["turned_x_mm"], best["turned_y_mm"])
    assert best["stiffness_per_mass"] > square["stiffness_per_mass"]


@pytest.mark.parametrize("limits", [[], ["--max-mass=700"], ["--rank=mass", "--min-stiffness=300"]])
def test_a_square_is_listed_once_whatever_its_name(sweep, limits):
    swept = found(sweep("square", "rectangle", "diamond", "--fit=40", *limits, "--json"))
    (beam,) = swept["best"]
    assert beam["turned_x_mm"] == pytest.approx(beam["turned_y_mm"], abs=0.05)


def test_one_shape_has_one_place_on_the_front_and_among_the_best(sweep):
    words = ["square", "rectangle", "diamond", "side_mm=30,40", "width_mm=30,40", "height_mm=30,40"]
    swept = found(sweep(*words, "angle_deg=90", "--top=9", "--json"))
    assert swept["passed"] == 8
    for name in ("best", "front"):
        listed = sorted((b["mass_g_m"], b["section"]["profile"]) for b in swept[name])
        assert [profile for _, profile in listed] == ["Square", "Rectangle", "Square"]


def test_the_baseline_by_hand(sweep):
    channels = 2 * (16 * 1**3 + 1 * 16**3) / 12 + 2 * 16 * 18.5**2
    ei = 3000 * ((40**4 - 34**4) / 12 - channels) / 1e6
    baseline = found(sweep("square", "--fit=40", *SHARP, "--json"))["baseline"]
    assert baseline["section"]["params"]["side_mm"] == 40
    assert baseline["mass_g_m"] == pytest.approx(40**2 - 34**2 - 4 * 16)
    assert baseline["sliding_ei_weak_n_m2"] == pytest.approx(ei)
    assert baseline["bonded_ei_weak_n_m2"] == pytest.approx(ei)

    heading = "Baseline: the best shell with no strap in its channels"
    assert (
        f"{heading}, which beats every beam above\n" in sweep("square", "--fit=40", *SHARP).stdout
    )
    assert f"{heading}\n" in sweep("square", "--fit=40", "--straps=bonded", *SHARP).stdout
    words = ["square", "--fit=40", f"--min-stiffness={ei + 1}", *SHARP]
    assert f"{heading}\n  none is within the limits" in sweep(*words).stdout
    assert found(sweep(*words, "--json"))["baseline"] is None
