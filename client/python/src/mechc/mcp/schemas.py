"""Defines the tools, from the running service's catalogue and Intent schema.

Each schema is small and plain, so that every host passes it on whole. It has under 5,000 bytes, no
references, one type for each value, and only words in its enums. It never closes an object, since
Google's SDK fails on `"additionalProperties": false`. An unknown key is refused when it is sent.
"""

from collections.abc import Iterable
from typing import get_args

from mcp.types import Tool, ToolAnnotations

from mechc import for_models
from mechc.mcp.examples import EXAMPLES
from mechc.mcp.intent_guide import fields_of, kinds_in
from mechc.messages import Json
from mechc.results import View
from mechc.v1.catalogue_pb2 import Parameter
from mechc.v1.geometry_service_pb2 import ListProfilesResponse
from mechc.v1.stress_pb2 import Loads

FILE_NAME = r"^[A-Za-z0-9][A-Za-z0-9._-]{0,99}$"
FILE_NAME_IN_WORDS = (
    "a name with no folder, such as beam.step: up to 100 ASCII letters, digits, dots, hyphens and "
    "underscores, the first a letter or a digit"
)
MOST_FILES = 12
MOST_VIEWS = 12
VIEWS: list[str] = list(get_args(View))
FRAME_VIEWS = ["iso", "deflection", "pieces"]

_SECTION_ENDINGS = ".svg, .drawing.svg (dimensioned), .dxf, .png"
_SOLID_ENDINGS = ".step, .3mf, .stl, .glb, .py (build123d), _nx.py (NX journal)"
_ON_REJECTION = (
    "What cannot be built is an error that names the parameter and its limit: "
    "call again with the parameter at that limit or within it."
)
# The schemas have no room for these words.
_LOADS_AND_COMPOSITES = (
    "`loads` adds the greatest stresses and a contour plot. Tension is positive, and moments are "
    "right-handed. "
    "For a composite, give each solid and circle of `custom` a `material`: steel, aluminium, or "
    "one in `custom.materials`, a list of {name, modulus_mpa, poisson_ratio, density_g_cm3}."
)
_BUILDS = ToolAnnotations(idempotent_hint=True, open_world_hint=False)
_READS = ToolAnnotations(read_only_hint=True, open_world_hint=False)
_NUMBER: Json = {"type": "number"}
_TEXT: Json = {"type": "string"}
# Codex adds `"properties": {}` to an object that lists none, so this one says that it is open.
_ANY_OBJECT: Json = {"type": "object", "additionalProperties": {}}


def tools(listed: ListProfilesResponse, intent_schema: Json) -> list[Tool]:
    section = _section(listed)
    member = {each.name: _number(each) for each in listed.member_parameters}
    member["material"] = _choice(each.name for each in [*listed.materials, *listed.metals])
    member |= {"shear_modulus_mpa": _NUMBER, "straps": _choice(["sliding", "bonded"])}
    member |= {"ends": _choice(["plain", "keyed"]), "socket_clearance_mm": _NUMBER}
    topics = _list_of(_TEXT) | {
        "description": "Kinds, fields or definitions. Left out, an overview"
    }
    return [
        _tool(
            "list_profiles",
            "Lists the profiles of strap members with their parameters, defaults and ranges, and "
            "the stock straps and printing materials; and the profiles with no straps, the "
            "standard steel series and the metals. With a series, it lists just its shapes.",
            _object({"series": _choice(each.name for each in listed.standard_series)}),
            _READS,
        ),
        _tool(
            "build_section",
            "Builds the exact cross-section of a strap member, a 3D-printed shell with channels "
            "for pallet strapping. Returns its area, envelope, walls and moments, and a "
            f"dimensioned drawing. {_shapes(listed)} {_LOADS_AND_COMPOSITES} {_ON_REJECTION}",
            _object(section | _outputs(["top"], _SECTION_ENDINGS), "profile"),
            _BUILDS,
        ),
        _tool(
            "build_member",
            "Extrudes a strap section, as in build_section, into a printable beam. Returns its "
            "volume, masses and stiffness, and pictures. It does not judge strength. If it "
            "is split by max_segment_mm, bonded and sliding are what crosses a cut, and "
            "uncut_bonded and uncut_sliding hold between the cuts. With keyed ends, "
            "each piece is glued into a bell on the last, and there are no cuts. "
            f"{_ON_REJECTION}",
            _object(
                section | member | _outputs(VIEWS, f"{_SOLID_ENDINGS}, {_SECTION_ENDINGS}"),
                "profile",
            ),
            _BUILDS,
        ),
        _tool(
            "describe_intent",
            "Describes the Intent that build_part takes. With no topics, it lists the fields, and "
            "the kinds of step and sketch. With topics, it gives the JSON Schema of each: a kind's "
            "params, a field such as expect, or a definition such as faces, edges or plane.",
            _object({"topics": topics}),
            _READS,
        ),
        _tool(
            "build_part",
            "Builds an Intent into a checked part. Write it as steps, which run in order and may "
            "rotate, mirror and combine named bodies. First call describe_intent for the params of "
            "the kinds that you will use. Give `expect` the sizes and counts that you were asked "
            "for, and a part that misses them is rejected. Returns its volume, mass, bounding box, "
            "bodies, holes and faces, what each step changed, any warnings, and pictures. Ask for "
            "a section among the views to see inside. A part that selects by a face's or an "
            f"edge's id has no script or journal. The file of an import step or a drawing sketch "
            f"is the name of one in the output folder. {_ON_REJECTION}",
            _object(_part(intent_schema), "intent"),
            _BUILDS,
        ),
        _tool(
            "build_frame",
            "Analyses a 3D frame of straight members, such as a rack or a stand, and makes the "
            "joints and pieces to print. Returns deflections, reactions, stresses and the buckling "
            "factor, what to print, cut and buy, and pictures. z is up, and loads are in the "
            "world's axes. Members are joined only at nodes that they share. Joints count as "
            "rigid and nothing has been load-tested, so give no verdict of safety. Each value of "
            "`sections` has a `section` with the profile, params, strap or custom of "
            "build_section, and the material options of build_member. `stock` is true for a member "
            "that is cut and not printed, as metal is by default. For analysis alone it may "
            "have `properties` (area_mm2, ixx_mm4, iyy_mm4, torsion_constant_mm4), "
            "shell_modulus_mpa and shear_modulus_mpa. With views [] and no files it is quick. "
            f"{_ON_REJECTION}",
            _object(_frame(), "frame"),
            _BUILDS,
        ),
    ]


def _tool(name: str, description: str, schema: Json, annotations: ToolAnnotations) -> Tool:
    # The example is not in the schema, because Codex drops the keyword for it.
    if name in EXAMPLES:
        description += f" Example: {for_models.text(EXAMPLES[name])}"
    return Tool(name=name, description=description, input_schema=schema, annotations=annotations)


def _shapes(listed: ListProfilesResponse) -> str:
    profiles = [*listed.profiles, listed.custom_profile]
    with_straps = " ".join(f"{each.name}: {each.description}." for each in profiles)
    plain = "; ".join(
        f"{each.name} ({', '.join(p.name for p in each.parameters if _is_required(p))})"
        for each in listed.plain_profiles
    )
    return (
        f"{with_straps} These have no straps, and their members are steel by default: {plain}; and "
        "standard shapes by name, such as IPE 300, HEA 140, UPN 200, L 50x50x5, RHS 100x50x5, "
        "CHS 60.3x5, W12x26, C6x8.2, L4x4x1/2 or HSS6x4x1/4."
    )


def _is_required(parameter: Parameter) -> bool:
    return not (parameter.default_rule or parameter.HasField("default_value"))


def _section(listed: ListProfilesResponse) -> Json:
    profiles = [*listed.profiles, listed.custom_profile]
    parameters = {each.name: _NUMBER for profile in profiles for each in profile.parameters}
    about = "list_profiles says which a profile has, and what they mean"
    return {
        "profile": _TEXT | {"description": "A profile, or a standard shape such as IPE 300"},
        # The dimensions of the profiles with no straps would take too many bytes to list.
        "params": _object(parameters) | {"additionalProperties": _NUMBER, "description": about},
        "strap": _choice(each.name for each in listed.straps),
        "custom": _custom_shape(),
        "drawing": _drawing(),
        "analyze": {"type": "boolean", "description": "Adds torsion, shear and plastic figures"},
        "loads": _object(dict.fromkeys(Loads.DESCRIPTOR.fields_by_name, _NUMBER)),
        "poisson_ratio": _NUMBER,
    }


def _part(published: Json) -> Json:
    overrides = {
        "type": "object",
        "additionalProperties": _NUMBER,
        "description": "New values for the Intent's parameters, each in its own unit",
    }
    edges_of = _list_of(_TEXT) | {"description": "Ids of faces from a report, to list their edges"}
    return (
        {"intent": _intent(published), "overrides": overrides, "edges_of": edges_of}
        | _outputs(VIEWS, f"{_SOLID_ENDINGS}, .png")
        | {"views": _part_views()}
    )


def _frame() -> Json:
    vector = _object(dict.fromkeys("xyz", _NUMBER))
    support = _choice(["fixed", "pinned", "floor", "none"]) | {
        "description": "floor holds the node up, and lets it slide"
    }
    node = {"id": _TEXT, **dict.fromkeys(["x_mm", "y_mm", "z_mm"], _NUMBER), "support": support}
    node["mount"] = _choice(sign + axis for axis in "xyz" for sign in "+-") | {
        "description": "The side on which a fixed or pinned node is screwed down"
    }
    roll = "At 0 the section's y is nearest to world z, or is world y if the member is upright"
    member = dict.fromkeys(["id", "start", "end", "section"], _TEXT)
    member["roll_deg"] = _NUMBER | {"description": roll}
    load = {"node": _TEXT, "force_n": vector, "moment_n_mm": vector}
    load |= {"member": _TEXT, "force_n_per_mm": vector}
    on_by_default = {"type": "boolean", "default": True}
    frame = {
        "name": _TEXT,
        "sections": _ANY_OBJECT | {"description": "The sections that members name, by name"},
        "nodes": _list_of(_object(node, "id")),
        "members": _list_of(_object(member, "start", "end")),
        "loads": _list_of(_object(load)) | {"description": "Each is at a node or along a member"},
        "self_weight": on_by_default,
        "second_order": on_by_default,
        "socket_clearance_mm": _NUMBER | {"description": "From 0.05 to 1; left out, 0.2"},
    }
    everything = "True for every node and member and the order of assembly, not just the worst"
    outputs = _outputs(FRAME_VIEWS, ".step (assembly), .3mf (to print), .csv (to buy), .png")
    outputs["views"]["default"] = ["deflection"]
    return {
        "frame": _object(frame, "sections", "nodes", "members"),
        "bed_mm": vector | {"description": "The printer's size. Left out, no member is split"},
        "list_all": {"type": "boolean", "description": everything},
    } | outputs


def _intent(published: Json) -> Json:
    """Returns an outline of the Intent, which names each kind but none of its params."""
    fields = fields_of(published)

    def entries(name: str, **more: Json) -> Json:
        kind = _choice(kinds_in(fields[name]))
        return _list_of(_object({"id": _TEXT, **more, "kind": kind, "params": _ANY_OBJECT}, "kind"))

    value = {"anyOf": [_NUMBER, _TEXT]}
    parameter = {"name": _TEXT, "value": value, "unit": _TEXT, "description": _TEXT}
    outline = {
        "name": _TEXT,
        "parameters": _list_of(_object(parameter, "name", "value")),
        "sketches": entries("sketches"),
        "steps": entries("steps", body=_TEXT),
        "expect": _ANY_OBJECT,
        "material": _choice(fields["material"]["enum"]),
    }
    others = ", ".join(name for name in fields if name not in outline)
    described = {k: v | {"description": fields[k]["description"]} for k, v in outline.items()}
    about = f"{published['description']} Its other fields are {others}."
    return _ANY_OBJECT | {"properties": described, "description": about}


def _number(parameter: Parameter) -> Json:
    return {"type": "number", "description": _described(parameter)}


def _described(parameter: Parameter) -> str:
    def stated(which: str) -> str:
        rule: str = getattr(parameter, f"{which}_rule")
        return rule or f"{getattr(parameter, f'{which}_value'):.15g}"

    whole = ", whole" if parameter.whole else ""
    default = "" if _is_required(parameter) else f"; left out, {stated('default')}"
    return (
        f"{parameter.description.rstrip('.')}. "
        f"From {stated('min')} to {stated('max')}{whole}{default}."
    )


def _custom_shape() -> Json:
    def placed(**more: Json) -> Json:
        return _object({"x_mm": _NUMBER, "y_mm": _NUMBER, **more}, "x_mm", "y_mm")

    bulge = "Makes the side to the next point an arc: tan(angle / 4), positive counter-clockwise"
    point = placed(
        radius_mm=_NUMBER | {"description": "Rounds the corner at this point"},
        bulge=_NUMBER | {"description": bulge},
    )
    solids, voids = (
        _list_of(_object({"points": _list_of(each)}, "points"))
        for each in (point, placed(radius_mm=_NUMBER, bulge=_NUMBER))
    )
    circle = placed(
        diameter_mm=_NUMBER | {"description": "Give this or radius_mm"},
        radius_mm=_NUMBER,
        is_void={"type": "boolean", "description": "True for a hole"},
    )
    lists = {"solids": solids, "voids": voids, "circles": _list_of(circle)}
    return _object(lists | {"channels": _list_of(placed(angle_deg=_NUMBER))}) | {
        "description": "For the profile Custom: the solids less the voids, as one body. A circle "
        "is either. A channel has its centre and the direction of its strap's width"
    }


def _drawing() -> Json:
    fields = {"file": _TEXT, "unit": _TEXT, "layers": _list_of(_TEXT), "body": _NUMBER}
    about = "For Custom, in place of custom: a .dxf or .svg in the output folder"
    return _object(fields, "file") | {"description": about}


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
    triple = _list_of(_NUMBER) | {"minItems": 3, "maxItems": 3}
    axes = [sign + axis for axis in "xyz" for sign in "+-"]
    side = [_choice([*VIEWS, "bottom", "back", "left", "right", *axes]), triple]
    tilted = _object({"origin": triple, "normal": triple, "u": triple}, "normal")
    offset = "In mm, along the third axis or the normal. With no offset or origin, the centre"
    section = {
        "section": {"anyOf": [_choice(["xy", "xz", "yz"]), tilted]},
        "offset": {"type": "number", "description": offset},
        "from": {"anyOf": side, "description": "Where it is seen from. That side is cut away"},
    }
    return _list_of({"anyOf": [*side, _object(section, "section")]}) | {
        "default": VIEWS,
        "maxItems": MOST_VIEWS,
        "description": "The pictures to return. Each is a side, a direction [x, y, z] to look "
        "from, or a hatched section. Each costs tokens",
    }


def _choice(names: Iterable[str]) -> Json:
    return {"type": "string", "enum": list(names)}


def _object(properties: Json, *required: str) -> Json:
    schema: Json = {"type": "object", "properties": properties}
    return schema | {"required": list(required)} if required else schema


def _list_of(items: Json) -> Json:
    return {"type": "array", "items": items}
