"""Each request in the manual of the release 5fa5718 still gives what it gave then.

`answers.jsonl` has the release's answers, with each part's volume from its formula. An answer may
gain fields. It may lose or change one only as `promised` allows.
"""

import json
import re

import pytest
from released_cases import ANSWERS, COMMANDS, answer_to, python_answer

RELEASED = dict(map(json.loads, ANSWERS.read_text().splitlines()))
UNUSED_BY_CUSTOM = {"wall_mm", "edge_wall_mm", "web_mm"}
# Prose may be reworded, and the other keys tell how the analysis was meshed.
NOT_PROMISED = {"description", "message", "rejected", "release", "element_count"}
NOT_PROMISED |= {"torsion_relative_error", "warping_error_mm6"}
VARYING_KEYS = re.compile(r"\.(params|outside|rejected|statuses)\.")
# As CHANGELOG.md says, a plane is now a word or an object, a direction is a word or a vector, and
# the top level requires no one list.
REWRITTEN_IN_SCHEMA = {
    ".properties.sketches.items.anyOf.properties.params.properties.plane.enum",
    ".properties.features.items.anyOf.properties.params.properties.axis.enum",
    ".properties.features.items.anyOf.properties.params.properties.direction.enum",
    ".properties.modifiers.items.anyOf.properties.params.properties.axis.enum",
    ".properties.modifiers.items.anyOf.properties.params.properties.face.enum",
    ".properties.modifiers.items.anyOf.properties.params.properties.open_face.enum",
    ".required",
}


def promised(value):
    """A released answer, less what CHANGELOG.md says has changed, and with its tolerances."""
    if isinstance(value, list):
        return list(map(promised, value))
    if not isinstance(value, dict):
        return value
    value = {key: promised(item) for key, item in value.items() if key not in NOT_PROMISED}
    if value.get("resolved", {}).get("profile") == "Custom":
        value["report"].pop("min_wall_actual_mm", None)
        value["defaulted"] = dict.fromkeys(set(value["defaulted"]) - UNUSED_BY_CUSTOM, True)
        for name in UNUSED_BY_CUSTOM:
            del value["resolved"]["params"][name]
    if value.get("name") == "Custom":
        value["parameters"] = [p for p in value["parameters"] if p["name"] not in UNUSED_BY_CUSTOM]
    if value.get("segment_count", 1) > 1:
        del value["bonded"], value["sliding"]
    if value.get("surface_type") == "freeform":
        value["area_mm2"] = pytest.approx(value["area_mm2"], rel=1e-5)
        value["centre_mm"] = pytest.approx(value["centre_mm"], abs=1e-4)
    if "torsion_constant_mm4" in value:  # To the accuracy that docs/analysis.md states.
        for key in ("torsion_constant_mm4", "warping_constant_mm6"):
            value[key] = pytest.approx(value[key], rel=1e-3)
        for key in ("shear_centre_x_mm", "shear_centre_y_mm"):
            value[key] = pytest.approx(value[key], abs=0.01)
    if value.get("reason") == "CANNOT_BE_MADE":
        del value["limit"]  # It is the best that a search finds in the time that it has.
    return value


def corners(loops):
    """In order of position, since the API does not say where a loop starts."""
    found = [
        [*corner, loop["role"]]
        for loop in loops
        for corner in zip(loop["x_mm"], loop["y_mm"], loop["bulge"], strict=True)
    ]
    return sorted(found, key=lambda corner: [round(number, 5) for number in corner[:2]])


def differences(released, now, path=""):
    if path.endswith(".loops"):
        released, now = corners(released), corners(now)
    if path.endswith(".defaulted") and isinstance(released, dict):
        now = dict.fromkeys(now, True)
    if isinstance(released, dict) and isinstance(now, dict):
        for key, item in released.items():
            yield from differences(item, now.get(key, "absent"), f"{path}.{key}")
    elif isinstance(released, list) and isinstance(now, list) and path.endswith("parameters"):
        yield from differences(*({p["name"]: p for p in each} for each in (released, now)), path)
    elif isinstance(released, list) and isinstance(now, list) and len(released) == len(now):
        for i, pair in enumerate(zip(released, now, strict=True)):
            yield from differences(*pair, f"{path}[{i}]")
    elif now != (
        pytest.approx(released, 1e-8, 1e-7) if type(released) in (int, float) else released
    ):
        yield f"{path} was {released} but is {now}"


def keys_of(value, path=""):
    """The path of every key. A list's items count as one."""
    if isinstance(value, list):
        return {key for item in value for key in keys_of(item, path)}
    items = value.items() if isinstance(value, dict) else ()
    return {path} | {key for name, item in items for key in keys_of(item, f"{path}.{name}")}


def upgraded(command, rejected, folder):
    """The command after the upgrade step in CHANGELOG.md, which gives a bare number its mm."""
    text = (folder / command.split()[1]).read_text()
    assert '"tap + 2"' in text
    assert {each["reason"] for each in rejected["violations"]} == {"AMBIGUOUS"}
    (folder / "upgraded.json").write_text(text.replace('"tap + 2"', '"tap + 2 mm"'))
    return "part upgraded.json"


@pytest.mark.parametrize("command", [*dict.fromkeys([*COMMANDS, *RELEASED])])
def test_it_gives_what_was_released(command, programs, server, tmp_path):
    if command == "python":
        now = python_answer(server.endpoint, tmp_path)
    else:
        # The changelog's upgrade step, for a sweep whose limit counted on the old default.
        upgrade = " --straps bonded" if "--min-stiffness" in command else ""
        now = answer_to(command + upgrade, programs / "mechc", server.endpoint, tmp_path)
    if command == "part examples/standoff.json":  # It adds a bare number to a length in inches.
        again = upgraded(command, now["printed"], tmp_path)
        now = answer_to(again, programs / "mechc", server.endpoint, tmp_path)
    released = RELEASED[command]
    if command.startswith(("sweep", "load", "schema")):
        # A ranking, a timing and a schema's rules may change, but a program still finds each key.
        # The beam that won each sweep is among the commands.
        lost = keys_of(released.pop("printed")) - keys_of(now["printed"])
        if command == "schema":
            assert lost == REWRITTEN_IN_SCHEMA
        else:
            assert [key for key in lost if not VARYING_KEYS.search(key)] == []
    if command.startswith("load"):
        released = {"printed": {"calls": 20, "failed": 0, "wrong": 0}}
    assert list(differences(promised(released), now)) == []
