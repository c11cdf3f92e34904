#pragma once

#include <optional>
#include <vector>

#include <TopExp.hxx>
#include <TopTools_IndexedDataMapOfShapeListOfShape.hxx>
#include <TopTools_IndexedMapOfShape.hxx>
#include <TopoDS.hxx>
#include <TopoDS_Compound.hxx>
#include <TopoDS_Edge.hxx>
#include <TopoDS_Face.hxx>
#include <gp_Dir.hxx>
#include <gp_Pnt.hxx>

#include "core/history/history.h"

// Small questions to the kernel.
namespace mechc::worker {

using Shapes = std::vector<TopoDS_Shape>;
using Ancestors = TopTools_IndexedDataMapOfShapeListOfShape;

// Points, and lengths, that differ by less are the same.
inline constexpr double kSameMm = 1e-6;

// Each once, in the shape's own order.
Shapes PartsOf(const TopoDS_Shape& shape, TopAbs_ShapeEnum type);
std::vector<TopoDS_Face> FacesOf(const TopoDS_Shape& shape);

// For each edge or vertex, its faces, each once.
Ancestors FacesAround(const TopoDS_Shape& shape, TopAbs_ShapeEnum type);

TopoDS_Compound Together(const Shapes& shapes);
TopTools_ListOfShape Listed(const Shapes& shapes);

// Quick, and off by up to a few parts in a thousand where a face has a freeform edge.
double RoughVolume(const TopoDS_Shape& shape);

// Counting the boundary.
bool Holds(const TopoDS_Shape& solids, const gp_Pnt& point);

gp_Dir Along(part::Heading heading);

bool HasOnlyLinesAndCircles(const TopoDS_Face& face);

// Out of the material.
gp_Dir NormalAt(const TopoDS_Face& face, double u, double v);

// Nothing unless the face is flat, whatever kind of surface it lies on.
std::optional<gp_Dir> FlatNormal(const TopoDS_Face& face);

// The flat faces that look this way, and lie furthest toward it.
std::vector<TopoDS_Face> OutermostFaces(const TopoDS_Shape& shape, part::Heading heading);

// Such as "[1, 2.5, 0]".
std::string InWords(const gp_Pnt& point);

}  // namespace mechc::worker
