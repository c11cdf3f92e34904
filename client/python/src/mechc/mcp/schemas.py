"""Defines the tools, from the running service's catalogue and Intent schema."""

from collections import defaultdict
from collections.abc import Iterable
from typing import get_args

from mcp.types import Tool, ToolAnnotations

from mechc.for_models import intent_and, record
from mechc.messages import Json
from mechc.results import View
from mechc.v1.catalogue_pb2 import Parameter, Profile
from mechc.v1.geometry_service_pb2 import ListProfilesResponse

FILE_NAME = r"^[A-Za-z0-9][A-Za-z0-9._-]{0,99}$"
MOST_FILES = 12
MOST_VIEWS = 12
VIEWS: list[str] = list(get_args(View))

_SECTION_ENDINGS = ".svg, .drawing.svg (dimensioned), .dxf, .png"
_SOLID_ENDINGS = ".step, .3mf, .stl, .py (build123d), _nx.py (NX journal)"
_ON_REJECTION = (
    "What cannot be built is an error that names the parameter and its limit: "
    "call again with the parameter at that limit or within it."
)
_BUILDS = ToolAnnotations(idempotent_hint=True, open_world_hint=False)


def tools(listed: ListProfilesResponse, intent_schema: Json) -> list[Tool]:
    section = _section(listed)
    member = {each.name: _number(each) for each in listed.member_parameters}
    member["material"] = _choice(each.name for each in listed.materials)
    overrides = {
        "type": "object",
        "additionalProperties": {"type": "number"},
        "description": "New values for the Intent's parameters, each in its own unit",
    }
    return [
        Tool(
            name="list_profiles",
            description="Lists the profiles of strap members with their parameters, defaults and "
            "ranges, and the stock straps and printing materials.",
            input_schema=record({}),
            annotations=ToolAnnotations(read_only_hint=True, open_world_hint=False),
        ),
        Tool(
            name="build_section",
            description="Builds the exact cross-section of a strap member, a 3D-printed shell with "
            "channels for pallet strapping. Returns its area, envelope, walls and moments, and a "
            f"dimensioned drawing. {_ON_REJECTION}",
            input_schema=record(section | _outputs(["top"], _SECTION_ENDINGS), "profile"),
            annotations=_BUILDS,
        ),
        Tool(
            name="build_member",
            description="Extrudes a strap section into a printable beam. Returns its volume, "
            "masses and bending stiffness, and pictures. It does not judge strength. If it is "
            "split by max_segment_mm, bonded and sliding are what crosses a cut, and uncut_bonded "
            "and uncut_sliding hold between the cuts. "
            f"{_ON_REJECTION}",
            input_schema=record(
                section | member | _outputs(VIEWS, f"{_SOLID_ENDINGS}, {_SECTION_ENDINGS}"),
                "profile",
            ),
            annotations=_BUILDS,
        ),
        Tool(
            name="build_part",
            description="Builds an Intent into a checked part. Write it as steps, which run in "
            "order and may rotate, mirror and combine named bodies, or else as features and "
            "modifiers. Give `expect` the sizes and counts that you were asked for, and a part "
            "that misses them is rejected. Returns its volume, mass, bounding box, bodies, holes "
            "and faces, what each step changed, any warnings, and pictures. Ask for a section "
            "among the views to see inside. "
            f"{_ON_REJECTION}",
            input_schema=intent_and(
                intent_schema,
                {"overrides": overrides}
                | _outputs(VIEWS, f"{_SOLID_ENDINGS}, .png")
                | {"views": _part_views()},
            ),
            annotations=_BUILDS,
        ),
    ]


def _section(listed: ListProfilesResponse) -> Json:
    profiles = [*listed.profiles, listed.custom_profile]
    shapes = " ".join(f"{each.name}: {each.description}" for each in profiles)
    return {
        "profile": _choice(each.name for each in profiles) | {"description": shapes},
        "params": record(_parameters(profiles)) | {"description": "Each may be left out"},
        "strap": _choice(each.name for each in listed.straps),
        "custom": _custom_shape(),
        "analyze": {"type": "boolean", "description": "Adds torsion, warping and plastic moduli"},
    }


def _parameters(profiles: list[Profile]) -> Json:
    """Returns each parameter's schema. One that differs between profiles is described for each."""
    owners: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for profile in profiles:
        for parameter in profile.parameters:
            owners[parameter.name][_described(parameter)].append(profile.name)
    return {
        name: {
            "type": "number",
            "description": " ".join(
                text if len(names) == len(profiles) else f"For {', '.join(names)}: {text}"
                for text, names in meanings.items()
            ),
        }
        for name, meanings in owners.items()
    }


def _number(parameter: Parameter) -> Json:
    return {"type": "number", "description": _described(parameter)}


def _described(parameter: Parameter) -> str:
    def stated(which: str) -> str:
        rule: str = getattr(parameter, f"{which}_rule")
        return rule or f"{getattr(parameter, f'{which}_value'):.15g}"

    whole = ", whole" if parameter.whole else ""
    has_default = parameter.default_rule or parameter.HasField("default_value")
    default = f"; left out, {stated('default')}" if has_default else ""
    return (
        f"{parameter.description.rstrip('.')}. "
        f"From {stated('min')} to {stated('max')}{whole}{default}."
    )


def _custom_shape() -> Json:
    def placed(**more: Json) -> Json:
        return record({"x_mm": number, "y_mm": number, **more}, "x_mm", "y_mm")

    number: Json = {"type": "number"}
    bulge = "Makes the side to the next point an arc: tan(angle / 4), positive counter-clockwise"
    point = placed(
        radius_mm=number | {"description": "Rounds the corner at this point"},
        bulge=number | {"description": bulge},
    )
    polygons = _list_of(record({"points": _list_of(point)}, "points"))
    circle = placed(
        diameter_mm=number | {"description": "Give this or radius_mm"},
        radius_mm=number,
        is_void={"type": "boolean", "description": "True for a hole"},
    )
    lists = {"solids": polygons, "voids": polygons, "circles": _list_of(circle)}
    return record(lists | {"channels": _list_of(placed(angle_deg=number))}) | {
        "description": "For the profile Custom: the solids less the voids, as one body. A circle "
        "is either. A channel has its centre and the direction of its strap's width"
    }


def _outputs(views: list[str], endings: str) -> Json:
    return {
        "views": _list_of(_choice(views))
        | {"default": views, "description": "The pictures to return. Each costs tokens"},
        "files": _list_of({"type": "string", "pattern": FILE_NAME})
        | {
            "maxItems": MOST_FILES,
            "description": "Names of files to write into the output folder, replacing any of that "
            f"name. The ending chooses the format: {endings}",
        },
    }


def _part_views() -> Json:
    triple = _list_of({"type": "number"}) | {"minItems": 3, "maxItems": 3}
    axes = [sign + axis for axis in "xyz" for sign in "+-"]
    side = [_choice([*VIEWS, "bottom", "back", "left", "right", *axes]), triple]
    tilted = record({"origin": triple, "normal": triple, "u": triple}, "normal")
    offset = "In mm, along the third axis or the normal. With no offset or origin, the centre"
    section = {
        "section": {"anyOf": [_choice(["xy", "xz", "yz"]), tilted]},
        "offset": {"type": "number", "description": offset},
        "from": {"anyOf": side, "description": "Where it is seen from. That side is cut away"},
    }
    return _list_of({"anyOf": [*side, record(section, "section")]}) | {
        "default": VIEWS,
        "maxItems": MOST_VIEWS,
        "description": "The pictures to return. Each is a side, a direction [x, y, z] to look "
        "from, or a hatched section. Each costs tokens",
    }


def _choice(names: Iterable[str]) -> Json:
    return {"type": "string", "enum": list(names)}


def _list_of(items: Json) -> Json:
    return {"type": "array", "items": items}
