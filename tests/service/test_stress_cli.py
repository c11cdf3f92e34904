"""Loads, stresses and composites, on the command line."""

import json
import re
from math import pi

import pytest
from composites import CONCRETE, CONCRETE_MPA, REINFORCED, STEEL_MPA, TWO_PLATES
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


def test_the_units_of_other_trades(run):
    kip_ft, kip_in = 304800 * POUND_N, 25400 * POUND_N
    moments = {
        **dict.fromkeys(("kip-ft", "ft-kip", "ft-kips", " kips ft", " ft·kip"), kip_ft),
        **dict.fromkeys(("kip-in", "in-kip", "kip.in"), kip_in),
        **dict.fromkeys(("lbf-ft", "ft-lbf", "ft-lbs", "ftlb"), kip_ft / 1000),
        **dict.fromkeys(("MNm", " MN m"), 1e9),
    }
    for unit, n_mm in moments.items():
        table = shown(run("section", BAR, f"--moment-x=2{unit}"))
        assert figure(table, "moment x") == pytest.approx(2 * n_mm), unit
    for unit, n in {"kips": 1000 * POUND_N, "lbs": POUND_N, "MN": 1e6, "kgf": 9.80665}.items():
        table = shown(run("section", BAR, f"--axial=2{unit}"))
        assert figure(table, "axial") == pytest.approx(2 * n), unit
    moduli = {"29000ksi": 199948, "29e6 psi": 199948, "2e11Pa": 2e5, "210kN/mm2": 210000}
    for modulus, mpa in moduli.items():
        table = shown(run("member", BAR, "--shell-modulus", modulus))
        assert figure(table, "modulus") == pytest.approx(mpa, abs=0.5), modulus


@pytest.mark.parametrize("command", ["section", "member"])
def test_the_loads_are_echoed_with_their_units(run, tmp_path, command):
    request = {"section": {"custom": BAR}, "loads": {"shear_y_n": -2500}}
    table = shown(run(command, request, "--moment-x", "80", "--torque=3kNm", "-o", "a.drawing.svg"))
    rows = re.search(r"(?s)\nLoads\n(.*)\n\nGreatest stresses\n", table)[1].splitlines()
    assert [" ".join(row.split()) for row in rows] == [
        "shear y -2500 N -2.5 kN",
        "moment x 80 N mm 0.00008 kN m",
        "torque 3000000 N mm 3 kN m",
    ]
    plot = (tmp_path / "a-stress.drawing.svg").read_text()
    assert ", under shear y -2.5 kN, moment x 80 N mm, torque 3 kN m<" in plot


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
        (["--straps", "bonded"], "--straps is for mechc member"),
        (["--material", "steel"], "--material is for mechc member"),
        (["--length=3m"], "--length is for mechc member"),
        (["--lenght=3m"], "see mechc --help"),
        (["--axial", "5mN"], "must be a force"),
        (["--torque", "5mNm"], "must be a moment"),
        (["--torque", "5MN"], "must be a moment"),
        (["--moment-x", "80", "kNm"], "write 80kNm"),
        (["--moment-x=-80", "kN", "m"], "write --moment-x=-80kNm"),
        (["torque=2", "ft-kip"], "write torque=2ft-kip"),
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


def test_a_composite_states_what_it_assumes(run):
    steel_yields = {"name": "Steel", "yield_mpa": 355}
    table = shown(run("section", REINFORCED | {"materials": [CONCRETE, steel_yields]}, "--axial=1"))
    for heading in ("Composite", "Greatest stresses"):
        assert f"\n{heading}, with every material linear and uncracked\n" in table
    assert "left out, since materials gives no yield_mpa for concrete\n" in table
    assert "bend as one" not in table

    apart = shown(run("section", TWO_PLATES | {"materials": [steel_yields]}, "--analyze"))
    assert "2 bodies are taken to bend as one, though nothing joins them" in apart
    assert "yielding in tension and compression alike" in apart
    assert figure(apart, "plastic moments x, y") == pytest.approx(355 * 1000 * 90 / 1000)
    assert "yield_mpa" not in apart + shown(run("section", TWO_PLATES))


@pytest.mark.parametrize(
    ("drawing", "fix"),
    [
        (REINFORCED | {"materials": []}, "define it in materials"),
        (shape(box(0, 0, 9, 1), box(0, 5, 9, 6)), "unless each solid names a material"),
    ],
)
def test_a_rejection_points_to_materials(run, drawing, fix):
    result = run("section", drawing)
    assert (result.returncode, fix in result.stderr) == (3, True), result.stderr


def test_the_contour_plot_is_saved_beside_each_picture(run, tmp_path):
    outputs = ["-o", "a.png", "-o", "a.drawing.svg", "-o", "a.svg"]
    shown(run("section", BAR, "--moment-x=5Nm", *outputs))
    plots = {"a-stress.png", "a-stress.drawing.svg"}
    assert {path.name for path in tmp_path.iterdir()} == {*outputs[1::2], *plots}
    assert "15 MPa" in (tmp_path / "a-stress.drawing.svg").read_text()

    (tmp_path / "b-stress.png").write_text("mine")
    assert run("member", BAR, "--axial=1", "-o", "b.png").returncode == 1
    assert (tmp_path / "b-stress.png").read_text() == "mine"
