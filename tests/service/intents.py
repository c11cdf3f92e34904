"""Short ways to write an Intent."""

import copy
import json
import re

from google.protobuf import json_format
from harness import ROOT, api

EXAMPLES = {
    path.stem: json.loads(path.read_text()) for path in sorted(ROOT.glob("examples/*.json"))
}
SKETCH_KINDS = {"rectangle", "circle", "ellipse", "slot", "regular_polygon", "polygon", "section"}
MODIFIER_KINDS = {"hole", "fillet", "chamfer", "shell", "pattern"}


def entry(kind, id=None, target=None, **params):
    """Returns a sketch, a feature, a modifier or a step."""
    named = {"id": id, "kind": kind, "target": target, "params": params}
    return {key: value for key, value in named.items() if value is not None}


def box(length, width, height, **rest):
    return entry("box", length=length, width=width, height=height, **rest)


def cube(size, **rest):
    return box(size, size, size, **rest)


def cylinder(diameter, height, **rest):
    return entry("cylinder", diameter=diameter, height=height, **rest)


def hole(diameter, **rest):
    """Returns a through hole, unless a depth is given."""
    return entry("hole", diameter=diameter, **({} if "depth" in rest else {"through": True}) | rest)


def intent(*entries, parameters=None, **fields):
    """Sorts the entries into their lists. A parameter is a value in mm, or a value and a unit."""
    lists = {"sketches": [], "features": [], "modifiers": [], "parameters": []}
    for each in entries:
        is_sketch, is_modifier = each["kind"] in SKETCH_KINDS, each["kind"] in MODIFIER_KINDS
        lists["sketches" if is_sketch else "modifiers" if is_modifier else "features"].append(each)
    for name, given in (parameters or {}).items():
        value, unit = given if isinstance(given, tuple) else (given, "mm")
        lists["parameters"].append({"name": name, "value": value, "unit": unit})
    return lists | fields


def steps(*entries, parameters=None, **fields):
    """Returns an Intent whose entries, but for the sketches, run in order."""
    listed = intent(*entries, parameters=parameters)
    return {
        "schema_version": 3,
        "parameters": listed["parameters"],
        "sketches": listed["sketches"],
        "steps": [each for each in entries if each["kind"] not in SKETCH_KINDS],
    } | fields


def on(body, *entries):
    """Returns the steps, made to work on the named body."""
    return [each | {"body": body} for each in entries]


def turn(axis, angle_deg, about=None):
    return {"axis": axis, "angle_deg": angle_deg} | ({"about": about} if about else {})


def perforated_plate(holes_per_side=20, **more):
    size, first = 10 * holes_per_side, 5 - 5 * holes_per_side
    return intent(
        box(size, size, 5, id="plate"),
        hole(5, id="hole", target="plate", x=first, y=first, **more),
        entry("pattern", "row", "hole", count=holes_per_side, spacing=10),
        entry("pattern", "grid", "row", count=holes_per_side, spacing=10, axis="y"),
    )


def slow_plate(holes_per_side):
    """Returns a part that keeps a worker busy, since the flat pass makes no pointed holes."""
    return perforated_plate(holes_per_side, depth=3, tip_angle_deg=118)


def dimpled_plate():
    """Its 900 balls overlap, which keeps the kernel busy for many seconds."""
    return steps(
        box(200, 200, 10),
        entry("sphere", "ball", diameter=7, x=-70, y=-70, z=10, op="cut"),
        entry("pattern", "row", of="ball", count=30, spacing=4.5),
        entry("pattern", "grid", of="row", count=30, spacing=4.5, axis="y"),
    )


def with_value(part, path, value):
    """Returns a copy of the Intent, with a new value at a violation's path."""
    changed = place = copy.deepcopy(part)
    *way, last = (int(key) if key.isdigit() else key for key in re.findall(r"\w+", path))
    for key in way:
        place = place[key]
    place[last] = value
    return changed


def cube_to_step():
    """Returns about the quickest request that needs a worker."""
    request = {"intent": intent(cube(1)), "formats": ["FORMAT_STEP"]}
    return json_format.ParseDict(request, api.BuildPartRequest())
