"""mechc sweep, against brute force over gRPC."""

import contextlib
import csv
import itertools
import json
import math
import os
import pty
import re
import shlex
import subprocess
from collections import Counter
from xml.etree import ElementTree

import numpy as np
import pytest
from drawings import box, placed, shape
from harness import ALL_PROFILES, environment
from shapes import random_sections, ring

GRID_WORDS = ["y", "t", "triangle", "wall_mm=0.6:1.4:0.2", "bundle_count=1:3", "arm_mm=2cm,1in"]
GRID = [
    {"profile": profile, "params": {"wall_mm": wall, "bundle_count": count} | own}
    for profile, own in [
        ("Y", {"arm_mm": 20}),
        ("Y", {"arm_mm": 25.4}),
        ("T", {}),
        ("Triangle", {}),
    ]
    for wall in (0.6, 0.8, 1, 1.2, 1.4)
    for count in (1, 2, 3)
]


@pytest.fixture
def sweep(mechc, server):
    return lambda *words, **options: mechc(
        "sweep", f"--endpoint={server.endpoint}", *words, **options
    )


def found(result):
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


def built(server, sections, **options):
    """Each section with its result, for a member a metre long."""
    for start in range(0, len(sections), 1000):
        batch = sections[start : start + 1000]
        results = server.batch(batch, member={"length_mm": 1000} | options, include_outlines=True)
        yield from zip(batch, results, strict=True)


def envelopes(outline, turns_deg, tolerance=1e-3):
    """The widths along x and along y after each turn, with chords for arcs."""
    points = np.array(ring(outline.loops[0], tolerance).coords) @ [1, 1j]
    turned = np.outer(np.exp(1j * np.radians(turns_deg)), points)
    return np.ptp(turned.real, axis=1), np.ptp(turned.imag, axis=1)


def fits(result, width, height):
    """At some whole number of degrees."""
    report = result.report
    longer = max(report.envelope_x_mm, report.envelope_y_mm)
    if not result.HasField("report") or longer > math.hypot(width, height):
        return False
    x, y = envelopes(result.outline, np.arange(180))
    return bool(np.any((x <= width + 1e-9) & (y <= height + 1e-9)))


def stiffness(result, straps="sliding", axis="weak"):
    return getattr(getattr(result.member, straps), f"ei_{axis}_n_mm2") / 1e6


def mass(result):
    return result.member.total_mass_g


def rows(path):
    with path.open(newline="") as file:
        return list(csv.DictReader(file, strict=True))


def identity(section):
    return section["profile"], section["params"]


@pytest.mark.parametrize(
    ("rank", "straps", "axis"),
    [
        ("stiffness-per-mass", "bonded", "weak"),
        ("stiffness-per-mass", "sliding", "strong"),
        ("stiffness", "sliding", "weak"),
        ("mass", "bonded", "strong"),
    ],
)
def test_the_best_and_the_front_are_those_of_brute_force(sweep, server, rank, straps, axis):
    beams = [
        (identity(section), mass(result), stiffness(result, straps, axis))
        for section, result in built(server, GRID, material="PETG", strap_modulus_mpa=2e5)
        if result.HasField("report")
    ]
    scores = {
        "stiffness-per-mass": lambda _, m, ei: ei / m,
        "stiffness": lambda _, m, ei: ei,
        "mass": lambda _, m, ei: -m,
    }
    best = sorted(beams, key=lambda beam: -scores[rank](*beam))[:7]
    front = [b for b in beams if not any(o[1] <= b[1] and o[2] > b[2] for o in beams)]

    words = [f"--rank={rank}", f"--straps={straps}", f"--axis={axis}", "--top=7", "--json"]
    swept = found(sweep(*GRID_WORDS, *words, "material=PETG", "--strap-modulus=200GPa"))
    for name, expected in [("best", best), ("front", sorted(front, key=lambda beam: beam[1]))]:
        assert [
            (identity(beam["section"]), beam["mass_g_m"], beam[f"{straps}_ei_{axis}_n_m2"])
            for beam in swept[name]
        ] == [(who, pytest.approx(m), pytest.approx(ei)) for who, m, ei in expected]


def test_every_point_is_counted_and_has_a_row(sweep, server, tmp_path):
    def outcome(result):
        if result.HasField("rejection"):
            return result.rejection.violations[0].reason
        limits = {
            "fit": fits(result, 33, 38.1),
            "max-mass": mass(result) <= 700,
            "min-stiffness": stiffness(result, "bonded") >= 380,
        }
        return next((limit for limit, is_met in limits.items() if not is_met), "passed")

    # With every size and angle given, there is nothing to search.
    words = ["y", *GRID_WORDS[3:], "spread_deg=120", "--fit=1.5in x 33mm", "--max-mass=0.7kg/m"]
    words += ["--straps=bonded", "--min-stiffness=3.8e8Nmm2"]
    swept = found(sweep(*words, "--json", "-o", "all.CSV"))
    results = list(built(server, [section for section in GRID if section["profile"] == "Y"]))
    counts = Counter(outcome(result) for _, result in results)
    assert counts.keys() >= {"passed", "fit", "max-mass", "min-stiffness", "OUT_OF_RANGE"}
    assert {"passed": swept["passed"]} | swept["outside"] | swept["rejected"] == counts
    table = rows(tmp_path / "all.CSV")
    assert (swept["searched"], swept["tried"], len(table)) == ([], len(results), len(results))
    for section, result in results:
        (row,) = (r for r in table if all(float(r[k]) == v for k, v in section["params"].items()))
        assert (row["profile"], row["strap"], row["outcome"]) == ("Y", "steel-5/8", outcome(result))
        if result.HasField("rejection"):
            assert (row["mass_g_m"], row["message"]) == ("", result.rejection.violations[0].message)
        else:
            assert float(row["sliding_ei_weak_n_m2"]) == pytest.approx(stiffness(result, "sliding"))
            assert float(row["stiffness_per_mass"]) == pytest.approx(
                stiffness(result, "bonded") / mass(result)
            )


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


SHARP = ["fillet_mm=0", "corner_radius_mm=0", "clearance_mm=0", "wall_mm=1"]
SHARP += ["strap_width_mm=16", "strap_thickness_mm=1", "--shell-modulus=3000", "--density=1"]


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


def test_a_file_that_splits_the_member_is_ranked_across_a_cut(sweep, mechc):
    request = json.dumps({"length_mm": 600, "max_segment_mm": 200})
    swept = found(sweep("square", "-", "side_mm=40", *SHARP, "--json", input=request))
    (beam,) = swept["best"]
    own = 2 * (16 * 1**3 + 1 * 16**3) / 12
    assert beam["sliding_ei_weak_n_m2"] == pytest.approx(210000 * own / 1e6)
    assert swept["baseline"] is None
    member = found(mechc(*shlex.split(swept["command"])[1:], "--json"))["member"]
    assert member["total_mass_g"] == pytest.approx(0.6 * beam["mass_g_m"])
    assert "straps sliding, across a cut" in sweep("square", "-", input=request).stdout


@pytest.mark.parametrize(
    ("words", "file", "options", "pieces"),
    [
        ([], {"max_segment_mm": 250}, "--length 1000 --max-segment 250", 4),
        (["--max-segment=250"], {}, "--length 1000 --max-segment 250", 4),
        (["--length=0.5m", "--max-segment=250"], {}, "--length 500 --max-segment 250", 2),
        (["length_mm=200", "max_segment_mm=250"], {}, "--length 200 --max-segment 250", 1),
        (["--length=200"], {"length_mm": 600}, "--length 200", 1),
    ],
)
def test_what_is_ranked_is_what_is_printed_and_built(sweep, mechc, words, file, options, pieces):
    words = ["square", "-", "side_mm=40", *words]
    swept = found(sweep(*words, "--json", input=json.dumps(file)))
    member = found(mechc(*shlex.split(swept["command"])[1:], "--json"))["member"]
    (beam,) = swept["best"]
    assert member["segment_count"] == pieces
    assert member["sliding"]["ei_weak_n_mm2"] == pytest.approx(beam["sliding_ei_weak_n_m2"] * 1e6)
    assert member["total_mass_g"] == pytest.approx(beam["mass_g_m"] * member["length_mm"] / 1000)
    table = sweep(*words, input=json.dumps(file)).stdout
    assert re.search(rf"\n +member +{options}\n", table)
    assert ("across a cut" in table) == (pieces > 1)


def test_the_main_job(mechc, tmp_path):
    words = ["sweep", "--strap", "steel-5/8", "--fit", "40x40", "-o", "a.csv", "-o", "a.svg"]
    result = mechc(*words)
    assert result.returncode == 0
    assert re.search(r"searched to fit .*side_mm", result.stdout)
    assert "EI about the weak axis, straps sliding" in result.stdout
    assert re.search(r"mechc member \S+ .+ --strap steel-5/8\n", result.stdout)

    files = {path.name: path.read_bytes() for path in tmp_path.iterdir()}
    assert mechc(*words).stdout == result.stdout
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == files
    assert files.keys() == {"a.csv", "a.svg"}


def test_the_command_builds_the_winner(sweep, mechc):
    request = {"section": {"params": {"web_mm": 2, "arm_mm": 21, "wall_mm": 3}}, "length_mm": 500}
    words = ["a frame", "y", "-", "wall_mm=1/32in,1", "--strap=pp-1308,PET 1910", "--fit=2in"]
    words += ["--density=1.5", "shell_modulus=4GPa", "--json"]
    swept = found(sweep(*words, input=json.dumps(request)))
    again = found(mechc(*shlex.split(swept["command"])[1:], "--json"))
    member, winner = again["member"], swept["best"][0]
    assert again["resolved"]["params"].items() >= {"web_mm": 2, "wall_mm": 1}.items()
    assert (member["density_g_cm3"], member["shell_modulus_mpa"]) == (1.5, 4000)
    assert member["total_mass_g"] == pytest.approx(winner["mass_g_m"] / 2)
    assert member["bonded"]["ei_weak_n_mm2"] == pytest.approx(winner["bonded_ei_weak_n_m2"] * 1e6)
    assert {beam["section"]["strap"] for beam in swept["best"]} == {"pp-1308", "pet-1910"}


def test_with_no_envelope_each_profile_is_one_point(sweep):
    assert found(sweep("--json"))["tried"] == len(ALL_PROFILES)
    assert found(sweep("--family=4X", "side_mm=30,40", "--json"))["tried"] == 3 + 2 * 2
    assert "--fit searches the sizes" in sweep("y").stdout


@pytest.mark.parametrize("words", [GRID_WORDS, ["y"]], ids=["many", "one"])
def test_the_plot_puts_the_front_where_its_axes_say(sweep, tmp_path, words):
    swept = found(sweep(*words, "--json", "-o", "a.svg", "-o", "a.front.csv"))
    front = np.array([(beam["mass_g_m"], beam["sliding_ei_weak_n_m2"]) for beam in swept["front"]])
    assert [float(row["mass_g_m"]) for row in rows(tmp_path / "a.front.csv")] == list(front[:, 0])

    svg = ElementTree.parse(tmp_path / "a.svg").getroot()
    group = {element.get("class"): element for element in svg}

    def points(line):
        return np.array([pair.split(",") for pair in line.get("points").split()], dtype=float)

    def pixels(figures):
        xs, ys = ([float(tick.text) for tick in group[f"{axis}-ticks"]] for axis in "xy")
        grid = [points(line)[0] for line in group["grid"]]
        across = np.interp(figures[:, 0], xs, [x for x, _ in grid[: len(xs)]])
        return np.column_stack(
            [across, np.interp(figures[:, 1], ys, [y for _, y in grid[len(xs) :]])]
        )

    assert points(group["front"][0]) == pytest.approx(pixels(front), abs=0.15)
    winner = front[[np.argmax(front[:, 1] / front[:, 0])]]
    ring = [float(group["winner"][0].get(name)) for name in ("cx", "cy")]
    assert ring == pytest.approx(pixels(winner)[0], abs=0.15)
    shell = np.array([[swept["baseline"][name] for name in ("mass_g_m", "sliding_ei_weak_n_m2")]])
    assert points(group["baseline"][0]).mean(axis=0) == pytest.approx(pixels(shell)[0], abs=0.15)
    assert all(word in "".join(svg.itertext()) for word in ("g/m", "N m²", "Pareto front", "Y"))


def test_when_nothing_passes_it_exits_3_and_writes_nothing(sweep, tmp_path):
    (tmp_path / "old.csv").write_text("old")
    result = sweep("square", "wall_mm=0.5,1", "--fit=20", "-o", "old.csv", "-o", "new.svg")
    assert (result.returncode, result.stdout) == (3, "")
    assert re.search(r"\d+ +outside --fit\n +\d+ +rejected as OUT_OF_RANGE.*wall_mm", result.stderr)
    assert re.search(r"Nearest to the limits.*Square", result.stderr, re.DOTALL)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"old.csv": "old"}

    result = sweep("y", "--max-mass=1", "--json")
    swept = json.loads(result.stdout)
    assert (result.returncode, swept["best"], swept["outside"]) == (3, [], {"max-mass": 1})


@pytest.mark.parametrize("limits", [["--fit=40x40"], ["--fit=40x40", "--max-mass=600"]])
def test_the_nearest_miss_is_the_stiffest_beam_within_the_other_limits(sweep, limits):
    stiffest = found(sweep(*limits, "--rank=stiffness", "--json"))["best"][0]
    result = sweep(*limits, "--min-stiffness=5000")
    assert result.returncode == 3
    row = result.stderr.split("Nearest to the limits\n")[1].splitlines()[2]
    x, y, grams, _, sliding = map(float, re.search(r"(\S+) x" + r" +(\S+)" * 4, row).groups())
    assert max(x, y) <= 40
    assert [grams, sliding] == pytest.approx(
        [stiffest["mass_g_m"], stiffest["sliding_ei_weak_n_m2"]], rel=1e-3
    )


@pytest.mark.parametrize(
    ("words", "code", "cause"),
    [
        (["sid_mm=30"], 2, "did you mean side_mm?"),
        (["y", "t", "side_mm=30"], 2, '"side_mm" is not a parameter of any profile'),
        (["wall_mm=1:2"], 2, "FROM:TO:STEP"),
        (["wall_mm=2:1:0.1"], 2, "must go up"),
        (["wall_mm=1:2:0"], 2, "a step over 0"),
        (["wall_mm=1:inf:1"], 2, "finite"),
        (["wall_mm=1,,2"], 2, "must be a length"),
        (["wall_mm=1:2:1e-300"], 2, "the limit is 5000000"),
        (["wall_mm=1:2:0.001", "web_mm=1:2:0.001"], 2, "may take 10020010 points"),
        (["wall_mm=1:2:0.001", "--fit=40"], 2, "the limit is 5000000"),
        (["--fit=1x2x3"], 2, "two lengths"),
        (["--fit=40x"], 2, "must be a length"),
        (["--fit=0x40"], 2, "over 0"),
        (["--max-mass=2mm"], 2, "must be a mass per metre"),
        (["--min-stiffness=nan"], 2, "finite"),
        (["--rank=best"], 2, "one of stiffness-per-mass, stiffness, mass"),
        (["--top=0"], 2, "--top"),
        (["--density=1.2"], 2, "add --shell-modulus"),
        (["--length=-5"], 3, "length_mm"),
        (["--max-segment=0"], 3, "max_segment_mm"),
        (["y", "--family=4x"], 2, 'in family "4x"'),
        (["-o", "a.png"], 2, ".csv, .front.csv or .svg"),
        (["-o", "a.csv", "-o", "absent/a.svg"], 1, "cannot write absent/a.svg"),
        (["sqare"], 3, "did you mean Square?"),
        (["--strap=steel-5/8,stel-3/4"], 3, "did you mean steel-3/4?"),
        (["--material=wood", "-o", "a.csv"], 3, 'material "wood" is not known'),
    ],
)
def test_a_fault_is_named(sweep, tmp_path, words, code, cause):
    result = sweep(*words)
    assert (result.returncode, result.stdout, list(tmp_path.iterdir())) == (code, "", [])
    assert cause in result.stderr


LONG = ["y", "arm_mm=20:50:0.002"]


def test_progress_in_a_log_is_a_few_plain_lines(sweep):
    lines = sweep(*LONG).stderr.splitlines()
    percents = [int(re.fullmatch(r"Sweeping: (\d+)%, \d+ points", line)[1]) for line in lines]
    assert [percent // 10 for percent in percents] == list(range(1, 10))


def test_progress_on_a_terminal_is_one_line_that_is_cleared(programs):
    ours, theirs = pty.openpty()
    command = [programs / "mechc", "sweep", *LONG]
    subprocess.run(command, stdout=subprocess.PIPE, stderr=theirs, env=environment(), check=True)
    os.close(theirs)
    shown = b""
    with open(ours, "rb", buffering=0) as terminal, contextlib.suppress(OSError):
        while chunk := terminal.read(4096):
            shown += chunk
    assert re.fullmatch(rb"(Sweeping: \d+%, \d+ points\x1b\[K\r){16}\r\x1b\[K", shown)
