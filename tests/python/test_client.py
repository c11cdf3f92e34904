"""The Python client's calls and results, against the real server."""

import asyncio
import io
import json
import pickle
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from math import pi

import build123d
import mechc
import numpy
import pytest
import trimesh
from harness import ALL_PROFILES, ROOT, api
from intents import EXAMPLES, cube, entry, hole, intent, on, steps, turn
from IPython.core.formatters import DisplayFormatter
from PIL import Image
from volumes import CHANNEL, STRIP, grown, rounded

SQUARE_30_MM2 = grown(30, 0) - rounded(30 - 2 * STRIP, 30 - 2 * STRIP, 1) - 4 * CHANNEL
DRILLED = intent(cube("size"), hole(20), parameters={"size": 50}, name="drilled")


class Awaiting:
    """Calls an AsyncClient as if it were a Client."""

    def __init__(self, endpoint):
        self.endpoint = endpoint

    def __getattr__(self, name):
        async def call(*args, **kwargs):
            async with mechc.AsyncClient(self.endpoint) as client:
                return await getattr(client, name)(*args, **kwargs)

        return lambda *args, **kwargs: asyncio.run(call(*args, **kwargs))


@pytest.fixture(params=["blocking", "asyncio"])
def either(request, client):
    return client if request.param == "blocking" else Awaiting(client.endpoint)


def test_build_gives_the_section(server, monkeypatch):
    monkeypatch.setenv("MECHC_ENDPOINT", server.endpoint)
    built = mechc.build("4x", "Square", {"side_mm": 30})
    assert built.report.section_area_mm2 == pytest.approx(SQUARE_30_MM2, rel=1e-12)
    assert built.response == server.section("Square", {"side_mm": 30})
    assert (built.resolved.params["side_mm"], len(built.outline.loops)) == (30, 6)
    assert "side_mm" not in built.defaulted
    assert "bundle_count" in built.defaulted


def test_a_rejection_has_the_parameter_and_a_limit_that_builds(server):
    with pytest.raises(mechc.ProfileRejected, match="arm_mm is 15 but must be at least") as caught:
        mechc.build("3x", "Y", {"arm_mm": 15}, endpoint=server.endpoint)
    (fault,) = caught.value.violations
    assert (fault.parameter, fault.value, fault.bound, fault.unit) == ("arm_mm", 15, "min", "mm")
    assert caught.value.reason == fault.reason == "SIZE_TOO_SMALL"
    mended = mechc.build("3x", "Y", {"arm_mm": fault.limit}, endpoint=server.endpoint)
    assert mended.resolved.params["arm_mm"] == fault.limit
    copy = pickle.loads(pickle.dumps(caught.value))
    assert (str(copy), copy.violations) == (str(caught.value), caught.value.violations)


def test_a_violation_with_no_limit_has_none_rather_than_zero(server):
    with pytest.raises(mechc.ProfileRejected) as caught:
        mechc.build("4x", "Y", endpoint=server.endpoint)
    (fault,) = caught.value.violations
    assert (fault.reason, fault.limit, fault.bound) == ("WRONG_FAMILY", None, None)


def test_there_is_a_method_for_every_rpc():
    rpcs = api.DESCRIPTOR.services_by_name["GeometryService"].methods_by_name
    behind_builds = {"StreamMember", "StreamPart", "StreamFrame"}
    for kind in (mechc.Client, mechc.AsyncClient):
        methods = {name.title().replace("_", "") for name in vars(kind) if name[0] != "_"}
        assert methods == {*rpcs, "Close"} - behind_builds


def test_the_catalogue_and_the_schema(either):
    assert [profile.name for profile in either.list_profiles().profiles] == ALL_PROFILES
    assert either.get_intent_schema()["title"] == "Intent"


def test_a_section_builds_again_from_its_resolved_form(either):
    built = either.build_section("y", {"spread_deg": 100}, strap="pet-1608", analyze=True)
    again = either.build_section(built.resolved)
    assert (again.report, again.resolved.strap) == (built.report, "pet-1608")
    assert built.analysis.ListFields()
    with pytest.raises(AttributeError, match="analyze=True"):
        _ = again.analysis


def test_a_custom_section_from_plain_data(either):
    corners = [{"x_mm": x, "y_mm": y} for x, y in ((0, 0), (30, 0), (30, 10), (0, 10))]
    sharp = {"corner_radius_mm": 0}
    built = either.build_section("Custom", sharp, custom={"solids": [{"points": corners}]})
    assert built.report.section_area_mm2 == pytest.approx(300)


def test_what_is_given_beside_a_whole_section_replaces_its_own(client):
    def rectangle(x, y):
        corners = [(0, 0), (x, 0), (x, y), (0, y)]
        return {"solids": [{"points": [{"x_mm": x, "y_mm": y} for x, y in corners]}]}

    wide = client.build_section(custom=rectangle(30, 10)).resolved
    tall = client.build_section(wide, custom=rectangle(10, 20))
    assert tall.report.section_area_mm2 == pytest.approx(200)
    y = client.build_section("Y").resolved
    wider = client.build_section(y, {"arm_mm": 50}, strap="steel-1-1/4").resolved
    assert wider.params["strap_width_mm"] == pytest.approx(1.25 * 25.4)
    assert y.params["strap_width_mm"] == pytest.approx(5 / 8 * 25.4)


def test_a_member(either):
    built = either.build_member("Square", {"side_mm": 30}, length_mm=200, density_g_cm3=1.5)
    assert built.member.mass_g == pytest.approx(SQUARE_30_MM2 * 200 * 1.5e-3)
    with pytest.raises(mechc.ProfileRejected, match="length_mm is 0"):
        either.build_member("Square", length_mm=0)


def test_a_batch_keeps_each_rejection_in_its_place(either):
    sections = [{"profile": "Square", "params": {"side_mm": 30}}, "no such", "Y"]
    good, bad, _ = either.batch_build_sections(sections, member={"length_mm": 10}).results
    assert good.report.section_area_mm2 == pytest.approx(SQUARE_30_MM2)
    assert good.member.length_mm == 10
    assert bad.rejection.violations[0].reason == "UNKNOWN_PROFILE"
    with pytest.raises(mechc.ProfileRejected):
        either.batch_build_sections([])


@pytest.mark.parametrize("value", [float("nan"), numpy.float32("-inf")])
def test_a_value_that_is_not_finite_spoils_only_its_own_section(client, value):
    sections = ["Y", {"profile": "Y", "params": {"arm_mm": value}}]
    good, bad = client.batch_build_sections(sections).results
    assert (good.HasField("report"), bad.rejection.violations[0].reason) == (True, "NOT_FINITE")


@pytest.mark.parametrize(
    ("section", "member"),
    [
        ({"profile": "Y", "params": {"bundle_count": True}}, None),
        ({"custom": {"channels": [{"x_mm": False, "y_mm": 0}]}}, None),
        ("Y", {"length_mm": True}),
    ],
)
def test_a_boolean_is_no_number_anywhere(client, section, member):
    with pytest.raises(mechc.ProfileRejected, match="must be a number, not bool"):
        client.batch_build_sections([section], member=member)


def test_a_part_and_its_rejection(either):
    built = either.build_part(DRILLED, {"size": 60})
    assert built.report.volume_mm3 == pytest.approx(60**3 - pi * 100 * 60)
    with pytest.raises(mechc.IntentRejected) as caught:
        either.build_part(intent(cube(20), entry("fillet", radius=11)))
    (fault,) = caught.value.violations
    assert (fault.parameter, fault.bound) == ("modifiers[0].params.radius", "max")
    assert fault.limit == 10


def test_steps_and_their_rejection(either):
    lid = on("lid", cube("size", z=20, rotate=turn((0, 0, numpy.float32(1)), 45)))
    built = either.build_part(steps(cube(10), *lid, parameters={"size": 1}), {"size": 2})
    assert [(body.name, body.max_mm.x) for body in built.report.bodies] == [
        ("main", 5),
        ("lid", pytest.approx(2**0.5)),
    ]
    with pytest.raises(mechc.IntentRejected) as caught:
        either.build_part(steps(cube(10), entry("combine", tool="lid")))
    assert [fault.parameter for fault in caught.value.violations] == ["steps[1].params.tool"]
    with pytest.raises(mechc.IntentRejected, match=r"steps\[1\] has no field 'target'.*body"):
        either.build_part(steps(cube(10, id="c"), hole(2, target="c")))


def test_the_planners_own_json_is_taken(client, server):
    given = EXAMPLES["flange"] | {"extras": None}
    assert client.build_part(given).response == server.part(given)


def test_numbers_and_lists_of_other_types_serve(client):
    side = numpy.float32(30)
    assert client.build_section("Square", {"side_mm": side}).resolved.params["side_mm"] == 30
    points = ((0, 0), (numpy.int64(4), 0), (0, Fraction(3)))
    wedge = intent(entry("polygon", "p", points=points), entry("extrude", profile="p", distance=2))
    assert client.build_part(wedge).report.volume_mm3 == pytest.approx(12)


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"featurs": []}, "intent has no field 'featurs'"),
        ({"features": {}}, "intent.features must be a list"),
        (json.dumps(DRILLED), "intent must be an object, not str"),
        (intent(cube(float("nan"))), "finite"),
        (intent(cube(10**400)), "too large"),
        (intent(cube({1, 2})), "set"),
        (intent(cube(json.loads("[" * 99 + "]" * 99))), "nested more than 32 deep"),
    ],
)
def test_what_cannot_be_sent_is_rejected_too(client, given, words):
    with pytest.raises(mechc.IntentRejected, match=words):
        client.build_part(given)


@pytest.mark.parametrize("value", ["30", True, None])
def test_a_parameter_must_be_a_number(client, value):
    with pytest.raises(mechc.ProfileRejected, match="side_mm must be a number") as caught:
        client.build_section("Square", {"side_mm": value})
    assert caught.value.violations[0].parameter == "side_mm"


def test_a_misspelt_option_is_not_ignored(client):
    with pytest.raises(TypeError, match=r"no option 'length'.* length_mm"):
        client.build_member("Y", length=100)
    with pytest.raises(TypeError, match="a family first"):
        mechc.build("Y", {"arm_mm": 30})


def test_a_tilde_is_the_home_folder(client, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    built = client.build_section("Y", formats="svg")
    assert built.save("~/y.svg") == tmp_path / "y.svg"
    assert [path.parent for path in built.save_all("~/all")] == [tmp_path / "all"]


def test_saved_files_are_read_by_others(either, tmp_path):
    member = either.build_member("Square", {"side_mm": 30}, length_mm=40, formats="STEP")
    step = build123d.import_step(member.save(tmp_path / "new folder/beam.STP"))
    assert step.volume == pytest.approx(SQUARE_30_MM2 * 40)
    mesh = trimesh.load(member.save(tmp_path / "beam.stl"))  # Which was not asked for.
    assert mesh.volume == pytest.approx(SQUARE_30_MM2 * 40, rel=1e-3)
    assert "import NXOpen" in member.save(tmp_path / "beam_nx.py").read_text()
    assert [file.format for file in member.files] == [mechc.v1.file_pb2.FORMAT_STEP]


def test_save_all_writes_each_view_under_a_safe_name(client, tmp_path):
    part = client.build_part(DRILLED | {"name": "../up"}, formats=["png", "FORMAT_STL"])
    paths = part.save_all(tmp_path / "out")
    assert sorted(paths) == sorted(path for path in tmp_path.rglob("*") if path.is_file())
    assert (len(paths), {path.parent for path in paths}) == (5, {tmp_path / "out"})
    assert part.picture("top") in [path.read_bytes() for path in paths if "top" in path.name]


def test_a_save_that_fails_leaves_what_was_there(client, tmp_path):
    (tmp_path / "kept.step").write_text("mine")
    (tmp_path / "folder.svg").mkdir()
    section = client.build_section("Y")
    with pytest.raises(mechc.ProfileRejected, match="FORMAT_STEP"):
        section.save(tmp_path / "kept.step")
    with pytest.raises(ValueError, match="names no format"):
        section.save(tmp_path / "section.obj")
    with pytest.raises(IsADirectoryError, match=r"folder\.svg"):
        section.save(tmp_path / "folder.svg")
    with pytest.raises(ValueError, match="no files"):
        section.save_all(tmp_path)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["folder.svg", "kept.step"]
    assert (tmp_path / "kept.step").read_text() == "mine"


def test_a_part_has_the_views_asked_for_and_fetches_any_other(client, tmp_path):
    part = steps(cube(10), hole(4, depth=6), name="cup")
    asked = ["bottom", (1, 2, 3), {"section": "xz", "offset": 1}]
    built = client.build_part(part, views=asked)
    names = ["bottom", "direction", "section-xz"]
    assert [path.name for path in built.save_all(tmp_path)] == [f"cup-part-{n}.png" for n in names]
    pictures = [file.data for file in built.files]
    assert [built.picture(name) for name in names] == pictures

    plain = client.build_part(part, formats="png")
    assert [plain.picture(view) for view in asked] == pictures
    assert built.picture() == plain.files[3].data
    assert plain.save(tmp_path / "cut.png", asked[2]).read_bytes() == pictures[2]
    assert [file.view for file in client.build_part(part, views="left").files] == ["left"]


@pytest.mark.parametrize(
    ("view", "path"),
    [({"section": "xy", "offset": 9}, "views[1].offset"), ({1, 2}, "views[1]"), ("up", "views[1]")],
)
def test_a_bad_view_is_rejected_by_its_path(client, view, path):
    with pytest.raises(mechc.IntentRejected) as caught:
        client.build_part(steps(cube(10)), views=["top", view])
    assert [each.parameter for each in caught.value.violations] == [path]


def test_a_part_has_a_material_and_is_held_to_what_is_expected(client):
    part = steps(cube(10), hole(4), density_g_cm3=2, expect={"size_mm": (10, 10, 10)})
    report = client.build_part(part).report
    assert report.mass_g == pytest.approx(2 * (1 - pi * 0.2**2))
    assert [(each.diameter_mm, each.through) for each in report.holes] == [(4, True)]
    assert client.build_part(steps(cube(10), material="PETG")).report.material == "PETG"
    with pytest.raises(mechc.IntentRejected) as caught:
        client.build_part(part | {"expect": {"hole_count": 2}})
    assert caught.value.reason == "EXPECTATION_NOT_MET"


def test_a_notebook_shows_pictures_even_once_the_client_is_closed(server):
    with mechc.Client(server.endpoint) as client:
        results = client.build_section("Y"), client.build_member("Y"), client.build_part(DRILLED)
    for result, size in zip(results, [(1150, 800), (900, 900), (900, 900)], strict=True):
        shown, _ = DisplayFormatter().format(pickle.loads(pickle.dumps(result)))
        assert Image.open(io.BytesIO(shown["image/png"])).size == size
        assert shown["text/plain"].startswith(f"<{type(result).__name__} ")
    shown, _ = DisplayFormatter().format(results[-1].picture("top"))
    assert shown["image/png"] == results[-1].picture("top") != results[-1].picture()
    assert shown["text/plain"].startswith("<PNG ")


def test_threads_and_tasks_share_a_client(client):
    sides = range(30, 70)

    async def gathered():
        async with mechc.AsyncClient(client.endpoint) as shared:
            calls = (shared.build_section("Square", {"side_mm": side}) for side in sides)
            return await asyncio.gather(*calls)

    with ThreadPoolExecutor(8) as pool:
        threaded = list(pool.map(lambda s: client.build_section("Square", {"side_mm": s}), sides))
    for results in (threaded, asyncio.run(gathered())):
        assert [each.resolved.params["side_mm"] for each in results] == list(sides)


def test_the_release_is_the_services(client):
    assert mechc.__version__ == client.list_profiles().release
    assert f"VERSION {mechc.__version__}" in (ROOT / "CMakeLists.txt").read_text()
