"""Helpers with which the tests of the sweep read its results, and the service's."""

import json
import math

import numpy as np
from shapes import ring

SHARP = ["fillet_mm=0", "corner_radius_mm=0", "clearance_mm=0", "wall_mm=1"]
SHARP += ["strap_width_mm=16", "strap_thickness_mm=1", "--shell-modulus=3000", "--density=1"]


def found(result):
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


def built(server, sections, **options):
    """Yields each section with its result, for a member that is one metre long."""
    for start in range(0, len(sections), 1000):
        batch = sections[start : start + 1000]
        results = server.batch(batch, member={"length_mm": 1000} | options, include_outlines=True)
        yield from zip(batch, results, strict=True)


def envelopes(outline, turns_deg, tolerance=1e-3):
    """Returns the widths along x and along y after each turn, with chords in place of arcs."""
    points = np.array(ring(outline.loops[0], tolerance).coords) @ [1, 1j]
    turned = np.outer(np.exp(1j * np.radians(turns_deg)), points)
    return np.ptp(turned.real, axis=1), np.ptp(turned.imag, axis=1)


def fits(result, width, height):
    """Returns whether the section fits the box when turned by some whole number of degrees."""
    report = result.report
    longer = max(report.envelope_x_mm, report.envelope_y_mm)
    if not result.HasField("report") or longer > math.hypot(width, height):
        return False
    x, y = envelopes(result.outline, np.arange(180))
    return bool(np.any((x <= width + 1e-9) & (y <= height + 1e-9)))


def stiffness(result, straps="sliding", axis="weak"):
    return getattr(getattr(result.member, straps), f"ei_{axis}_n_mm2") / 1e6


def mass(result):
    return result.member.total_mass_g
