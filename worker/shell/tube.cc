#include "worker/shell/tube.h"

#include <algorithm>
#include <map>

#include <BRepAdaptor_Curve2d.hxx>
#include <BRepBuilderAPI_MakeFace.hxx>
#include <BRepTools_WireExplorer.hxx>
#include <BRep_Tool.hxx>
#include <GeomAdaptor_Surface.hxx>

#include "worker/io/notices.h"
#include "worker/kernel/chains.h"
#include "worker/kernel/order.h"
#include "worker/kernel/skins.h"

namespace mechc::worker {
namespace {

constexpr int kNewtonSteps = 12;
constexpr double kSolvedMm = 1e-11;

using TubeEnds = std::array<TopoDS_Face, 2>;

bool Shares(const TopoDS_Shape& shape, const TopoDS_Shape& part) {
  return std::ranges::any_of(PartsOf(shape, part.ShapeType()),
                             [&](const TopoDS_Shape& each) { return each.IsSame(part); });
}

std::optional<TubeEnds> EndsOfTube(const TopoDS_Shape& solid) {
  const std::vector<TopoDS_Face> faces = FacesOf(solid);
  const auto edge_count = [](const TopoDS_Shape& shape) {
    return PartsOf(shape, TopAbs_EDGE).size();
  };
  const size_t sides = faces.size() - 2;
  if (faces.size() < 4 || edge_count(solid) != 3 * sides) return std::nullopt;
  std::vector<TopoDS_Face> ends = faces;
  std::erase_if(ends, [&](const TopoDS_Face& face) {
    return edge_count(face) != sides || face.NbChildren() > 1 || !FlatNormal(face);
  });
  for (size_t i = 0; i < ends.size(); ++i) {
    for (size_t j = 0; j < i; ++j) {
      if (PartsOf(Together({ends[i], ends[j]}), TopAbs_VERTEX).size() == 2 * sides)
        return TubeEnds{ends[j], ends[i]};
    }
  }
  return std::nullopt;
}

// The planes between the two moved ends. They are numbered from 0 to 1.
struct Levels {
  double HeightAbove(double level, const gp_XYZ& point) const {
    const auto depth = [&](const gp_Ax1& end) {
      return (end.Location().XYZ() - point).Dot(end.Direction().XYZ());
    };
    return (1 - level) * depth(ends[0]) - level * depth(ends[1]);
  }

  std::array<gp_Ax1, 2> ends;  // Each looks outward.
};

// The offset of one side, in the side's own parameters.
class MovedSide {
 public:
  // The rails are its edges that run from the first end to the second, and start at the corners.
  MovedSide(const TopoDS_Face& face, const std::array<TopoDS_Vertex, 2>& corners,
            const TopoDS_Face& first_end, double depth)
      : surface_(GeomAdaptor_Surface(BRep_Tool::Surface(face)).Surface()),
        rise_(face.Orientation() == TopAbs_REVERSED ? depth : -depth) {
    for (const TopoDS_Shape& edge : PartsOf(face, TopAbs_EDGE)) {
      for (const size_t i : {0, 1}) {
        if (!Shares(edge, corners.at(i)) || Shares(first_end, edge)) continue;
        const BRepAdaptor_Curve2d rail(TopoDS::Edge(edge), face);
        rails_.at(i) = {rail.Value(rail.FirstParameter()).XY(),
                        rail.Value(rail.LastParameter()).XY()};
        if (!TopExp::FirstVertex(TopoDS::Edge(edge)).IsSame(corners.at(i)))
          std::ranges::reverse(rails_.at(i));
      }
    }
  }

  gp_XYZ At(const gp_XY& at) const {
    gp_Pnt point;
    gp_Vec du;
    gp_Vec dv;
    surface_->D1(at.X(), at.Y(), point, du, dv);
    return point.XYZ() + du.Crossed(dv).Normalized().XYZ() * rise_;
  }

  gp_XY Along(size_t rail) const { return rails_.at(rail)[1] - rails_.at(rail)[0]; }
  gp_XY Across() const { return rails_[1][0] + rails_[1][1] - rails_[0][0] - rails_[0][1]; }

  gp_XY OnRail(size_t rail, const Levels& levels, double level) const {
    return Levelled(rails_.at(rail)[0] + Along(rail) * level, Along(rail), levels, level);
  }

  // Slides a point along `way` until its offset is at the level.
  gp_XY Levelled(gp_XY at, const gp_XY& way, const Levels& levels, double level) const {
    constexpr double kNudge = 1e-6;
    for (int step = 0; step < kNewtonSteps; ++step) {
      const double height = levels.HeightAbove(level, At(at));
      if (std::abs(height) < kSolvedMm) break;
      at -= way * (height * kNudge / (levels.HeightAbove(level, At(at + way * kNudge)) - height));
    }
    return at;
  }

 private:
  Handle(Geom_Surface) surface_;
  double rise_;
  std::array<std::array<gp_XY, 2>, 2> rails_{};
};

class TubeOffsetter {
 public:
  TubeOffsetter(const TopoDS_Shape& solid, const TubeEnds& ends, const Shapes& open, double depth) {
    for (const size_t i : {0, 1}) {
      const gp_Dir out = FlatNormal(ends.at(i)).value();
      const gp_Pnt corner = BRep_Tool::Pnt(TopoDS::Vertex(PartsOf(ends.at(i), TopAbs_VERTEX)[0]));
      const double sink = Shares(Together(open), ends.at(i)) ? 0 : depth;
      levels_.ends.at(i) = {corner.Translated(gp_Vec(out) * -sink), out};
    }
    if (levels_.HeightAbove(0, levels_.ends[1].Location().XYZ()) < kLevelMm)
      throw Unsound("it leaves no cavity");
    const Ancestors around = FacesAround(solid, TopAbs_EDGE);
    for (BRepTools_WireExplorer each(TopoDS::Wire(PartsOf(ends[0], TopAbs_WIRE)[0]), ends[0]);
         each.More(); each.Next()) {
      const TopTools_ListOfShape& pair = around.FindFromKey(each.Current());
      std::array<TopoDS_Vertex, 2> corners;
      TopExp::Vertices(each.Current(), corners[0], corners[1], /*CumOri=*/true);
      sides_.emplace_back(TopoDS::Face(pair.First().IsSame(ends[0]) ? pair.Last() : pair.First()),
                          corners, ends[0], depth);
    }
  }

  TopoDS_Shape Solid() {
    Shapes faces;
    std::array<Chain, 2> rims;
    for (size_t side = 0; side < sides_.size(); ++side) {
      faces.push_back(
          FittedFace([&](double along, double level) { return PointOf(side, along, level); }));
      for (const int end : {0, 1}) {
        const auto rim = FittedCurve([&](double along) { return PointOf(side, along, end); });
        rims.at(end).push_back(new Geom_TrimmedCurve(rim, 0, 1));
      }
    }
    for (const Chain& rim : rims)
      faces.push_back(BRepBuilderAPI_MakeFace(ClosedWire(rim), /*OnlyPlane=*/true));
    return InOrder(SewnSolid(faces));
  }

 private:
  using Mitre = std::array<gp_XY, 2>;  // This is one point, on a side and on the next.

  gp_Pnt PointOf(size_t place, double along, double level) {
    const MovedSide& side = sides_[place];
    const gp_XY from = MitreAfter((place + sides_.size() - 1) % sides_.size(), level)[1];
    const gp_XY to = MitreAfter(place, level)[0];
    if ((to - from).Dot(side.Across()) <= 0) throw Unsound("its walls leave no room for a side");
    return side.At(
        side.Levelled(from + (to - from) * along, side.Along(0) + side.Along(1), levels_, level));
  }

  const Mitre& MitreAfter(size_t place, double level) {
    const auto [known, is_new] = mitres_.try_emplace({place, level});
    if (is_new) known->second = Solved(sides_[place], sides_[(place + 1) % sides_.size()], level);
    return known->second;
  }

  // Each step goes to where the two sections' tangents cross.
  Mitre Solved(const MovedSide& one, const MovedSide& next, double level) const {
    constexpr double kNudge = 1e-5;
    const std::array sides{&one, &next};
    Mitre mitre{one.OnRail(1, levels_, level), next.OnRail(0, levels_, level)};
    const auto slid = [&](size_t i, double by) {
      const MovedSide& side = *sides.at(i);
      return side.Levelled(mitre.at(i) + side.Across() * by, side.Along(1 - i), levels_, level);
    };
    const auto tangent = [&](size_t i) {
      return (sides.at(i)->At(slid(i, kNudge)) - sides.at(i)->At(slid(i, -kNudge))) / (2 * kNudge);
    };
    const auto gap = [&] { return next.At(mitre[1]) - one.At(mitre[0]); };
    if (gap().Modulus() < kSameMm) return mitre;  // The sides are tangent here.
    for (int step = 0; step < kNewtonSteps && gap().Modulus() > kSolvedMm; ++step) {
      const gp_XYZ normal = tangent(0).Crossed(tangent(1));
      const auto share = [&](size_t other) {
        return gap().Crossed(tangent(other)).Dot(normal) / normal.SquareModulus();
      };
      mitre = {slid(0, share(1)), slid(1, share(0))};
    }
    if (!(gap().Modulus() < kSameMm)) throw Unsound("two of its walls do not meet");
    return mitre;
  }

  Levels levels_;
  std::vector<MovedSide> sides_;
  std::map<std::pair<size_t, double>, Mitre> mitres_;
};

}  // namespace

bool IsTube(const TopoDS_Shape& solid) { return EndsOfTube(solid).has_value(); }

TopoDS_Shape OffsetTube(const TopoDS_Shape& solid, const Shapes& open, double thickness) {
  const std::optional<TubeEnds> ends = EndsOfTube(solid);
  const auto is_end = [&](const TopoDS_Shape& face) {
    return Shares(Together({ends->begin(), ends->end()}), face);
  };
  if (!ends || !std::ranges::all_of(open, is_end)) throw Unsound("it is not a tube");
  return TubeOffsetter(solid, *ends, open, thickness).Solid();
}

}  // namespace mechc::worker
