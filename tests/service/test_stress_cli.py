"""Loads, stresses and composites, on the command line."""

import json
import re
from math import pi

import pytest
from composites import CONCRETE_MPA, REINFORCED, STEEL_MPA, TWO_PLATES
from drawings import box, disc, shape

BAR = shape(box(0, 0, 20, 10))
ROD = shape(circles=[disc(10)])
CHANNEL = shape(box(0, 0, 50, 100), voids=[box(6, 8, 60, 92)])
POUND_N = 4.4482216152605


@pytest.fixture
def run(mechc, server):
    def on(command, drawing, *words):
        endpoint = f"--endpoint={server.endpoint}"
        return mechc(endpoint, command, "-", *words, input=json.dumps(drawing))

    return on


def shown(result):
    assert (result.returncode, result.stderr) == (0, "")
    return result.stdout


def figure(table, label):
    return float(re.search(rf"(?m)^  {label}  +(-?[\d.]+)", table)[1])


# The bar has an area of 200, and elastic moduli of 1000 / 3 about x and 2000 / 3 about y.
NORMAL_STRESSES = [
    (["--axial", "500"], 2.5),
    (["--axial", "-20kN"], -100),
    (["--axial=100 lbf"], POUND_N / 2),
    (["axial_n=1kN"], 5),
    (["--axial=1", "--moment-x", "1000"], 3.005),
    (["--axial=1", "--moment-x", "0.5kNm"], 1500.005),
    (["--axial=1", "--moment-x", "2 N·m"], 6.005),
    (["--axial=1", "moment_y=2000Nmm"], 3.005),
    (["--axial=1", "--moment-y", "-1lbf-ft"], 0.005 + POUND_N * 304.8 * 0.0015),
]


@pytest.mark.parametrize(("words", "expected"), NORMAL_STRESSES, ids=str)
def test_a_load_may_have_a_unit(run, words, expected):
    stresses = json.loads(shown(run("section", BAR, "--json", *words)))["stresses"]
    assert stresses["max_normal_mpa"] == pytest.approx(expected)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--axial", "5mm"], "must be a force"),
        (["--torque", "5kN"], "must be a moment"),
        (["--torque", "5m"], "must be a moment"),
        (["--moment-x", "1,5kNm"], "must be a moment"),
        (["--poisson", "0.3mm"], "takes none"),
        (["--axial=1", "axial=2"], "given twice"),
        (["straps=bonded"], "is for mechc member"),
    ],
    ids=str,
)
def test_a_load_that_cannot_be_read_is_wrong_usage(run, words, message):
    result = run("section", BAR, *words)
    assert (result.returncode, message in result.stderr) == (2, True), result.stderr


def test_an_option_overrides_one_load_of_the_file(run):
    request = {"section": {"custom": BAR}, "loads": {"axial_n": 200, "moment_x_n_mm": 9e9}}
    assert figure(shown(run("section", request, "--moment-x=1000")), "normal") == 4


def test_the_tables_give_a_rods_figures(run):
    words = ["--torque=10Nm", "--axial=1kN", "--shell-modulus=2GPa", "--shear-modulus=0.8GPa"]
    table = shown(run("member", ROD, *words))
    normal, shear = 1000 / (100 * pi), 10000 / (500 * pi)
    expected = {
        "shear areas x, y": 6 / 7 * 100 * pi,
        "shape factors x, y": 16 / (3 * pi),
        "elastic moduli": 250 * pi,
        "EA": 2000 * 100 * pi,
        "GJ": 800 * 5000 * pi / 1e6,
        "normal": normal,
        "shear": shear,
        "von Mises": (normal**2 + 3 * shear**2) ** 0.5,
    }
    assert {label: figure(table, label) for label in expected} == pytest.approx(expected, rel=2e-3)
    assert "sharp corner" not in table


def test_poissons_ratio_reaches_the_shear_area(run):
    area = figure(shown(run("section", ROD, "--analyze", "--poisson=0.3")), "shear areas x, y")
    assert area == pytest.approx(100 * pi * 6 * 1.3**2 / (7 + 14 * 0.3 + 8 * 0.3**2), rel=5e-4)


def test_sharp_corners_are_listed(run):
    table = shown(run("section", CHANNEL, "--shear-y=1kN", "--corner-distance=0.2cm"))
    assert "at 2 sharp corners, and is left out within 2 mm" in table


def test_bonded_straps_share_a_tension(mechc, server):
    def in_straps(how):
        words = ["member", "y", "--axial=1kN", f"--straps={how}"]
        table = shown(mechc(f"--endpoint={server.endpoint}", *words))
        return figure(table.partition("stresses in straps")[2], "tension"), table

    bonded, table = in_straps("bonded")
    assert bonded == pytest.approx(1000 * STEEL_MPA / figure(table, "bonded EA"), rel=1e-3)
    assert in_straps("sliding")[0] == 0


def test_a_composite_is_printed_with_its_analysis(run):
    table = shown(run("member", REINFORCED, "--analyze"))
    bars = 300 * pi
    ea = CONCRETE_MPA * (150000 - bars) + STEEL_MPA * bars
    assert [figure(table, "steel"), figure(table, "EA")] == pytest.approx([bars, ea], rel=1e-4)
    assert "shear centre" in table
    apart = shown(run("section", TWO_PLATES, "--analyze"))
    assert figure(apart, "GJ") == pytest.approx(2 * 0.312e5 * STEEL_MPA / 2.6e6, rel=3e-3)
    assert (figure(apart, "bodies"), "shear centre" in apart) == (2, False)


def test_the_contour_plot_is_saved_beside_each_picture(run, tmp_path):
    outputs = ["-o", "a.png", "-o", "a.drawing.svg", "-o", "a.svg"]
    shown(run("section", BAR, "--moment-x=5Nm", *outputs))
    plots = {"a-stress.png", "a-stress.drawing.svg"}
    assert {path.name for path in tmp_path.iterdir()} == {*outputs[1::2], *plots}
    assert "15 MPa" in (tmp_path / "a-stress.drawing.svg").read_text()

    (tmp_path / "b-stress.png").write_text("mine")
    assert run("member", BAR, "--axial=1", "-o", "b.png").returncode == 1
    assert (tmp_path / "b-stress.png").read_text() == "mine"
