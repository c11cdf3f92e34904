"""Writes the oracle from the reference alone. Usage: generate.py OUTPUT.json"""

import copy
import hashlib
import json
import math
import os
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

import cases
import measure
import openscad
from extras import EXTRAS
from openscad import Rejected, Request
from shapely import Point

Json = dict[str, Any]

TOLERANCES = {
    "regime_a": {"length_mm": 1e-4, "area_mm2": 1e-3},
    "regime_b": {
        "keys": ["SECTION_AREA_MM2", "VOLUME_MM3", "MASS_G"],
        "significant_figures": 6,
        "units": 8,
        "area_units": 3,
    },
    "relative_cap": 1e-4,
}


def six_figures(value: float) -> float:
    return float(f"{value:.6g}")


def six_decimals(figures: measure.Figures) -> measure.Figures:
    return {key: round(value, 6) for key, value in figures.items()}


def rejection_of(request: Request) -> Rejected:
    try:
        openscad.export(request, "straps")
    except Rejected as rejection:
        return rejection
    raise ValueError(f"the reference builds {request}")


def with_limits(request: Request) -> Request:
    """Finds each LIMIT by asking for too much, and rounds it toward the side that builds."""
    resolved = copy.deepcopy(request)
    params = resolved["section"]["params"] = {}
    for name, value in request["section"]["params"].items():
        params[name] = value
        if value == cases.LIMIT:
            is_radius = name in ("corner_radius_mm", "fillet_mm")
            params[name] = 1e6 if is_radius else 0
            (fault,) = rejection_of(resolved).faults
            inward = math.floor if is_radius else math.ceil
            params[name] = inward(round(fault.limit * 1e6, 4)) / 1e6
    return resolved


def places(shell: measure.Section) -> Json:
    """From the envelope's lower left, since a coordinate of 0 could have no relative bound."""
    x, y = (round(value, 6) for value in shell.body.bounds[:2])

    def from_datum(point: Point) -> list[float]:
        return [round(point.x - x, 6), round(point.y - y, 6)]

    return {
        "datum": [x, y],
        "centroid": from_datum(shell.body.centroid),
        "channels": sorted(from_datum(channel.centroid) for channel in shell.channels),
    }


def accepted(name: str) -> Json:
    request = with_limits(cases.ACCEPTED[name])
    solid = openscad.export(request)
    bodies = measure.bodies(solid.triangles)
    shell = measure.Section(bodies[0])
    sharp = measure.Section(*measure.bodies(openscad.export(request, "sharp").triangles))
    straps = measure.bodies(openscad.export(request, "straps").triangles)
    volume = measure.volume(solid.triangles)
    return {
        "name": name,
        "request": request,
        "length_mm": solid.echoed["length_mm"],
        "density_g_cm3": solid.echoed["density_g_cm3"],
        "counts": {
            "SECTION_PARTS": len(bodies),
            "STRAP_CHANNELS": len(shell.channels),
            "BUNDLE_COUNT": int(solid.echoed["bundle_count"]),
        },
        "figures": {
            "SECTION_AREA_MM2": six_figures(shell.body.area),
            "VOLUME_MM3": six_figures(volume),
            "MASS_G": six_figures(volume * solid.echoed["density_g_cm3"] / 1000),
            "STRAP_AREA_MM2": round(sum(bundle.area for bundle in straps), 6),
            **six_decimals(measure.lengths(shell)),
        },
        "extras": six_decimals(EXTRAS[request["section"]["profile"]](shell, sharp)),
        "places": places(shell),
        "gyration_radius_45_mm": round(measure.gyration_radius(shell.body, 45), 6),
    }


def rejected(name: str) -> Json:
    request = cases.REJECTED[name]
    rejection = rejection_of(request)
    violations = [{**vars(fault), "limit": round(fault.limit, 6)} for fault in rejection.faults]
    return {"name": name, "request": request, "step": rejection.step, "violations": violations}


def revision() -> str:
    sources = sorted(openscad.REFERENCE.glob("*.scad"))
    return hashlib.sha256(b"".join(source.read_bytes() for source in sources)).hexdigest()


def document(fields: Json) -> str:
    """A line for each field and each case. The hash is of every line but its own."""

    def text(value: Any) -> str:
        if not isinstance(value, list):
            return json.dumps(value)
        return "[\n" + ",\n".join(json.dumps(item) for item in value) + "\n]"

    body = ",\n".join(f'"{key}": {text(value)}' for key, value in fields.items()) + "\n}\n"
    digest = hashlib.sha256(("{\n" + body).encode()).hexdigest()
    return f'{{\n"sha256": "{digest}",\n{body}'


def main(output: Path) -> None:
    with ProcessPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        fields = {
            "tool": openscad.version(),
            "reference_revision": revision(),
            "tolerances": TOLERANCES,
            "accepted": list(pool.map(accepted, cases.ACCEPTED)),
            "rejected": list(pool.map(rejected, cases.REJECTED)),
        }
    output.write_text(document(fields))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
