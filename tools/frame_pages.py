"""Rewrites the pictures, the bills and the table of the example frames."""

import json
import shutil
import subprocess
import tempfile
from pathlib import Path

from pages import fill, table

VIEWS = ("", "-deflection", "-pieces")


def update_frames(mechc: Path, folder: Path) -> None:
    def row(request: Path) -> list[str]:
        name = request.stem
        with tempfile.TemporaryDirectory() as scratch:
            outputs = [f"--output={scratch}/{name}{ending}" for ending in (".png", ".csv")]
            built = json.loads(
                subprocess.check_output([mechc, "frame", request, "--json", *outputs])
            )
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
