# Carries edges and faces by a screw motion: a steady turn about z, with a steady rise along it.

import cmath
import math
from collections.abc import Sequence

import build123d as bd
from OCP.BRep import BRep_Tool
from OCP.BRepBuilderAPI import BRepBuilderAPI_Transform
from OCP.Geom import Geom_TrimmedCurve
from OCP.GeomConvert import GeomConvert

from .body import Body, Profile
from .fitting import FIT_DEGREE, fitted_spline, spline_face
from .sewing import sewn_solid


def screwed_face(edge: bd.Edge, turn_deg: float, rise: float) -> bd.Face:
    """Returns the face that the edge sweeps. Each of its poles runs along a helix."""
    ends = edge.geom_adaptor().FirstParameter(), edge.geom_adaptor().LastParameter()
    whole = BRep_Tool.Curve_s(edge.wrapped, 0.0, 0.0)
    curve = GeomConvert.CurveToBSplineCurve_s(Geom_TrimmedCurve(whole, *ends))
    curve.SetNotPeriodic()
    rows = range(1, curve.NbPoles() + 1)

    def poles_at(share: float) -> list[tuple[float, float, float]]:
        turn = cmath.rect(1, math.radians(turn_deg * share))
        poles = [(complex(x, y) * turn, z) for x, y, z in (curve.Pole(i).Coord() for i in rows)]
        return [(spoke.real, spoke.imag, z + rise * share) for spoke, z in poles]

    count = max(FIT_DEGREE, math.ceil(abs(turn_deg) / 10))
    helices = fitted_spline([poles_at(i / count) for i in range(count + 1)])
    knots = list(curve.KnotSequence()), helices.t
    return spline_face(helices.c.swapaxes(0, 1), knots, [curve.Weight(i) for i in rows])


def screwed_solid(
    cap: bd.Face, sides: Sequence[bd.Face], count: int, turn_deg: float, rise: float
) -> bd.Solid:
    """The sides are one of `count` equal stretches, which together make the turn and the rise."""

    def copy_at(face: bd.Face, share: float) -> bd.Face:
        place = bd.Location((0, 0, rise * share), turn_deg * share).wrapped.Transformation()
        return bd.Face(BRepBuilderAPI_Transform(face.wrapped, place, True).Shape())

    skin = [copy_at(side, i / count) for i in range(count) for side in sides]
    return sewn_solid([copy_at(cap, 0), copy_at(cap, 1), *skin])


def screwed_profile(profile: Profile, turn_deg: float, rise: float) -> Body:
    """No face of the solid goes round more than half a turn."""
    count = max(1, math.ceil(abs(turn_deg) / 180))
    solids = []
    for face in profile.faces():
        sides = [screwed_face(edge, turn_deg / count, rise / count) for edge in face.edges()]
        solids.append(screwed_solid(face, sides, count, turn_deg, rise))
    return solids[0] if len(solids) == 1 else bd.Part(solids)
