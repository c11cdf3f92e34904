"""Runs the reference model, and reads back the solid that it exports or the faults it names."""

import json
import re
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

REFERENCE = Path(__file__).parents[1] / "reference"
STL_FACET = np.dtype([("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("attribute", "<u2")])
STL_HEADER_BYTES = 84

# A BuildMemberRequest, as JSON.
Request = dict[str, Any]


@dataclass(frozen=True)
class Export:
    triangles: NDArray[np.float64]  # In mm, by triangle, corner and axis.
    echoed: dict[str, float]


@dataclass(frozen=True)
class Fault:
    parameter: str
    bound: str
    limit: float


@dataclass
class Rejected(Exception):
    step: int
    faults: list[Fault]


def run(*arguments: str | Path) -> subprocess.CompletedProcess[str]:
    command = ["openscad", *arguments]
    return subprocess.run(command, capture_output=True, text=True, timeout=300, check=False)


def version() -> str:
    return run("--version").stderr.strip()


def export(request: Request, part: str = "shell") -> Export:
    """Raises Rejected if one of the reference's assertions refuses the request."""
    fields = {**request, **request["section"], "part": part}
    fields["params"] = list(fields.pop("section").get("params", {}).items())
    definitions = [f"-D{name}={json.dumps(value)}" for name, value in fields.items()]
    with tempfile.TemporaryDirectory() as folder:
        stl = Path(folder, "member.stl")
        result = run(*definitions, "--export-format=binstl", "-o", stl, REFERENCE / "member.scad")
        if rejection := re.search(r'"REJECTED (\[.*\])"', result.stderr):
            raise parse_rejection(rejection[1])
        if result.returncode != 0 or re.search(r"WARNING|ERROR", result.stderr):
            raise RuntimeError(f"OpenSCAD failed on {request}:\n{result.stderr}")
        facets = np.fromfile(stl, STL_FACET, offset=STL_HEADER_BYTES)
    echoed = {name: float(x) for name, x in re.findall(r"ECHO: (\w+) = (\S+)", result.stderr)}
    return Export(facets["corners"].astype(np.float64) / echoed["scale"], echoed)


def parse_rejection(text: str) -> Rejected:
    step, faults = json.loads(text)
    return Rejected(
        step,
        [
            Fault(parameter, f"BOUND_{bound}", units + (millionths + rest) / 1e6)
            for parameter, bound, (units, millionths, rest) in faults
        ],
    )
