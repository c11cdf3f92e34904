#pragma once

#include <optional>
#include <string>
#include <vector>

#include <TopExp.hxx>
#include <TopTools_IndexedDataMapOfShapeListOfShape.hxx>
#include <TopTools_IndexedMapOfShape.hxx>
#include <TopoDS.hxx>
#include <TopoDS_Compound.hxx>
#include <TopoDS_Edge.hxx>
#include <TopoDS_Face.hxx>
#include <gp_Ax1.hxx>
#include <gp_Dir.hxx>
#include <gp_Pnt.hxx>

#include "core/geometry/point.h"

// Small questions about a shape, which the rest of the worker asks often.
namespace mechc::worker {

using Shapes = std::vector<TopoDS_Shape>;
using Ancestors = TopTools_IndexedDataMapOfShapeListOfShape;

// Points, and lengths, that differ by less are the same.
inline constexpr double kSameMm = 1e-6;

// Faces whose heights differ by less than this are level with each other.
inline constexpr double kLevelMm = 100 * kSameMm;

// These return each part once, in the shape's own order.
Shapes PartsOf(const TopoDS_Shape& shape, TopAbs_ShapeEnum type);
std::vector<TopoDS_Face> FacesOf(const TopoDS_Shape& shape);

// Returns the faces around each edge or vertex, each face once.
Ancestors FacesAround(const TopoDS_Shape& shape, TopAbs_ShapeEnum type);

template <typename Item>
void Append(const std::vector<Item>& items, std::vector<Item>& list) {
  list.insert(list.end(), items.begin(), items.end());
}

TopoDS_Compound Together(const Shapes& shapes);
TopTools_ListOfShape Listed(const Shapes& shapes);

// These are quick, but are off by up to a few parts in a thousand where a face has a freeform edge.
double RoughVolume(const TopoDS_Shape& shape);
double RoughArea(const TopoDS_Shape& shape);

// Returns whether the point is inside one of the solids, or on its boundary.
bool Holds(const TopoDS_Shape& solids, const gp_Pnt& point);

// Returns whether the face lies on anything but a plane, a cylinder, a cone, a sphere or a torus.
bool IsFreeform(const TopoDS_Face& face);

bool HasOnlyLinesAndCircles(const TopoDS_Face& face);

// Spares the kernel from projecting a flat face's edges onto it each time that it looks at one.
void StoreFlatPcurves(const TopoDS_Shape& shape);

// The normal points out of the material.
gp_Dir NormalAt(const TopoDS_Face& face, double u, double v);

// Returns nothing unless the face is flat, whatever kind of surface it lies on.
std::optional<gp_Dir> FlatNormal(const TopoDS_Face& face);

// Returns whether the face is flat and lies in a plane, which is given as a point and a normal.
bool LiesIn(const TopoDS_Face& face, const gp_Ax1& plane);

// Returns words such as "[1, 2.5, 0]".
std::string InWords(const gp_Pnt& point);

}  // namespace mechc::worker
