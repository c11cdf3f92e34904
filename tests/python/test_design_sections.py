"""mechc-design cuts a hollow part where its inside shows, and leaves a solid part whole."""

import pytest
from intents import box, cube, cylinder, entry, hole, steps
from mechc.design.sections import sections_for


def xz(offset):
    return {"section": "xz", "offset": pytest.approx(offset, abs=1e-3)}


def sketch(kind, **params):
    return {"kind": kind, "params": params}


def bend(diameter, **more):
    circle = sketch("circle", plane="xz", u=30, diameter=diameter)
    return entry("revolve", profile=circle, axis="z", angle_deg=180, **more)


@pytest.mark.parametrize(
    "entries",
    [
        [cube(10)],
        [entry("sphere", radius=5)],
        [cube(30), hole(20)],
        [cube(30), entry("fillet", radius=9)],
        [cube(30), entry("chamfer", distance=2)],
        [cube(30), entry("split", plane={"normal": [1, 1, 2]}, keep="below")],
        [box(40, 20, 4), box(4, 20, 30, x=18, z=15), entry("fillet", radius=3, edges="concave")],
        [cylinder(40, 5), cylinder(10, 30, z=15)],
        [cube(30), hole(3, id="a", x=9), entry("pattern", "ring", of="a", count=5, step_deg=72)],
    ],
    ids=["cube", "ball", "drilled", "rounded", "bevelled", "sliced", "bracket", "boss", "ring"],
)
def test_a_solid_part_has_no_section(client, entries):
    assert sections_for(client.build_part(steps(*entries)).report) == []


@pytest.mark.parametrize(
    ("entries", "views"),
    [
        ([box(60, 40, 10, y=3), entry("shell", thickness=2, open_face="bottom")], [xz(3)]),
        ([cube(30), entry("sphere", radius=2, y=8, op="cut")], [xz(8)]),
        ([cube(30), box(3, 2, 1, y=-9, op="cut")], [xz(-9)]),
        ([cube(30), hole(3, depth=9, x=4, y=-6)], [xz(-6)]),
        (
            [cube(30), hole(3, depth=9, axis="y", x=4, z=0)],
            [{"section": "yz", "offset": pytest.approx(4)}],
        ),
        ([cube(30), hole(3, x=0, y=5, counterbore_diameter=6, counterbore_depth=2)], [xz(5)]),
        ([cube(30), *(hole(d, depth=9, x=0, y=8 * d - 24) for d in (2, 3, 4))], [xz(8), xz(0)]),
    ],
    ids=["shell", "bubble", "void", "blind", "blind along y", "counterbore", "three holes"],
)
def test_a_section_passes_through_what_is_hidden(client, entries, views):
    assert sections_for(client.build_part(steps(*entries)).report) == views


@pytest.mark.parametrize(
    "entries",
    [
        [bend(12), bend(9, op="cut")],
        [cube(30), hole(4, depth=12, face=[1, 1, 0], x=0, y=0, z=3)],
        [
            entry("extrude", profile=sketch("regular_polygon", sides=3, radius=30), distance=20),
            entry("shell", thickness=2, open_face="top"),
        ],
    ],
    ids=["bent pipe", "slanted hole", "triangular tray"],
)
def test_the_service_draws_the_section_of_any_hollow(client, entries):
    views = sections_for(client.build_part(steps(*entries)).report)
    assert len(client.build_part(steps(*entries), views=views).files) == len(views) == 1
