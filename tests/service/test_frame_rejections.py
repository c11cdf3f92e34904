"""A frame that cannot be built is rejected with the path and the place of its fault."""

import itertools
import random
from math import cos, radians, sin

import pytest
from frames import BED, SQUARE, force, frame, lattice, properties, stand, streamed, table
from harness import failure

BAR = properties(300, 9000, 4000, 5000, 2000, 800)
NAN = "NaN"


@pytest.fixture
def rejected(without_workers):
    def first_violation(drawn, **fields):
        return failure(without_workers.frame, drawn, **fields).rejection.violations[0]

    return first_violation


def edited(drawn, name, index, **fields):
    drawn[name][index] |= fields
    return drawn


def with_more(drawn, name, *items):
    return drawn | {name: [*drawn[name], *items]}


def corner(angle_deg, length=900):
    way = (length * cos(radians(angle_deg)), length * sin(radians(angle_deg)), 0)
    return frame({"a": (0, 0, 0, "fixed"), "b": (length, 0, 0), "c": way}, ["ab", "ac"])


def crossed(gap):
    nodes = {"a": (0, 0, 0, "fixed"), "b": (600, 0, 0), "c": (600, 400, gap), "d": (300, 400, gap)}
    return frame(nodes | {"e": (300, -300, gap)}, ["ab", "bc", "cd", "de"], self_weight=False)


def on_supports(*supports):
    nodes = {
        name: (x, 0, 0, support)
        for name, x, support in zip("abc", (0, 300, 600), supports, strict=True)
    }
    return frame(nodes | {"d": (300, 0, 400)}, ["ab", "bc", "bd"], BAR)


LOOSE_PIECE = frame(
    {
        "a": (0, 0, 0, "fixed"),
        "b": (0, 0, 400),
        "c": (300, 0, 400),
        "d": (900, 0, 0, "fixed"),
        "e": (900, 0, 400),
    },
    ["ab", "bc", "de"],
)
CASES = [
    (edited(stand(), "members", 1, end="d"), "members[1].end", "UNKNOWN_ID", 'is "d", but no node'),
    (edited(stand(), "members", 1, start=""), "members[1].start", "MISSING", "is missing"),
    (edited(stand(), "members", 0, section="bean"), "members[0].section", "UNKNOWN_ID", '"beam"'),
    (edited(stand(), "members", 1, end="b"), "members[1]", "SIZE_TOO_SMALL", "at (0, 0, 400)"),
    (edited(stand(), "members", 1, roll_deg=NAN), "members[1].roll_deg", "NOT_FINITE", "finite"),
    (
        with_more(stand(), "members", {"start": "b", "end": "a"}),
        "members[2]",
        "CONFLICT",
        "given twice: members[0]",
    ),
    (
        with_more(stand(), "members", {"start": "a", "end": "b"}),
        "members[2]",
        "CONFLICT",
        "given twice: members[0]",
    ),
    (edited(stand(), "members", 1, id="a-b"), "members[1].id", "CONFLICT", "taken already"),
    (
        edited(stand(), "nodes", 2, x_mm=0, z_mm=0),
        "nodes[2]",
        "CONFLICT",
        'same place as nodes[0] ("a", at (0, 0, 0))',
    ),
    (edited(stand(), "nodes", 2, id="b"), "nodes[2].id", "CONFLICT", "taken already"),
    (edited(stand(), "nodes", 2, z_mm=NAN), "nodes[2].z_mm", "NOT_FINITE", "finite"),
    (edited(stand(), "nodes", 2, x_mm=2e6), "nodes[2].x_mm", "OUT_OF_RANGE", "at most 1000000"),
    (edited(stand(), "nodes", 0, support="fixd"), "nodes[0].support", "BAD_VALUE", "fixed"),
    (
        with_more(stand(), "nodes", {"id": "d", "z_mm": 200}),
        "nodes[3]",
        "NOT_CONNECTED",
        "at (0, 0, 200)",
    ),
    (LOOSE_PIECE, "members[2]", "NOT_CONNECTED", '("d", at (900, 0, 0))'),
    (stand(loads=[force("e", z=1)]), "loads[0].node", "UNKNOWN_ID", "no node"),
    (stand(loads=[force("c", z=1) | {"member": "a-b"}]), "loads[0]", "CONFLICT", "either"),
    (
        stand(loads=[{"member": "a-b", "force_n": {"z": 1}}]),
        "loads[0].force_n",
        "CONFLICT",
        "at a node",
    ),
    (
        stand(loads=[{"node": "b", "force_n_per_mm": {"z": 1}}]),
        "loads[0].force_n_per_mm",
        "CONFLICT",
        "along a member",
    ),
    (stand(loads=[{"node": "b"}]), "loads[0]", "MISSING", "needs force_n"),
    (
        stand(loads=[{"node": "b", "force_n": {"y": NAN}}]),
        "loads[0].force_n.y",
        "NOT_FINITE",
        "finite",
    ),
    (stand(socket_clearance_mm=0), "socket_clearance_mm", "OUT_OF_RANGE", "at least 0.05"),
    (stand({}), "sections.beam.section", "MISSING", "or properties"),
    (stand(BAR | SQUARE), "sections.beam.properties", "CONFLICT", "give one"),
    (
        stand({"section": {"profile": "Square", "params": {"side_mm": 5}}}),
        "sections.beam.section.params.side_mm",
        "SIZE_TOO_SMALL",
        "at least",
    ),
    (stand(SQUARE | {"material": "wood"}), "sections.beam.material", "UNKNOWN_MATERIAL", "PLA"),
    (stand(SQUARE | {"straps": "glued"}), "sections.beam.straps", "BAD_VALUE", "bonded"),
    (
        stand(SQUARE | {"density_g_cm3": 1}),
        "sections.beam.shell_modulus_mpa",
        "MISSING",
        "no material",
    ),
    (stand(SQUARE | {"straps": "pet-1208"}), "sections.beam.straps", "BAD_VALUE", "section.strap"),
    (stand(BAR | {"stock": True}), "sections.beam.stock", "UNUSED_PARAMETER", "no pieces"),
    (stand(BAR | {"straps": "bonded"}), "sections.beam.straps", "UNUSED_PARAMETER", "no straps"),
    (stand(BAR, self_weight=True), "sections.beam.density_g_cm3", "MISSING", "self_weight"),
    (
        stand(properties(300, 0, 1, 1, 1, 1)),
        "sections.beam.properties.ixx_mm4",
        "OUT_OF_RANGE",
        "at least 0.0001",
    ),
    (edited(stand(), "nodes", 0, support=""), "nodes[0]", "MECHANISM", "can move freely along"),
    (
        on_supports("pinned", "floor", "pinned"),
        "nodes[3]",
        "MECHANISM",
        "y, as the frame turns about",
    ),
    (
        frame({"a": (0, 0, 0, "pinned"), "b": (500, 0, 0, "pinned")}, ["ab"], BAR),
        "nodes[0]",
        "MECHANISM",
        "spin freely about",
    ),
    (table(loads=[force("a", x=60), force("d", x=60)]), "nodes[0]", "SUPPORT_LIFTS", "along +z"),
    (stand(BAR, loads=[force("b", z=-200)]), "nodes[2]", "BUCKLES", "sways along"),
    (corner(12), "members[1]", "ANGLE_TOO_SHARP", "at least 20 deg"),
    (crossed(0), "members[3]", "MEMBERS_CROSS", "near (300, 0, 0)"),
    (corner(30, length=120), "members[0]", "SIZE_TOO_SMALL", "room for the joints"),
]


@pytest.mark.parametrize(
    ("drawn", "path", "reason", "words"), CASES, ids=[f"{c[1]} {c[2]}" for c in CASES]
)
def test_the_fault_is_named(without_workers, drawn, path, reason, words):
    error = failure(without_workers.frame, drawn)
    violation = error.rejection.violations[0]
    assert (violation.parameter, violation.reason, error.fields[0]) == (
        path,
        reason,
        f"frame.{path}",
    )
    assert words in violation.message
    assert path in violation.message


@pytest.mark.parametrize(
    ("draw", "given"),
    [(corner, 12), (crossed, 10), (lambda length: corner(30, length), 120)],
    ids=["angle", "distance", "length"],
)
def test_the_limit_that_is_given_will_do(without_workers, rejected, draw, given):
    violation = rejected(draw(given))
    assert violation.value == pytest.approx(given)
    assert without_workers.frame(draw(violation.limit)).pieces
    assert rejected(draw(0.9 * violation.limit)).reason == violation.reason


@pytest.mark.parametrize(
    ("bed", "path"), [({"x": 50, "y": 50}, "nodes[0]"), ({"z": 75}, "members[1]")]
)
def test_a_bed_that_is_too_small_is_told_the_size_that_would_do(without_workers, bed, path):
    violations = failure(without_workers.frame, stand(), bed_mm=BED | bed).rejection.violations
    assert (violations[0].parameter, violations[0].reason) == (path, "LARGER_THAN_BED")
    enough = dict.fromkeys(bed, max(each.limit for each in violations))
    assert without_workers.frame(stand(), bed_mm=BED | enough).pieces


def test_a_member_whose_way_in_is_blocked_goes_in_from_another_side(without_workers):
    def opening_of_first(gap):
        return without_workers.frame(crossed(gap)).assembly[0].opening.z

    assert (opening_of_first(150), opening_of_first(45)) == (1, 0)


@pytest.mark.parametrize(
    ("fields", "path"),
    [({"bed_mm": {"x": 220, "y": 220}}, "bed_mm.z"), ({"formats": ["FORMAT_STL"]}, "formats")],
)
def test_a_fault_beside_the_frame(rejected, fields, path):
    assert rejected(stand(), **fields).parameter == path


def test_bare_properties_have_only_pictures(without_workers, rejected):
    assert rejected(stand(BAR), formats=["FORMAT_CSV"]).allowed == ["FORMAT_PNG"]
    built = without_workers.frame(stand(BAR), formats=["FORMAT_PNG"], bed_mm=BED)
    assert [file.view for file in built.files] == ["iso", "deflection"]
    assert [each.reason for each in built.warnings] == ["NO_WEIGHT", "NO_PIECES"]


def test_a_mount_has_no_effect_on_bare_properties(without_workers):
    drawn = edited(stand(BAR), "nodes", 0, mount="-z")
    assert "NO_PIECES" in [each.reason for each in without_workers.frame(drawn).warnings]


def test_what_has_no_effect_or_is_past_the_theory_gets_a_warning(without_workers):
    drawn = stand(loads=[force("c", y=150)])
    drawn["sections"]["spare"] = BAR
    found = [(each.reason, each.parameter) for each in without_workers.frame(drawn).warnings]
    assert found == [("UNUSED_PARAMETER", "sections.spare"), ("LARGE_DEFLECTION", "members[1]")]


def test_names_match_as_people_type_them(without_workers):
    typed = edited(
        edited(stand(), "members", 1, id="b-c", start=" B", section="Beam "),
        "nodes",
        0,
        support="Fixed",
    )
    assert without_workers.frame(typed) == without_workers.frame(stand())


@pytest.mark.parametrize(("name", "most"), [("nodes", 5000), ("members", 10000), ("loads", 20000)])
def test_a_list_past_its_limit(rejected, name, most):
    violation = rejected(stand() | {name: [{}] * (most + 1)})
    assert (violation.parameter, violation.limit) == (name, most)


def test_a_frame_near_the_limits_is_analysed_and_listed(start_server):
    drawn = lattice((398, 1, 5), SQUARE)
    assert (len(drawn["nodes"]), len(drawn["members"])) == (4788, 9965)
    with start_server("--workers=0") as server:
        reply, _ = streamed(server, {"frame": drawn, "bed_mm": BED})
        assert sum(piece.count for piece in reply.pieces if piece.kind == "joint") == 4788
        violation = failure(server.frame, drawn, formats=["FORMAT_STEP"]).rejection.violations[0]
        assert (violation.parameter, violation.limit) == ("formats", 3000)


def test_a_tangle_that_would_take_minutes_is_refused(rejected):
    rng = random.Random(1)
    nodes = {
        f"n{i}": (i, rng.uniform(0, 5000), rng.uniform(0, 5000), "pinned") for i in range(3000)
    }
    pairs = {tuple(sorted(rng.sample(list(nodes), 2))) for _ in range(6900)}
    pairs |= {tuple(sorted(each)) for each in itertools.pairwise(nodes)}
    assert rejected(frame(nodes, sorted(pairs), BAR)).reason == "TOO_INTRICATE"


def test_stiffnesses_that_rounding_would_swamp_are_refused(rejected):
    drawn = stand(properties(1e-4, 1e-4, 1e-4, 1e-4, 1, 1), loads=[force("c", y=1e-15)])
    drawn["sections"]["stiff"] = properties(1e9, 1e15, 1e15, 1e15, 1e6, 1e6)
    assert rejected(edited(drawn, "members", 1, section="stiff")).reason == "TOO_INTRICATE"
