"""The tables of an Intent's kinds, and the gallery of examples."""

import json
import shutil
import subprocess
import tempfile
from pathlib import Path

from pages import Json, fill, table

_REFERENCES = {
    "circle": "[u, v, radius]",
    "direction": "a direction",
    "edges": "[a selector of edges](selectors.md#edges)",
    "faces": "[a selector of faces](selectors.md#faces)",
    "helix": "[a helix](#helix)",
    "plane": "[a plane](steps.md#placing)",
    "profile": "a sketch, its id, or [faces](steps.md#on-a-face)",
    "rotation": "[a rotation](steps.md#placing)",
    "sketch": "a sketch or its id",
    "uv": "[u, v]",
    "xyz": "[x, y, z]",
}


def values_of(schema: Json) -> str:
    if "$ref" in schema:
        return _REFERENCES[schema["$ref"].rpartition("/")[2]]
    if "anyOf" in schema:
        return ", or ".join(filter(None, map(values_of, schema["anyOf"])))
    if "minimum" in schema:
        return f"{schema['minimum']} to {schema['maximum']}"
    if "enum" in schema:
        return "a boolean" if True in schema["enum"] else ", ".join(schema["enum"])
    return {"array": "a list", "string": "text"}.get(str(schema["type"]), "")


def param_table(params: Json, required: list[str]) -> str:
    def row(name: str, schema: Json) -> list[str]:
        default = json.dumps(schema["default"]).strip('"') if "default" in schema else ""
        return [
            f"`{name}`",
            "required" if name in required else default,
            values_of(schema),
            schema["description"],
        ]

    return table(["param", "default", "values", "meaning"], (row(*item) for item in params.items()))


def describe_kinds(kinds: list[Json], of_profiles: set[str]) -> str:
    params = [kind["properties"]["params"] for kind in kinds]
    shared = {
        name: schema
        for name, schema in params[0]["properties"].items()
        if all(name in each["properties"] for each in params)
    }
    parts = [f"All take these.\n\n{param_table(shared, [])}"] if shared else []
    for kind, each in zip(kinds, params, strict=True):
        kind_name = kind["properties"]["kind"]["const"]
        left_out = of_profiles if kind_name == "section" else set()
        own = {
            name: schema
            for name, schema in each["properties"].items()
            if name not in left_out and schema != shared.get(name)
        }
        heading = f"### `{kind_name}`\n\n{kind['description']}"
        parts.append(f"{heading}\n\n{param_table(own, each['required'])}")
    return "\n".join(parts)


def update_kinds(mechc: Path, page: Path, catalogue: Json) -> None:
    schema = json.loads(subprocess.check_output([mechc, "schema"]))
    of_profiles = {
        each["name"] for profile in catalogue["profiles"] for each in profile["parameters"]
    }
    sketches, steps = (
        schema["properties"][name]["items"]["anyOf"] for name in ("sketches", "steps")
    )
    solids = [
        kind for kind in steps if {"op", "x"} <= kind["properties"]["params"]["properties"].keys()
    ]
    kinds = {
        "sketches": sketches,
        "solids": solids,
        "changes": [kind for kind in steps if kind not in solids],
    }
    objects = {name: schema["$defs"][name] for name in ("segment", "helix")}
    objects["expect"] = schema["properties"]["expect"]
    fill(
        page,
        {name: describe_kinds(rows, of_profiles) for name, rows in kinds.items()}
        | {
            name: f"{each['description']}\n\n{param_table(each['properties'], each['required'])}"
            for name, each in objects.items()
        },
    )


def update_examples(mechc: Path, examples: Path) -> None:
    def row(intent: Path) -> list[str]:
        picture = intent.with_suffix(".png").name
        with tempfile.TemporaryDirectory() as folder:
            view = Path(folder, picture)
            built = json.loads(
                subprocess.check_output([mechc, "part", intent, "--json", "-o", view])
            )
            shutil.copy(view, examples)
        return [
            f'<img src="{picture}" width="220" alt="{intent.stem}">',
            f"[{intent.stem}]({intent.name}): {json.loads(intent.read_text())['description']}",
            f"{built['report']['volume_mm3']:,.3f}",
        ]

    rows = map(row, sorted(examples.glob("*.json")))
    fill(examples / "README.md", {"examples": table(["", "part", "mm3"], rows)})
