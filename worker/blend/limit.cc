#include "worker/blend/limit.h"

#include <algorithm>

#include <BRepAdaptor_Curve.hxx>
#include <BRepAdaptor_Curve2d.hxx>
#include <BRepAdaptor_Surface.hxx>
#include <BRep_Tool.hxx>
#include <IntTools_FClass2d.hxx>
#include <ShapeAnalysis_Curve.hxx>
#include <fmt/format.h>

#include "worker/blend/rail.h"
#include "worker/io/notices.h"

namespace mechc::worker {
namespace {

// The strip that a blend of one crease takes from one of its faces, as the blend grows.
class Strip {
 public:
  Strip(const Crease& crease, int side, bool is_chamfer)
      : crease_(crease),
        side_(side),
        is_chamfer_(is_chamfer),
        rail_(Rail::Of(crease)),
        wedge_(crease, 0.5) {}

  struct Reach {
    double size;     // A blend of this size reaches the point, if its edge runs on without end.
    double overrun;  // The point lies this far beyond an end of the edge, or 0.
    bool is_past_last;
  };

  Reach To(const gp_Pnt& point, double most) const {
    if (!rail_) {
      gp_Pnt foot;
      double parameter = 0;
      const double distance = ShapeAnalysis_Curve().Project(BRepAdaptor_Curve(crease_.edge), point,
                                                            kSameMm, foot, parameter);
      return {SizeFor(distance, most), 0, false};
    }
    const double place = rail_->PlaceBeside(point);
    const gp_Trsf motion = rail_->To(place);
    const gp_Vec across(rail_->wedge().apex.Transformed(motion), point);
    const bool is_behind =
        across.Dot(gp_Vec(rail_->wedge().sides[side_].way).Transformed(motion)) < -kSameMm;
    return {SizeFor(across.Magnitude(), most) * (is_behind ? -1 : 1),
            std::max({0.0, -place, place - rail_->length()}), place > 0};
  }

  const Crease& crease() const { return crease_; }
  int side() const { return side_; }

  // At an inside corner of the face, the strip runs on to a mitre with one of these others.
  std::array<const Strip*, 2> mitres{};
  // At an outside corner it runs on to the next edge, this far for each mm of its width.
  std::array<double, 2> spreads{};

 private:
  double SizeFor(double setback, double most) const {
    if (is_chamfer_) return setback;
    const auto setback_at = [&](double radius) {
      const std::optional<Spandrel> tip = wedge_.Tip(false, {radius, radius});
      return tip ? tip->Setback(side_) : Precision::Infinite();
    };
    if (wedge_.sides[0].curvature == 0 && wedge_.sides[1].curvature == 0)
      return setback / setback_at(1);
    double low = 0;
    double high = 2 * most;
    while (high - low > kSameMm / 100)
      (setback_at((low + high) / 2) < setback ? low : high) = (low + high) / 2;
    return low;
  }

  Crease crease_;
  int side_;
  bool is_chamfer_;
  std::optional<Rail> rail_;
  Wedge wedge_;
};

// Finds the point of a face that the strips reach last.
class LastPoint {
 public:
  LastPoint(const TopoDS_Face& face, std::vector<Strip> strips, double most)
      : face_(face),
        surface_(face),
        inside_(face, Precision::PConfusion()),
        strips_(std::move(strips)),
        most_(most) {
    JoinStrips();
  }

  // Returns the size that reaches that point, or any size from `most` up, with the point.
  std::pair<double, gp_Pnt> Find() const {
    constexpr size_t kClimbs = 5;
    std::vector<Sample> samples;
    for (const gp_Pnt2d& at : Seeds()) {
      if (samples.emplace_back(SizeAt(at), at).size >= most_) return {most_, {}};
    }
    std::ranges::stable_sort(samples, std::greater(), &Sample::size);
    samples.resize(std::min(samples.size(), kClimbs));
    const Sample best = std::ranges::max(
        Mapped(samples, [&](const Sample& start) { return Climbed(start); }), {}, &Sample::size);
    return {best.size, surface_.Value(best.at.X(), best.at.Y())};
  }

 private:
  struct Sample {
    double size = 0;
    gp_Pnt2d at;
  };

  void JoinStrips() {
    const Ancestors edges_at = [&] {
      Ancestors edges;
      TopExp::MapShapesAndUniqueAncestors(face_, TopAbs_VERTEX, TopAbs_EDGE, edges);
      return edges;
    }();
    for (const auto& [vertex, ends] : JunctionsOf(Mapped(strips_, &Strip::crease))) {
      for (const CreaseEnd& end : ends) {
        for (const TopoDS_Shape& edge : edges_at.FindFromKey(vertex))
          Join(end, ends, vertex, TopoDS::Edge(edge));
      }
    }
  }

  // Notes how a strip ends, from the way that another edge leaves the vertex at that end.
  void Join(const CreaseEnd& end, const std::vector<CreaseEnd>& ends, const TopoDS_Shape& vertex,
            const TopoDS_Edge& edge) {
    Strip& strip = strips_[end.crease];
    if (edge.IsSame(strip.crease().edge) || BRep_Tool::Degenerated(edge)) return;
    const gp_Vec across = gp_Vec(end.normals[strip.side()].Crossed(end.way)) *
                          (end.is_last == (strip.side() == 1) ? 1 : -1);
    const BRepAdaptor_Curve next(edge);
    const gp_Vec way = vertex.IsSame(TopExp::FirstVertex(edge)) ? next.DN(next.FirstParameter(), 1)
                                                                : -next.DN(next.LastParameter(), 1);
    const double rise = way.Normalized().Dot(across);
    const int which = end.is_last ? 1 : 0;
    if (rise > kSameMm && ends.size() == 1)
      strip.spreads[which] = -way.Normalized().Dot(end.way) / rise;
    if (rise < -kSameMm && ends.size() == 2)
      strip.mitres[which] = &strips_[ends[&end == ends.data() ? 1 : 0].crease];
  }

  std::vector<gp_Pnt2d> Seeds() const {
    constexpr int kRows = 16;
    std::vector<gp_Pnt2d> seeds;
    for (const TopoDS_Shape& edge : PartsOf(face_, TopAbs_EDGE)) {
      const BRepAdaptor_Curve2d curve(TopoDS::Edge(edge), face_);
      for (const double share : {0.0, 0.25, 0.5, 0.75, 1.0})
        seeds.push_back(
            curve.Value(std::lerp(curve.FirstParameter(), curve.LastParameter(), share)));
    }
    for (int row = 1; row < kRows; ++row) {
      for (int column = 1; column < kRows; ++column) {
        const gp_Pnt2d at(
            std::lerp(surface_.FirstUParameter(), surface_.LastUParameter(), 1.0 * row / kRows),
            std::lerp(surface_.FirstVParameter(), surface_.LastVParameter(), 1.0 * column / kRows));
        if (inside_.Perform(at) != TopAbs_OUT) seeds.push_back(at);
      }
    }
    return seeds;
  }

  // Returns the least size at which a strip covers the point.
  double SizeAt(const gp_Pnt2d& at) const {
    const gp_Pnt point = surface_.Value(at.X(), at.Y());
    double least = 2 * most_;
    for (const Strip& strip : strips_) {
      const auto [size, overrun, is_past_last] = strip.To(point, most_);
      const int end = is_past_last ? 1 : 0;
      if (size >= 0 && overrun <= kSameMm + std::max(0.0, strip.spreads[end] * size)) {
        least = std::min(least, size);
      } else if (overrun > 0 && strip.mitres[end] != nullptr) {
        const Strip& other = *strip.mitres[end];
        const Strip::Reach theirs = other.To(point, most_);
        if (theirs.overrun > 0 && other.mitres[theirs.is_past_last ? 1 : 0] == &strip)
          least = std::min(least, std::max({size, theirs.size, 0.0}));
      }
    }
    return least;
  }

  // This is a pattern search. Its directions turn each round, so that it can follow any ridge.
  Sample Climbed(Sample best) const {
    constexpr int kDirections = 12;
    constexpr int kMostRounds = 400;
    constexpr double kGoldenAngle = 2.399963;
    double stride = best.size / 2 + kLevelMm;
    for (int round = 0; round < kMostRounds && stride > kSameMm / 10 && best.size < most_;
         ++round) {
      const Sample last = best;
      for (int i = 0; i < kDirections; ++i) {
        const double angle = round * kGoldenAngle + 2 * M_PI * i / kDirections;
        const gp_Pnt2d at = last.at.Translated({surface_.UResolution(stride) * std::cos(angle),
                                                surface_.VResolution(stride) * std::sin(angle)});
        const double size = SizeAt(at);
        if (size > best.size + kSameMm / 1000 && inside_.Perform(at) != TopAbs_OUT)
          best = {size, at};
      }
      stride *= best.size > last.size ? 1.5 : 0.7;
    }
    return best;
  }

  TopoDS_Face face_;
  BRepAdaptor_Surface surface_;
  IntTools_FClass2d inside_;
  std::vector<Strip> strips_;
  double most_;
};

}  // namespace

std::optional<GeometricLimit> LimitOf(const Blending& blending, const std::vector<int>& sides) {
  NCollection_IndexedDataMap<TopoDS_Shape, std::vector<Strip>, TopTools_ShapeMapHasher> strips;
  for (const Crease& crease : blending.creases) {
    for (const int side : sides)
      strips(strips.Add(crease.Side(side), {})).emplace_back(crease, side, blending.is_chamfer);
  }
  std::optional<GeometricLimit> limit;
  for (int i = 1; i <= strips.Size(); ++i) {
    const double most = (limit ? limit->size : blending.sizes[sides.front()]) - kSameMm;
    const auto [size, point] = LastPoint(TopoDS::Face(strips.FindKey(i)), strips(i), most).Find();
    if (size < most) limit = {size, fmt::format("that uses up the face at {}", InWords(point))};
  }
  return limit;
}

}  // namespace mechc::worker
