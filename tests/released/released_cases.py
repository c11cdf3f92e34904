"""Every request in the manual, the examples and the planner's prompt of the release 5fa5718.

These never change, and neither do the files in `inputs` that they read.
"""

import asyncio
import json
import shlex
import shutil
from pathlib import Path

import mechc
from harness import run
from mechc.for_models import fields, rejection

HERE = Path(__file__).parent
INPUTS = HERE / "inputs"
ANSWERS = HERE / "answers.jsonl"

COMMANDS = [
    *(f"part {path.relative_to(INPUTS)}" for path in sorted(INPUTS.glob("examples/*.json"))),
    *(f"part {path.relative_to(INPUTS)}" for path in sorted(INPUTS.glob("prompt/*.json"))),
    "part examples/flange.json --set bolts=8 -o flange.step",
    "part examples/flange.json --set bolts=8 -o flange.step -o flange.png",
    "part examples/flange.json -o flange.step -o flange.3mf -o flange.png -o flange.py"
    " -o flange_nx.py",
    "part plate.json --set size=3 -o plate.step -o plate.png",
    "part fillet-too-large.json",
    "section y arm_mm=15",
    "section y spread_deg=100 strap_width_mm=3/4in -o y.svg",
    "section three-fin --analyze",
    "section three-fin bundle_count=2 -o section.drawing.svg",
    "section analyze.json",
    "section docs/bracket.json --analyze",
    "section docs/bracket.json --analyze -o bracket.png",
    "section bracket-resolved.json",
    "member grpcurl.json",
    "member three-fin bundle_count=2 --length 250 -o beam.3mf -o beam.step",
    "member three-fin bundle_count=2 --length 1000 --max-segment 220 -o beam.3mf -o beam.step",
    "member y --length 250 -o beam.py",
    "member square side_mm=40",
    "member square side_mm=40 --material PETG --strap pet-1608 --strap-modulus 9GPa",
    "member beam.json bundle_count=3 -o beam.stl",
    "member shape.json corner_radius_mm=2 --analyze -o wedge.stl",
    "member docs/bracket.json fillet_mm=3 --length 250 -o bracket.step",
    "profiles",
    "profiles three-fin",
    "profiles custom",
    "schema",
    "health",
    "sweep --strap steel-5/8 --fit 40x40 -o sweep.csv -o sweep.svg",
    "sweep square four-fin --fit 2in --strap pet-1608,pet-1910 --straps sliding",
    "sweep y arm_mm=20:60:5 --max-mass 600 --rank stiffness",
    "sweep shape.json bundle_count=1:4",
    # To be quick, these two sweeps add a profile to the manual's words, and the loads add --calls.
    "sweep square --fit 40x40 wall_mm=0.8:2:0.2 bundle_count=1,2,3",
    "sweep square --fit 60x30 --min-stiffness 500 --rank mass",
    "load --calls 20 --duration 5s",
    "load --calls 20 --duration 30s --mix section=9,stl --max-p99 250ms",
    "load --calls 20 --rate 2000 --mix section=90,member=5,stl=4,step --rejections 5%"
    " --max-p99 500ms",
]


def answer_to(command, program, endpoint, folder):
    """The exit code, the JSON and the names of the files of a command that runs in the folder."""
    shutil.copytree(INPUTS, folder, dirs_exist_ok=True)
    before = set(folder.iterdir())
    done = run(program, "--endpoint", endpoint, "--json", *shlex.split(command), cwd=folder)
    assert done.stdout, done.stderr
    printed = json.loads(done.stdout)
    for file in printed.get("files", []):
        del file["data"]  # The bytes are fixed only within a release.
    written = sorted(path.name for path in set(folder.iterdir()) - before)
    return {"exit_code": done.returncode, "printed": printed, "written": written}


def python_answer(endpoint, folder):
    """What the calls in the README and in docs/python.md return and write."""

    def read(name):
        return json.loads((INPUTS / name).read_text())

    async def both():
        async with mechc.AsyncClient(endpoint) as client:
            return await asyncio.gather(client.build_section("T"), client.build_section("Cross"))

    section = mechc.build("3x", "Y", {"spread_deg": 100}, endpoint=endpoint)
    try:
        mechc.build("3x", "Y", {"arm_mm": 15}, endpoint=endpoint)
    except mechc.ProfileRejected as rejected:
        fault, refusal = rejected.violations[0], rejection(rejected)
    mended = mechc.build("3x", "Y", {fault.parameter: fault.limit}, endpoint=endpoint)
    with mechc.Client(endpoint) as client:
        beam = client.build_member("Three-Fin", {"bundle_count": 2}, length_mm=250, formats=["3mf"])
        bracket = client.build_section(custom=read("docs/bracket.json"), analyze=True)
        part = client.build_part(read("examples/flange.json"), {"bolts": 8})
    paths = [
        section.save(folder / "y.svg"),
        section.save(folder / "y.dxf"),
        *beam.save_all(folder / "beam"),
        part.save(folder / "flange.step"),
    ]
    results = [section, mended, beam, bracket, part, *asyncio.run(both())]
    return {
        "rejection": refusal,
        "results": [fields(each.response) | {"files": len(each.files)} for each in results],
        "written": [str(path.relative_to(folder)) for path in paths if path.is_file()],
    }
