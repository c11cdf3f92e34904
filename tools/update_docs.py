"""Rewrites the tables and the pictures in docs and examples, from what mechc says."""

import argparse
import json
import shutil
import subprocess
import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path
from xml.etree import ElementTree

from frame_pages import update_frames
from pages import Json, fill, table
from part_pages import update_examples, update_kinds

SVG = "http://www.w3.org/2000/svg"

# The picture's grid, in the sections' own mm.
COLUMNS = 5
CELL_WIDTH = 44
CELL_HEIGHT = 52
ORIGIN_FROM_TOP = 22
PIXELS_PER_MM = 4


def parameter_table(parameters: Iterable[Json]) -> str:
    def row(parameter: Json) -> list[str]:
        default, least, most = (
            parameter[f"{which}_rule"] or f"{parameter[f'{which}_value']:g}"
            for which in ("default", "min", "max")
        )
        span = f"{least} to {most}" + (", whole" if parameter["whole"] else "")
        return [f"`{parameter['name']}`", default, span, parameter["description"]]

    return table(["parameter", "default", "range", "meaning"], map(row, parameters))


def stock_name(item: Json) -> str:
    return f"`{item['name']}`" + (" (default)" if item["is_default"] else "")


def blocks(catalogue: Json) -> dict[str, str]:
    profiles = catalogue["profiles"]
    common = [p for p in profiles[0]["parameters"] if all(p in q["parameters"] for q in profiles)]

    def describe(profile: Json) -> str:
        own = parameter_table(p for p in profile["parameters"] if p not in common)
        return f"### {profile['name']} ({profile['family']})\n\n{profile['description']}.\n\n{own}"

    extras = dict.fromkeys(
        (f"`{extra['name']}`", extra["description"])
        for each in profiles
        for extra in each["extras"]
    )
    straps = (
        [stock_name(s), f"{s['width_mm']:g} x {s['thickness_mm']:g}", f"{s['density_g_cm3']:g}"]
        for s in catalogue["straps"]
    )
    materials = ([stock_name(m), f"{m['density_g_cm3']:g}"] for m in catalogue["materials"])
    return {profile["name"]: describe(profile) for profile in profiles} | {
        "common": parameter_table(common),
        "extras": table(["extra", "meaning"], extras),
        "member": parameter_table(catalogue["member_parameters"]),
        "straps": table(["strap", "width x thickness, mm", "g/cm3"], straps),
        "materials": table(["shell material", "g/cm3"], materials),
    }


def drawing(mechc: Path, profile: str) -> list[ElementTree.Element]:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "section.svg")
        subprocess.check_output([mechc, "section", profile, "-o", file])
        return list(ElementTree.parse(file).getroot())


def picture(mechc: Path, profiles: Sequence[Json]) -> str:
    width, height = COLUMNS * CELL_WIDTH, -(-len(profiles) // COLUMNS) * CELL_HEIGHT
    sheet = ElementTree.Element(
        f"{{{SVG}}}svg",
        width=str(width * PIXELS_PER_MM),
        height=str(height * PIXELS_PER_MM),
        viewBox=f"0 0 {width} {height}",
        style="font: 3.6px sans-serif; text-anchor: middle",
    )
    ElementTree.SubElement(sheet, "rect", width="100%", height="100%", fill="white")
    for index, profile in enumerate(profiles):
        row, column = divmod(index, COLUMNS)
        x, y = (column + 0.5) * CELL_WIDTH, row * CELL_HEIGHT + ORIGIN_FROM_TOP
        cell = ElementTree.SubElement(sheet, "g", transform=f"translate({x:g} {y:g})")
        cell.extend(drawing(mechc, profile["name"]))
        label = ElementTree.SubElement(cell, "text", y=str(CELL_HEIGHT - ORIGIN_FROM_TOP - 4))
        label.text = f"{profile['name']} ({profile['family']})"
    ElementTree.register_namespace("", SVG)
    ElementTree.indent(sheet)
    return ElementTree.tostring(sheet, encoding="unicode") + "\n"


def draw_examples(mechc: Path, docs: Path) -> None:
    images = docs / "images"
    example = ["three-fin", "bundle_count=2"]
    subprocess.check_output([mechc, "section", *example, "-o", images / "example.drawing.svg"])
    bracket = docs / "bracket.json"
    subprocess.check_output([mechc, "section", bracket, "-o", images / "bracket.drawing.svg"])
    loads = ["--shear-y=50kN", "--moment-x=20kNm", "--torque=200Nm"]
    with tempfile.TemporaryDirectory() as folder:
        page = Path(folder, "upn.drawing.svg")
        subprocess.check_output([mechc, "section", "UPN 200", *loads, "-o", page])
        shutil.copy(page.with_name("upn-stress.drawing.svg"), images / "example-stress.svg")
        keyed = ["--length=150", "--max-segment=100", "--ends=keyed"]
        member = page.with_name("member.png")
        subprocess.check_output([mechc, "member", *example, *keyed, "-o", member])
        shutil.copy(member, images)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mechc", type=Path, help="the built program")
    parser.add_argument("root", type=Path, help="the folder that holds docs and examples")
    arguments = parser.parse_args()
    mechc, docs = arguments.mechc, arguments.root / "docs"

    catalogue = json.loads(subprocess.check_output([mechc, "profiles", "--json"]))
    fill(docs / "reference/profiles.md", blocks(catalogue))
    (docs / "images/profiles.svg").write_text(picture(mechc, catalogue["profiles"]))
    draw_examples(mechc, docs)
    update_kinds(mechc, docs / "reference/kinds.md", catalogue)
    update_examples(mechc, arguments.root / "examples")
    update_frames(mechc, arguments.root / "examples/frames")


if __name__ == "__main__":
    main()
