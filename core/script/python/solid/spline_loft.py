# A smooth loft through many sections.

import itertools

import build123d as bd
from OCP.BRepAdaptor import BRepAdaptor_Curve
from OCP.BRepBuilderAPI import BRepBuilderAPI_MakeEdge, BRepBuilderAPI_MakeFace
from OCP.BRepTools import BRepTools_WireExplorer
from OCP.BSplCLib import BSplCLib
from OCP.Geom import Geom_BSplineSurface
from OCP.GeomAbs import GeomAbs_Shape
from OCP.GeomConvert import GeomConvert_ApproxCurve
from OCP.GeomFill import GeomFill_Profiler

from .body import Body
from .kernel_collections import new_collection
from .lofts import paired_outlines


def splines_of(outlines: list[bd.Wire]) -> list[list[bd.Edge]]:
    """Returns the splines of each side of the paired outlines."""
    sides: list[list[bd.Edge]] = [[] for _ in outlines[0].edges()]
    for outline in outlines:
        edges = BRepTools_WireExplorer(outline.wrapped)
        for side in sides:
            curve = BRepAdaptor_Curve(edges.Current())
            spline = GeomConvert_ApproxCurve(curve, 1e-7, GeomAbs_Shape.GeomAbs_C1, 16, 14).Curve()
            if not bd.Edge(edges.Current()).is_forward:
                spline.Reverse()
            knots = new_collection("Array1_double", spline.Knots())
            BSplCLib.Reparametrize_s(0, 1, knots)
            spline.SetKnots(knots)
            side.append(bd.Edge(BRepBuilderAPI_MakeEdge(spline).Edge()))
            edges.Next()
    return sides


def spline_skin(splines: list[bd.Edge], stations: list[float]) -> bd.Face:
    """The splines are given the same knots, and a cubic spline joins each pole to its fellows."""
    profiler = GeomFill_Profiler()
    for spline in splines:
        profiler.AddCurve(spline.geom_adaptor().BSpline())
    profiler.Perform(1e-9)
    curves = [profiler.Curve(i + 1) for i in range(len(splines))]
    first = curves[0]
    poles = new_collection("Array2_gp_Pnt", 1, first.NbPoles(), 1, len(curves) + 2)
    for row in range(1, first.NbPoles() + 1):
        points: list[bd.VectorLike] = [bd.Vector(curve.Pole(row)) for curve in curves]
        rail = bd.Edge.make_spline(points, parameters=stations, tol=0).geom_adaptor().BSpline()
        for i in range(1, rail.NbPoles() + 1):
            poles.SetValue(row, i, rail.Pole(i))
    knots = first.Knots(), rail.Knots(), first.Multiplicities(), rail.Multiplicities()
    surface = Geom_BSplineSurface(poles, *knots, first.Degree(), rail.Degree())
    return bd.Face(BRepBuilderAPI_MakeFace(surface, 1e-7).Face())


def make_spline_loft(sections: list[bd.Face]) -> Body:
    """Through many sections, the kernel's own smooth skin can swing far between them."""
    outlines = paired_outlines(sections)
    sides = splines_of(outlines)
    stations = [0.0]
    for row in itertools.pairwise(zip(*sides, strict=True)):
        ends = [(a.geom_adaptor(), b.geom_adaptor()) for a, b in zip(*row, strict=True)]
        chords = [a.Value(i / 8).Distance(b.Value(i / 8)) for a, b in ends for i in (1, 3, 5, 7)]
        stations.append(stations[-1] + sum(chords))
    skins = [spline_skin(side, [at / stations[-1] for at in stations]) for side in sides]
    return bd.Solid(bd.Shell([*skins, bd.Face(outlines[0]), bd.Face(outlines[-1])]))
