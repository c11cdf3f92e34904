#include "worker/shapes/pairing.h"

#include <algorithm>
#include <map>
#include <span>

#include <BRepAdaptor_Curve.hxx>
#include <BRepBuilderAPI_MakeEdge.hxx>
#include <BRepBuilderAPI_MakeWire.hxx>
#include <BRepTools_WireExplorer.hxx>
#include <BRep_Tool.hxx>
#include <GCPnts_AbscissaPoint.hxx>
#include <Geom_TrimmedCurve.hxx>

namespace mechc::worker {
namespace {

constexpr int kOutlineSamples = 360;

// A closed outline. A place on it is a share of its length, and counts on past 1.
class Outline {
 public:
  explicit Outline(const TopoDS_Wire& wire) {
    for (BRepTools_WireExplorer edge(wire); edge.More(); edge.Next()) {
      double first = 0;
      double last = 0;
      const Handle(Geom_Curve) curve = BRep_Tool::Curve(edge.Current(), first, last);
      sides_.emplace_back(new Geom_TrimmedCurve(curve, first, last));
      if (edge.Current().Orientation() == TopAbs_REVERSED) sides_.back()->Reverse();
    }
    Measure();
  }

  void Reverse() {
    std::ranges::reverse(sides_);
    for (const auto& side : sides_) side->Reverse();
    Measure();
  }

  // Returns evenly spaced points, as seen from their mean.
  std::vector<gp_XYZ> Samples() const {
    std::vector<gp_XYZ> points;
    gp_XYZ mean;
    for (int i = 0; i < kOutlineSamples; ++i) {
      const double place = start + 1.0 * i / kOutlineSamples;
      const size_t side = SideAt(place);
      mean += points.emplace_back(sides_[side]->Value(ParameterAt(side, place)).XYZ()) /
              kOutlineSamples;
    }
    for (gp_XYZ& point : points) point -= mean;
    return points;
  }

  // No corner may lie between the two places.
  TopoDS_Edge Between(double from, double to) const {
    const size_t side = SideAt((from + to) / 2);
    return BRepBuilderAPI_MakeEdge(sides_[side]->BasisCurve(), ParameterAt(side, from, to - from),
                                   ParameterAt(side, to, from - to));
  }

  std::span<const double> corners() const { return std::span(ends_).first(sides_.size()); }

  double start = 0;

 private:
  void Measure() {
    ends_ = {0};
    for (const auto& side : sides_)
      ends_.push_back(ends_.back() + GCPnts_AbscissaPoint::Length(GeomAdaptor_Curve(side)));
    length_ = ends_.back();
    for (double& end : ends_) end /= length_;
  }

  size_t SideAt(double place) const {
    return std::ranges::upper_bound(corners(), place - std::floor(place)) - corners().begin() - 1;
  }

  // A place at the very start or end of the outline is read as one that lies `toward` the side.
  double ParameterAt(size_t side, double place, double toward = 0) const {
    const double along = (place - std::floor(place + toward / 2) - ends_[side]) * length_;
    const GeomAdaptor_Curve curve(sides_[side]);
    if (along < kSameMm) return curve.FirstParameter();
    if (along > (ends_[side + 1] - ends_[side]) * length_ - kSameMm) return curve.LastParameter();
    return GCPnts_AbscissaPoint(curve, along, curve.FirstParameter()).Parameter();
  }

  std::vector<Handle(Geom_TrimmedCurve)> sides_;
  std::vector<double> ends_;
  double length_ = 0;
};

gp_XYZ AreaVectorOf(const std::vector<gp_XYZ>& points) {
  gp_XYZ area;
  for (size_t i = 0; i < points.size(); ++i)
    area += points[i].Crossed(points[(i + 1) % points.size()]);
  return area;
}

void TurnToMatch(const Outline& last, Outline& next) {
  const std::vector<gp_XYZ> wanted = last.Samples();
  if (AreaVectorOf(wanted).Dot(AreaVectorOf(next.Samples())) < 0) next.Reverse();
  const std::vector<gp_XYZ> own = next.Samples();
  double best = -Precision::Infinite();
  for (int shift = 0; shift < kOutlineSamples; ++shift) {
    double match = 0;
    for (int i = 0; i < kOutlineSamples; ++i)
      match += wanted[i].Dot(own[(i + shift) % kOutlineSamples]);
    if (match < best + kSameMm) continue;
    best = match;
    next.start = 1.0 * shift / kOutlineSamples;
  }
}

// A rib runs through all the sections, from a corner of at least one. It holds the share of the way
// round at which it crosses each of those.
using Rib = std::map<size_t, double>;

// Corners of different outlines share a rib if they nearly line up, so that no face is a sliver.
std::vector<Rib> RibsOf(const std::vector<Outline>& outlines) {
  constexpr double kSameShare = 0.002;
  std::vector<std::pair<double, size_t>> corners;
  for (size_t i = 0; i < outlines.size(); ++i) {
    for (const double corner : outlines[i].corners()) {
      const double share = corner - outlines[i].start;
      corners.emplace_back(share - std::floor(share + kSameShare / 2), i);
    }
  }
  std::ranges::sort(corners);
  std::vector<Rib> ribs;
  double first = -1;
  for (const auto& [share, outline] : corners) {
    if (share - first > kSameShare || ribs.back().contains(outline)) {
      ribs.emplace_back();
      first = share;
    }
    ribs.back()[outline] = share;
  }
  return ribs;
}

}  // namespace

std::vector<TopoDS_Wire> PairedByLength(const std::vector<TopoDS_Wire>& sections) {
  std::vector<Outline> outlines(sections.begin(), sections.end());
  for (size_t i = 1; i < outlines.size(); ++i) TurnToMatch(outlines[i - 1], outlines[i]);
  const std::vector<Rib> ribs = RibsOf(outlines);
  std::vector<TopoDS_Wire> paired;
  for (size_t i = 0; i < outlines.size(); ++i) {
    std::vector<double> cuts = Mapped(ribs, [&](const Rib& rib) {
      return outlines[i].start + (rib.contains(i) ? rib.at(i) : rib.begin()->second);
    });
    cuts.push_back(cuts.front() + 1);
    BRepBuilderAPI_MakeWire wire;
    for (size_t cut = 1; cut < cuts.size(); ++cut)
      wire.Add(outlines[i].Between(cuts[cut - 1], cuts[cut]));
    paired.push_back(wire);
  }
  return paired;
}

}  // namespace mechc::worker
