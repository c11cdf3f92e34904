"""Measures each profile's own figures, on its finished shell and on the same before rounding."""

from collections.abc import Callable

import numpy as np
import shapely
from measure import ORIGIN, Array, Figures, Section, least_gap


def bore_diameter(shell: Section) -> float:
    """The origin is the centre of the largest circle in a bore."""
    return 2 * shell.bore.distance(ORIGIN)


def ring(shell: Section, sharp: Section) -> Figures:
    sides = sharp.lines(concave_ends=0)
    return {
        "RING_SHORT_SIDE_MM": sides[0].length,
        "RING_LONG_SIDE_MM": sides[-1].length,
        "RING_BORE_MM": bore_diameter(shell),
        "RING_WEB_MM": least_gap(shell.channels),
    }


def spokes(shell: Section, sharp: Section) -> Figures:
    tip = sharp.lines(concave_ends=0)[0]
    return {
        "SPOKE_LENGTH_MM": tip.distance(ORIGIN),
        "SPOKE_HUB_MM": min(channel.distance(ORIGIN) for channel in shell.channels),
        "SPOKE_WEB_MM": least_gap(shell.channels),
    }


def tee(shell: Section, sharp: Section) -> Figures:
    left, bottom, right, top = sharp.body.bounds
    return {
        "T_FLANGE_MM": right - left,
        "T_DEPTH_MM": top - bottom,
        "T_WEB_MM": least_gap(shell.channels),
    }


def fins(shell: Section, sharp: Section) -> Figures:
    # One face of a fin ends at its root. The other runs on along a side of the core.
    short_face, *_, long_face = sharp.lines(concave_ends=1)
    return {
        "FIN_LENGTH_MM": short_face.length,
        "FIN_CORE_SIDE_MM": long_face.length - short_face.length,
        "FIN_BORE_MM": bore_diameter(shell),
        "FIN_WEB_MM": least_gap(shell.channels),
    }


def a_frame(shell: Section, sharp: Section) -> Figures:
    tip = sharp.lines(concave_ends=0)[0]
    (underside,) = sharp.lines(concave_ends=2)
    # Centrelines lie halfway between the outline and the bore.
    apex = np.array([0, (sharp.body.bounds[3] + sharp.bore.bounds[3]) / 2])
    crossbar_y = (underside.centroid.y + sharp.bore.bounds[1]) / 2
    leg: Array = shapely.get_coordinates(tip.centroid)[0] - apex
    return {
        "AF_SPAN_MM": 2 * abs(leg[0] / leg[1]) * (apex[1] - crossbar_y),
        "AF_FOOT_MM": sharp.lines(concave_ends=1)[0].length,
        "AF_LEG_MM": float(np.linalg.norm(leg)),
        "AF_BORE_MM": bore_diameter(shell),
        "AF_WEB_MM": least_gap(shell.channels),
    }


EXTRAS: dict[str, Callable[[Section, Section], Figures]] = {
    "Triangle": ring,
    "Square": ring,
    "Rectangle": ring,
    "Diamond": ring,
    "Y": spokes,
    "Cross": spokes,
    "T": tee,
    "Three-Fin": fins,
    "Four-Fin": fins,
    "A Frame": a_frame,
}
