#include "worker/prism_job.h"

#include <cmath>
#include <stdexcept>
#include <vector>

#include <BRepCheck_Analyzer.hxx>
#include <BRepGProp.hxx>
#include <BRepLib.hxx>
#include <BRepPrimAPI_MakePrism.hxx>
#include <GProp_GProps.hxx>
#include <TopExp_Explorer.hxx>
#include <TopoDS.hxx>
#include <fmt/format.h>

#include "worker/kernel/wire.h"

namespace mechc::worker {
namespace {

// This is half of what callers are promised, since a reader adds error of its own.
constexpr double kVolumeTolerance = 5e-7;

TopoDS_Wire WireOf(const v1::Loop& loop) {
  std::vector<Bend> bends;
  bends.reserve(loop.bulge_size());
  for (int i = 0; i < loop.bulge_size(); ++i)
    bends.push_back({{loop.x_mm(i), loop.y_mm(i)}, loop.bulge(i)});
  return MakeWire(bends);
}

// A sound face sweeps a sound solid, and takes a fraction of the time to check.
void Check(const TopoDS_Face& section, const cad::v1::Prism& prism) {
  // The pcurves are stored once, or each check would project each edge onto the plane again.
  for (TopExp_Explorer edge(section, TopAbs_EDGE); edge.More(); edge.Next()) {
    BRepLib::BuildPCurveForEdgeOnPlane(TopoDS::Edge(edge.Current()), section);
  }
  if (!BRepCheck_Analyzer(section).IsValid()) throw std::runtime_error("its solid is not valid");
  GProp_GProps properties;
  BRepGProp::SurfaceProperties(section, properties);
  const double volume = properties.Mass() * prism.length_mm();
  if (!(std::abs(volume / prism.volume_mm3() - 1) <= kVolumeTolerance)) {
    throw std::runtime_error(
        fmt::format("its solid has {} mm3, not {}", volume, prism.volume_mm3()));
  }
}

}  // namespace

TopoDS_Shape BuildPrism(const cad::v1::Prism& prism) {
  std::vector<TopoDS_Wire> wires;
  for (const v1::Loop& loop : prism.outline().loops()) wires.push_back(WireOf(loop));
  const TopoDS_Face section = MakeFace(wires);
  Check(section, prism);
  return BRepPrimAPI_MakePrism(section, gp_Vec(0, 0, prism.length_mm()));
}

}  // namespace mechc::worker
