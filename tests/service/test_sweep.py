"""mechc sweep, against brute force over gRPC."""

import contextlib
import csv
import json
import os
import pty
import re
import shlex
import subprocess
from collections import Counter
from xml.etree import ElementTree

import numpy as np
import pytest
from harness import ALL_PROFILES, environment
from sweeps import SHARP, built, fits, found, mass, stiffness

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
