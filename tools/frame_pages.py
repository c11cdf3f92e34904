"""Rewrites the pictures, the bills and the table of the example frames."""

import json
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from pages import fill, table

VIEWS = ("", "-deflection", "-pieces")
# A build that takes over ten seconds reports its progress in lines like this.
PROGRESS_LINE = re.compile(r"(?m)^.* \(\d+ s\)\n")


def update_frames(mechc: Path, folder: Path) -> None:
    def row(request: Path) -> list[str]:
        name = request.stem
        with tempfile.TemporaryDirectory() as scratch:
            outputs = [f"--output={scratch}/{name}{ending}" for ending in (".png", ".csv")]
            command: list[str | Path] = [mechc, "frame", request, "--json", *outputs]
            done = subprocess.run(command, capture_output=True, text=True, check=False)
            sys.stderr.write(PROGRESS_LINE.sub("", done.stderr))
            done.check_returncode()
            built = json.loads(done.stdout)
            shutil.copytree(scratch, folder, dirs_exist_ok=True)
        analysis = built["analysis"]
        return [
            f"[{name}]({request.name}), and [its bill]({name}.csv)",
            " ".join(
                f'<img src="{name}{view}.png" width="200" alt="{name}{view}">' for view in VIEWS
            ),
            str(sum(piece["count"] for piece in built["pieces"])),
            f"{built['total_mass_g'] / 1000:.1f}",
            f"{max(member['max_deflection_mm'] for member in analysis['members']):.2f}",
            f"{analysis['buckling_factor']:.0f}",
        ]

    headings = ["frame", "", "pieces", "kg", "deflection, mm", "buckling factor"]
    rows = map(row, sorted(folder.glob("*.json")))
    fill(folder / "README.md", {"frames": table(headings, rows)})
