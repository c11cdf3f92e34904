"""The ids of faces and edges last, and never stand for another face or edge."""

import random
from math import dist, pi

import pytest
from harness import failure
from intents import box, cube, cylinder, entry, hole, intent, on, steps, turn
from part_cases import xyz

PLATE = box(60, 40, 10, id="plate")
SLOT = box(6, 50, 4, id="slot", z=5, op="cut")


def sketch(kind, **params):
    return {"kind": kind, "params": params}


def faces_of(server, *entries):
    return by_id(server.part(steps(*entries)).report.faces)


def by_id(items):
    found = {each.id: each for each in items}
    assert len(found) == len(items)
    return found


def face_at(faces, centre):
    (face,) = (each for each in faces.values() if xyz(each.centre_mm) == pytest.approx(centre))
    return face


def violation_of(server, *entries):
    (violation,) = failure(server.part, steps(*entries)).rejection.violations
    return violation


def extruded(profile, **params):
    return entry("extrude", "it", profile=profile, **{"distance": "s"} | params)


ROUNDED = sketch("rectangle", width="3 * s", height="2 * s", corner_radius="s / 4")
SQUARE = sketch("rectangle", width="s", height="s")
SCALABLE = {
    "primitives": [
        box("4 * s", "4 * s", "s"),
        cylinder("s", "3 * s", x="s"),
        entry("sphere", radius="s", x="-2 * s"),
        entry("cone", radius="s / 2", height="3 * s", y="s", x="-s / 2"),
    ],
    "an extrude": [extruded(ROUNDED)],
    "a draft": [extruded(ROUNDED, draft_deg=3, symmetric=True)],
    "a twist": [extruded(SQUARE, twist_deg=30)],
    "a grown polygon": [extruded(sketch("regular_polygon", sides=5, radius="s", grow="s / 5"))],
    "combined sketches": [
        extruded(sketch("combine", add=[ROUNDED], cut=[sketch("circle", radius="s/2", u="1.5*s")]))
    ],
    "letters": [extruded(sketch("text", text="H8", height="s"))],
    "a revolve": [
        entry(
            "revolve",
            profile=sketch("rectangle", plane="xz", u="2 * s", width="s", height="s"),
            axis="z",
            angle_deg=180,
        )
    ],
    "a loft": [entry("loft", sections=[ROUNDED, sketch("circle", radius="s", offset="2 * s")])],
    "a sweep": [
        entry(
            "sweep",
            profile=SQUARE,
            points=[[0, 0, 0], [0, 0, "4 * s"], ["4 * s", 0, "4 * s"], ["4 * s", "4 * s", "4 * s"]],
            bend_radius="s",
        )
    ],
    "a thread": [entry("thread", diameter="s", pitch="s / 6", length="s / 2")],
    "blends and a shell": [
        box("4 * s", "3 * s", "2 * s"),
        entry("fillet", edges={"not": "top"}, radius="s / 2"),
        entry("shell", thickness="s / 5", open_face="top"),
    ],
    "a full round": [box("4 * s", "2 * s", "s"), entry("fillet", edges="parallel_x", radius="s/2")],
    "holes": [
        box("6 * s", "6 * s", "s"),
        hole("s / 2", id="bolt", x="2*s", y=0, counterbore_diameter="s", counterbore_depth="s/4"),
        entry("pattern", of="bolt", count=3, step_deg=120, axis="z"),
    ],
    "a hole across a tube": [
        cylinder("4 * s", "4 * s"),
        hole("3 * s"),
        hole("s", axis="x"),
    ],
    "a split": [cube("s"), entry("split", keep="both", into="lid")],
    "a kept tool": [
        cube("2 * s"),
        *on("pin", cylinder("s", "4 * s")),
        entry("combine", tool="pin", op="cut", keep=True),
    ],
}


@pytest.mark.parametrize("name", SCALABLE)
def test_each_id_follows_its_face_and_edge_through_a_change_of_size_and_a_move(server, name):
    """Every length doubles, and then each body is moved, so the new centres are known."""
    small = server.part(steps(*SCALABLE[name], parameters={"s": 6})).report
    moves = [on(body.name, entry("move", x=7, rotate=turn("z", 90)))[0] for body in small.bodies]
    large = server.part(steps(*SCALABLE[name], *moves, parameters={"s": 12})).report
    faces, edges = by_id(large.faces), by_id(large.edges)
    assert (set(faces), set(edges)) == (set(by_id(small.faces)), set(by_id(small.edges)))
    for face in small.faces:
        x, y, z = xyz(face.centre_mm)
        assert xyz(faces[face.id].centre_mm) == pytest.approx([7 - 2 * y, 2 * x, 2 * z], abs=2e-3)
    for edge in small.edges:
        assert edges[edge.id].length_mm == pytest.approx(2 * edge.length_mm, abs=2e-3)


def test_an_id_follows_a_face_that_turns_to_where_another_was(server):
    def block(angle_deg):
        return entry(
            "extrude",
            "block",
            profile=sketch("rectangle", width=10, height=10, angle_deg=angle_deg),
            distance=4,
        )

    right = face_at(faces_of(server, block(0)), [5, 0, 2])
    assert xyz(faces_of(server, block(90))[right.id].normal) == [0, 1, 0]


def test_the_ends_of_a_lever_keep_their_ids_as_it_swings(server):
    def radii(tip):
        lever = extruded(sketch("hull", circles=[[0, 0, 8], [*tip, 3]]), distance=4)
        return {key: face.radius_mm for key, face in faces_of(server, lever).items()}

    assert radii([30, 0]) == radii([0, 30]) == radii([-30, 0]) == radii([0, -30])


def swinging(angle):
    return sketch("path", start=[0, 0], width=3, segments=[{"to": [20, 0]}, {"to": [30, angle]}])


def trapezium(kind, height):
    points = [[0, 0], [20, 0], [15, height], [5, height]]
    if kind == "polygon":
        return sketch(kind, points=points)
    return sketch(kind, start=points[0], segments=[{"to": each} for each in points[1:]])


def notched(y):
    notches = [cylinder(8, 10, id=f"notch{x}", x=x, y=y * (x > 0), op="cut") for x in (20, -20)]
    return [cylinder(40, 5), *notches]


def polygon(below, above):
    return sketch("polygon", points=[[0, 0], [10, below], [20, 0], [20, 10], [10, above], [0, 10]])


# Each has the steps for some values, and an [x, y] that is nearest the same side for all of them.
RESHAPED = {
    "a hull": (
        [
            [extruded(sketch("hull", circles=[[0, 0, r], [40, 0, 8]]), distance=4)]
            for r in (5, 8, 8.1)
        ],
        (20, 6),
    ),
    "a stroke": ([[extruded(swinging(v), distance=4)] for v in (10, -10)], (10, 1.5)),
    "a polygon that turns over": (
        [[extruded(trapezium("polygon", v), distance=4)] for v in (10, -10)],
        (10, 0),
    ),
    "a path that turns over": (
        [[extruded(trapezium("path", v), distance=4)] for v in (10, -10)],
        (10, 0),
    ),
    "a polygon with points in line": (
        [[extruded(polygon(*v), distance=4)] for v in ((-2, 10), (0, 12))],
        (20, 5),
    ),
    "a rectangle that becomes a slot": (
        [
            [extruded(sketch("rectangle", width=30, height=20, corner_radius=r), distance=4)]
            for r in (3, 10)
        ],
        (0, 10),
    ),
    "a disc with two notches": ([notched(y) for y in (0, -6, 6)], (0, 14)),
}


@pytest.mark.parametrize("name", RESHAPED)
def test_an_id_stays_with_its_side_when_the_outline_is_reshaped(server, name):
    def nearest(entries):
        sides = [face for face in faces_of(server, *entries).values() if face.normal.z == 0]
        return min(sides, key=lambda face: dist(xyz(face.centre_mm)[:2], place)).id

    versions, place = RESHAPED[name]
    assert len({nearest(each) for each in versions}) == 1


def test_the_rims_of_a_cross_hole_keep_their_ids(server):
    def rims(diameter, y):
        report = server.part(steps(cylinder(20, 30), hole(diameter, axis="x", y=y, z=0))).report
        return {edge.id: edge.point_mm.x > 0 for edge in report.edges if "wall" in edge.id}

    assert rims(4, 0) == rims(6, 0) == rims(4, -1) == rims(4, 3)
    assert sorted(rims(4, 0).values()) == [False, True]


def test_rounding_a_sketch_keeps_its_straight_sides(server):
    def block(radius):
        profile = sketch("rectangle", width=20, height=10, corner_radius=radius)
        return entry("extrude", "block", profile=profile, distance=4)

    rounded = faces_of(server, block(2))
    for face in faces_of(server, block(0)).values():
        assert rounded[face.id].normal == face.normal


def test_a_side_of_a_polygon_is_not_taken_for_one_of_another_polygon(server):
    def nut(sides):
        return extruded(sketch("regular_polygon", sides=sides, radius=10), distance=4)

    assert set(faces_of(server, nut(6))) & set(faces_of(server, nut(8))) == {"it/start", "it/end"}


@pytest.mark.parametrize("seed", range(6))
def test_later_steps_keep_each_face_that_they_do_not_split(server, seed):
    """Slots across a plate share one boolean, and each splits one piece of the top."""
    places = random.Random(seed).sample(range(-24, 25, 8), 5)
    slots = [box(2, 50, 4, x=x, z=5, op="cut") for x in places]
    before = faces_of(server, PLATE)
    for count in range(1, len(slots) + 1):
        after = faces_of(server, PLATE, *slots[:count])
        (lost,) = set(before) - set(after)
        split = before[lost]
        assert split.centre_mm.z == 5
        assert abs(split.centre_mm.x - places[count - 1]) < split.area_mm2 / 40 / 2
        for kept in set(before) & set(after):
            assert after[kept].normal == before[kept].normal
            assert before[kept].centre_mm.z < 5 or after[kept].centre_mm == before[kept].centre_mm
        before = after


def test_a_piece_keeps_its_id_when_the_slot_moves_and_when_it_is_drilled(server):
    left = face_at(faces_of(server, PLATE, SLOT), [-16.5, 0, 5])
    moved = SLOT | {"params": SLOT["params"] | {"x": 20}}
    report = server.part(steps(PLATE, moved, hole(4, on={"face": left.id}))).report
    assert xyz(report.holes[0].entry_mm) == [-6.5, 0, 5]
    assert by_id(report.faces)[left.id].area_mm2 == pytest.approx(47 * 40 - 4 * pi)


def test_a_copy_keeps_its_id_when_the_count_changes(server):
    def row(count):
        return (
            PLATE,
            hole(3, id="pin", x=-20, y=0),
            entry("pattern", "row", of="pin", count=count, spacing=8),
        )

    third = face_at(faces_of(server, *row(3)), [-4, 0, 0])
    assert faces_of(server, *row(6))[third.id].centre_mm == third.centre_mm
    chamfer = entry("chamfer", distance=0.5, edges={"of": {"face": third.id}})
    assert violation_of(server, *row(2), chamfer).reason == "UNKNOWN_ID"


def test_a_split_face_is_rejected_with_its_pieces(server):
    pieces = {face.id for face in faces_of(server, PLATE, SLOT).values() if face.centre_mm.z == 5}
    violation = violation_of(server, PLATE, SLOT, hole(4, on={"face": "plate/top"}))
    assert (violation.parameter, violation.reason) == ("steps[2].params.on.face", "AMBIGUOUS")
    assert set(violation.allowed) == pieces
    assert len(pieces) == 2


def test_a_split_face_does_not_pass_to_the_last_of_its_pieces(server):
    trim = box(40, 50, 20, x=20, op="cut")
    violation = violation_of(server, PLATE, SLOT, trim, hole(4, on={"face": "plate/top"}))
    assert (violation.reason, len(violation.allowed)) == ("AMBIGUOUS", 1)


def test_a_face_that_is_gone_is_rejected_with_the_others(server):
    skim = box(70, 50, 4, id="skim", z=5, op="cut")
    violation = violation_of(server, PLATE, skim, hole(4, on={"face": "plate/top"}))
    assert violation.reason == "UNKNOWN_ID"
    assert set(violation.allowed) == set(faces_of(server, PLATE, skim))


def test_a_merged_face_answers_to_both_ids(server):
    wing = box(20, 20, 10, id="wing", x=35)
    holes = [
        hole(2, on={"face": f"{step}/top"}, u=0, v=v) for step, v in (("plate", 5), ("wing", -5))
    ]
    assert len(server.part(steps(PLATE, wing, *holes)).report.holes) == 2


def test_an_edge_is_blended_by_its_id(server):
    edges = server.part(steps(PLATE)).report.edges
    (edge,) = (each for each in edges if xyz(each.point_mm) == [30, 0, 5])
    assert (edge.curve_type, edge.length_mm) == ("line", 40)
    wider = box(60, 70, 10, id="plate")
    report = server.part(steps(wider, entry("chamfer", distance=2, edges={"edge": edge.id}))).report
    assert report.volume_mm3 == pytest.approx(60 * 70 * 10 - 2 * 70)
    assert report.centroid_mm.x < 0 > report.centroid_mm.z


def test_a_split_edge_is_rejected_with_its_pieces(server):
    chamfer = entry("chamfer", distance=1, edges={"edge": "plate/front|plate/top"})
    violation = violation_of(server, PLATE, box(6, 6, 6, y=-20, z=5, op="cut"), chamfer)
    assert (violation.reason, len(violation.allowed)) == ("AMBIGUOUS", 2)


def test_a_tangent_edge_is_rejected(server):
    rounded = PLATE, entry("fillet", edges="parallel_z", radius=3)
    edge = next(each for each in server.part(steps(*rounded)).report.edges if each.length_mm == 10)
    violation = violation_of(server, *rounded, entry("fillet", radius=1, edges={"edge": edge.id}))
    assert (violation.reason, "tangent" in violation.message) == ("BAD_VALUE", True)


def test_each_face_names_the_step_that_last_changed_it(server):
    boss = cylinder(10, 4, id="boss", x=20, z=7)
    bevel = entry("chamfer", "bevel", distance=1, edges={"edge": "plate/left|plate/bottom"})
    faces = faces_of(server, PLATE, bevel, boss, hole(2, id="pin", x=20, y=0, depth=2))
    del faces[next(key for key in faces if key.startswith("bevel"))]
    assert {key: face.changed_by for key, face in faces.items()} == {
        "plate/right": "plate",
        **{f"plate/{side}": "bevel" for side in ("left", "bottom", "front", "back")},
        "plate/top": "boss",
        "boss/side": "boss",
        "boss/top": "pin",
        "pin/wall": "pin",
        "pin/floor": "pin",
    }


def test_ids_work_in_modifiers_and_on_other_bodies(server):
    shell = entry("shell", thickness=1, open_face={"face": "plate/left"})
    assert server.part(intent(PLATE, shell)).report.volume_mm3 == pytest.approx(24000 - 59 * 38 * 8)
    lid = entry("extrude", profile={"faces": {"face": "plate/top"}}, distance=2)
    assert server.part(steps(PLATE, *on("lid", lid))).report.bodies[1].min_mm.z == 5


def test_the_marks_in_a_steps_id_cannot_pass_for_another_id(server):
    names = ["a", "a/top", "a@b.1", "a~1", "a|b", "steps[6]", None]
    faces = faces_of(server, *(cube(2, id=name, x=5 * i) for i, name in enumerate(names)))
    assert len(faces) == 6 * len(names)
    assert not any("~" in key or "|" in key for key in faces)


@pytest.mark.parametrize("script", ["FORMAT_BUILD123D", "FORMAT_NX_JOURNAL"])
def test_no_script_is_given_for_a_step_that_selects_by_id(server, script):
    error = failure(server.part, steps(PLATE, hole(4, on={"face": "plate/top"})), formats=[script])
    assert (error.reason, "steps[1]" in error.message) == ("UNSUPPORTED_FORMAT", True)
