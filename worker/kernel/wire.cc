#include "worker/kernel/wire.h"

#include <BRepBuilderAPI_MakeEdge.hxx>
#include <BRepBuilderAPI_MakeVertex.hxx>
#include <BRep_Builder.hxx>
#include <BRep_Tool.hxx>
#include <Geom_Plane.hxx>
#include <Precision.hxx>
#include <TopoDS_Edge.hxx>
#include <gp_Circ.hxx>

namespace mechc::worker {
namespace {

TopoDS_Edge MakeEdge(const TopoDS_Vertex& from, const TopoDS_Vertex& to, double bulge,
                     std::optional<Point> zero) {
  if (bulge == 0) return BRepBuilderAPI_MakeEdge(from, to);
  const gp_Pnt start = BRep_Tool::Pnt(from);
  const gp_Vec chord(start, BRep_Tool::Pnt(to));
  const gp_Vec left(-chord.Y(), chord.X(), 0);
  const gp_Pnt centre = start.Translated(chord / 2 + left * ((1 / bulge - bulge) / 4));
  // Angles start opposite the arc's middle, so a face swept from it avoids its cylinder's seam.
  const gp_Vec behind = bulge > 0 ? left : -left;
  const gp_Ax2 axes(centre, gp_Dir(0, 0, bulge > 0 ? 1 : -1),
                    zero ? gp_Vec(zero->x, zero->y, 0) : behind);
  return BRepBuilderAPI_MakeEdge(gp_Circ(axes, centre.Distance(start)), from, to);
}

}  // namespace

TopoDS_Wire MakeWire(const std::vector<Bend>& bends, std::optional<Point> zero) {
  std::vector<TopoDS_Vertex> vertices;
  vertices.reserve(bends.size());
  for (const Bend& bend : bends)
    vertices.push_back(BRepBuilderAPI_MakeVertex({bend.at.x, bend.at.y, 0}));
  const BRep_Builder builder;
  TopoDS_Wire wire;
  builder.MakeWire(wire);
  for (size_t i = 0; i < bends.size(); ++i) {
    builder.Add(wire,
                MakeEdge(vertices[i], vertices[(i + 1) % vertices.size()], bends[i].bulge, zero));
  }
  wire.Closed(true);
  return wire;
}

TopoDS_Face MakeFace(const std::vector<TopoDS_Wire>& wires) {
  const BRep_Builder builder;
  TopoDS_Face face;
  builder.MakeFace(face, new Geom_Plane(gp::XOY()), Precision::Confusion());
  for (const TopoDS_Wire& wire : wires) builder.Add(face, wire);
  return face;
}

}  // namespace mechc::worker
