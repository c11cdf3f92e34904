"""Wrote answers.jsonl, given the folder of the programs that were built from 5fa5718.

Never run it on later programs: the answers are those of the release.
"""

import json
import sys
import tempfile
from fractions import Fraction
from math import isclose, pi
from pathlib import Path

from harness import Server
from released_cases import ANSWERS, COMMANDS, INPUTS, answer_to, python_answer
from volumes import VOLUMES, disc, rounded, y_area

OTHER_VOLUMES = {
    "plate": lambda size: 5 * (size**2 / 2 - disc(6)),
    "bolted-disc": lambda diameter, thickness, bore, bolt_diameter, bolts: (
        thickness * (disc(diameter) - disc(bore) - bolts * disc(bolt_diameter))
    ),
    "tray": lambda length, width, height, corner_radius, wall: (
        rounded(length, width, corner_radius) * height
        - rounded(length - 2 * wall, width - 2 * wall, corner_radius - wall) * (height - wall)
    ),
    "flanged-bush": lambda length, outside, bore, flange_diameter, flange_thickness: (
        (outside**2 - bore**2) * length * pi / 4
        + (flange_diameter**2 - outside**2) * flange_thickness * pi / 4
    ),
    "end-cap": lambda depth, arm, clearance, wall: (
        y_area(arm, clearance + wall) * (depth + wall) - y_area(arm, clearance) * depth
    ),
}


def volume_by_formula(words):
    path = INPUTS / words[1]
    settings = dict(word.split("=") for word in words if "=" in word)
    values = {
        each["name"]: float(Fraction(str(settings.get(each["name"], each["value"]))))
        * (25.4 if each["unit"] == "in" else 1)
        for each in json.loads(path.read_text())["parameters"]
    }
    return (VOLUMES if path.parent.name == "examples" else OTHER_VOLUMES)[path.stem](**values)


def answers(programs, endpoint):
    commands = list(COMMANDS)
    for command in commands:
        with tempfile.TemporaryDirectory() as folder:
            answer = answer_to(command, programs / "mechc", endpoint, Path(folder))
        printed = answer["printed"]
        if command.startswith("part") and "report" in printed:
            volume = volume_by_formula(command.split())
            assert isclose(printed["report"]["volume_mm3"], volume, rel_tol=1e-8)
            printed["report"]["volume_mm3"] = volume
        if command.startswith("sweep"):
            commands.append(printed["command"].removeprefix("mechc "))
            printed |= {"best": printed["best"][:1], "front": printed["front"][:1]}
        yield command, answer
    with tempfile.TemporaryDirectory() as folder:
        yield "python", python_answer(endpoint, Path(folder))


if __name__ == "__main__":
    released = Path(sys.argv[1]).resolve()
    with Server(released / "mechc-server") as server:
        recorded = dict(answers(released, server.endpoint))
    ANSWERS.write_text(
        "".join(json.dumps(each, separators=(",", ":")) + "\n" for each in recorded.items())
    )
