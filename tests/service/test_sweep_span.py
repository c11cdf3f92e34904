"""The sweep over a span, for torsion, and through the standard series."""

import csv
import json
import shlex
from math import pi
from xml.etree import ElementTree

import pytest
from plain_shapes import PUBLISHED
from sweeps import found

STEEL_MPA, STEEL_SHEAR_MPA, GRAVITY = 210000, 210000 / 2.6, 9.80665
ROD = ["rod", "diameter_mm=40"]
ROD_EI, ROD_N_MM = STEEL_MPA * pi * 40**4 / 64, pi * 400 * 7.85e-6 * GRAVITY


@pytest.mark.parametrize(
    ("support", "of_load", "of_spread"),
    [("simple", 1 / 48, 5 / 384), ("fixed", 1 / 192, 1 / 384), ("cantilever", 1 / 3, 1 / 8)],
)
def test_the_sag_is_that_of_the_beam_tables(sweep, support, of_load, of_spread):
    for options, load_n, spread_n_mm in (
        ([], 0, ROD_N_MM),
        (["--load=50kg", "--no-self-weight"], 50 * GRAVITY, 0),
        (["--load=0.3kN", "--spread-load=2 kN/m"], 300, 2 + ROD_N_MM),
    ):
        answer = found(sweep(*ROD, "--span=1.5m", "--support", support, *options, "--json"))
        sag = (of_load * load_n + of_spread * spread_n_mm * 1500) * 1500**3 / ROD_EI
        assert answer["best"][0]["sag_mm"] == pytest.approx(sag, rel=1e-9)
        assert answer["span"]["support"] == support


def test_it_finds_the_lightest_of_the_series_that_sags_little_enough(sweep, mechc, tmp_path):
    def sag(name):
        area, ixx, _ = PUBLISHED[name]
        weight = area * 7.85e-6 * GRAVITY
        return (20e3 / 48 + 5 * weight * 6000 / 384) * 6000**3 / (STEEL_MPA * ixx)

    names = [name for name in PUBLISHED if name.startswith(("IPE", "HE"))]
    passing = sorted((name for name in names if sag(name) <= 20), key=PUBLISHED.get)
    question = ["ipe", "HE", "--span=6m", "--load=20kN", "--max-sag=L/300"]
    answer = found(sweep(*question, "--json", "-o", "a.csv", "-o", "a.svg"))
    assert [beam["section"]["profile"] for beam in answer["best"]] == passing[:5]
    assert (answer["tried"], answer["outside"]) == (90, {"max-sag": 90 - len(passing)})
    rows = csv.DictReader((tmp_path / "a.csv").open())
    sags = {row["profile"]: float(row["sag_mm"]) for row in rows}
    assert sags == pytest.approx({name: sag(name) for name in names}, rel=1e-3)
    assert passing[0] in "".join(ElementTree.parse(tmp_path / "a.svg").getroot().itertext())

    member = json.loads(mechc(*shlex.split(answer["command"])[1:], "--json").stdout)["member"]
    assert member["mass_g"] / 6 == pytest.approx(answer["best"][0]["mass_g_m"])
    stated = "6000 mm, simply supported, with 20000 N at the middle and its own weight"
    assert stated in sweep(*question).stdout


def test_the_load_is_along_y_of_the_section_as_it_is_listed(sweep, server):
    def stiffness(*words):
        return found(sweep(*words, "--span=1m", "--json"))["best"][0]["ei_x_n_m2"] * 1e6

    r = server.section("L 120x80x8").report
    determinant = r.ixx_mm4 * r.iyy_mm4 - r.ixy_mm4**2
    assert stiffness("L120x80x8") == pytest.approx(STEEL_MPA * determinant / r.iyy_mm4)
    assert stiffness("L120x80x8", "--fit=120x80") == pytest.approx(
        STEEL_MPA * determinant / r.ixx_mm4
    )


def test_a_search_stops_at_the_sag_limit(sweep):
    load = ["--span=1m", "--load=1000", "--no-self-weight", "--max-sag=1"]
    (best,) = found(sweep("rod", "--fit=100", *load, "--json"))["best"]
    least = (1000 * 1000**3 / 48 / STEEL_MPA * 64 / pi) ** 0.25
    assert least <= best["section"]["params"]["diameter_mm"] < least + 0.011


def test_strap_profiles_and_standard_shapes_are_swept_together(sweep):
    words = ["square", "SHS 40x40x3", "--strap=steel-1/2,pet-1208", "--span=1m", "--json"]
    sections = [beam["section"] for beam in found(sweep(*words))["best"]]
    assert {(each["profile"], each["strap"]) for each in sections} == {
        ("Square", "steel-1/2"),
        ("Square", "pet-1208"),
        ("SHS 40x40x3", ""),
    }


def test_it_finds_the_lightest_that_is_stiff_enough_in_torsion(sweep):
    def gj_n_m2(name):
        return STEEL_SHEAR_MPA * 2 * PUBLISHED[name][1] / 1e6

    passing = [name for name in PUBLISHED if name.startswith("CHS") and gj_n_m2(name) >= 1e5]
    best = found(sweep("CHS", "--min-torsion=100kNm2", "--json"))["best"][0]
    assert best["section"]["profile"] == min(passing, key=PUBLISHED.get)
    assert best["gj_n_m2"] == pytest.approx(gj_n_m2(best["section"]["profile"]), rel=5e-3)


def test_the_baseline_has_the_torsion_of_the_shell_alone(sweep, server):
    answer = found(sweep("y", "--min-torsion=1e-6", "--straps=bonded", "--json"))
    constant = server.section("Y", analyze=True).analysis.torsion_constant_mm4
    assert answer["baseline"]["gj_n_m2"] == pytest.approx(3065 / 2.7 * constant / 1e6, rel=2e-3)
    assert answer["best"][0]["gj_n_m2"] > answer["baseline"]["gj_n_m2"]


def test_a_material_of_ones_own_has_torsion_by_its_shear_modulus(sweep):
    own = ["--density=1", "--shell-modulus=3GPa", "--shear-modulus=1GPa", "--min-torsion=1"]
    answer = found(sweep(*ROD, *own, "--json"))
    assert answer["best"][0]["gj_n_m2"] == pytest.approx(1000 * pi * 40**4 / 32 / 1e6, rel=2e-3)
    assert "--shear-modulus 1000" in answer["command"]


def test_when_none_passes_it_shows_the_nearest(sweep):
    result = sweep("UPE", "--span=30m", "--max-sag=1mm")
    assert result.returncode == 3
    assert "UPE 400" in result.stderr


@pytest.mark.parametrize(
    ("words", "code", "message"),
    [
        ("IPE --max-sag=5", 2, "--max-sag needs --span"),
        ("IPE --load=5", 2, "--load needs --span"),
        ("IPE --span=1m --load=2kN/m", 2, "--spread-load"),
        ("IPE --span=1m --spread-load=2kN", 2, "a force per metre"),
        ("IPE --span=1m --load=-5", 2, "over 0"),
        ("IPE --span=1m --max-sag=1/300", 2, "span/300"),
        ("IPE --span=1m --no-self-weight", 2, "nothing loads the span"),
        ("IPE --span=1m --support=pinned", 2, "simple, fixed, cantilever"),
        ("IPE --span=1m --length=500", 2, "at least --span"),
        ("y --span=1m --max-segment=250", 2, "in pieces"),
        ("IPE --strap=steel-1/2", 2, "nothing in the sweep has straps"),
        ("IPE --straps=bonded", 2, "nothing in the sweep has straps"),
        ("IPE wall_mm=2", 2, "not a parameter"),
        ("y --min-torsion=1 --density=1 --shell-modulus=3000", 2, "has no GJ"),
        ("IPE310", 3, "IPE 300"),
        ("tube depth_mm=40", 3, "width_mm is missing"),
    ],
)
def test_what_cannot_be_asked(sweep, words, code, message):
    result = sweep(*words.split())
    assert (result.returncode, result.stdout) == (code, "")
    assert message in result.stderr
