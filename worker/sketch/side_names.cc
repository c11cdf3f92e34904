#include "worker/sketch/side_names.h"

#include <algorithm>
#include <set>

#include <BndLib_Add3dCurve.hxx>
#include <GC_MakeSegment.hxx>
#include <GeomAPI_ProjectPointOnCurve.hxx>
#include <GeomAdaptor_Curve.hxx>
#include <fmt/format.h>

#include "core/history/ids.h"
#include "worker/kernel/box_tree.h"
#include "worker/kernel/transforms.h"
#include "worker/sketch/contours.h"

namespace mechc::worker {
namespace {

bool IsLine(const Link& link) { return GeomAdaptor_Curve(link).GetType() == GeomAbs_Line; }

NamedSides NamedBy(const std::vector<Chain>& chains, const auto& name_of) {
  NamedSides sides;
  for (const Chain& chain : chains) {
    for (const Link& link : chain) sides.push_back({link, name_of(NamedSide{link, ""})});
  }
  return sides;
}

// Finds the named sides that pass near a point.
class SideFinder {
 public:
  struct Foot {
    const NamedSide* side;
    double parameter;
  };

  explicit SideFinder(const NamedSides& sides) : sides_(sides), tree_(Mapped(sides, BoxOf)) {}

  std::vector<Foot> Near(const gp_Pnt& point, double distance = 0) const {
    std::vector<Foot> feet;
    for (const size_t i : tree_.Near(point, distance + kLevelMm)) {
      const Link& link = sides_[i].link;
      std::vector places{link->FirstParameter(), link->LastParameter()};
      const GeomAPI_ProjectPointOnCurve square(point, link);
      if (square.NbPoints() > 0) places.push_back(square.LowerDistanceParameter());
      const auto gap = [&](double place) { return link->Value(place).Distance(point); };
      const double nearest = std::ranges::min(places, {}, gap);
      if (gap(nearest) < distance + kLevelMm) feet.push_back({&sides_[i], nearest});
    }
    return feet;
  }

 private:
  static Bnd_Box BoxOf(const NamedSide& side) {
    Bnd_Box box;
    BndLib_Add3dCurve::Add(GeomAdaptor_Curve(side.link), 0, box);
    return box;
  }

  const NamedSides& sides_;
  BoxTree tree_;
};

// Gives names such as "line2of4". Each has its count, so that a figure with more or fewer sides
// does not reuse it. Lines are counted by themselves, so that rounding the corners keeps them.
NamedSides Numbered(const std::vector<Chain>& chains, const std::string& prefix = "") {
  std::array<int, 2> counts{};
  for (const Chain& chain : chains) {
    for (const Link& link : chain) ++counts.at(IsLine(link) ? 1 : 0);
  }
  std::array<int, 2> numbers{};
  return NamedBy(chains, [&](const NamedSide& side) {
    const size_t kind = IsLine(side.link) ? 1 : 0;
    return fmt::format("{}{}{}of{}", prefix, kind == 1 ? "line" : "curve", ++numbers.at(kind),
                       counts.at(kind));
  });
}

// A line is named after the side of the sharp polygon that it is part of, and an arc after those
// that it touches.
NamedSides AlongPolygon(const std::vector<Chain>& chains, const std::vector<gp_Pnt>& corners) {
  NamedSides sharp;
  for (size_t i = 0; i < corners.size(); ++i) {
    const gp_Pnt& next = corners[(i + 1) % corners.size()];
    if (!corners[i].IsEqual(next, kSameMm))
      sharp.push_back({GC_MakeSegment(corners[i], next), std::to_string(i + 1)});
  }
  const SideFinder finder(sharp);
  return NamedBy(chains, [&](const NamedSide& side) {
    const Link& link = side.link;
    const gp_Pnt middle = link->Value((link->FirstParameter() + link->LastParameter()) / 2);
    std::set<std::string> numbers;
    for (const gp_Pnt& point : IsLine(link)
                                   ? std::vector{side.Point()}
                                   : std::vector{link->StartPoint(), middle, link->EndPoint()}) {
      for (const SideFinder::Foot& foot : finder.Near(point)) numbers.insert(foot.side->name);
    }
    return fmt::format("{}{}of{}", IsLine(link) ? "side" : "corner", fmt::join(numbers, "+"),
                       corners.size());
  });
}

struct FigureNamer {
  NamedSides operator()(const auto& /*figure*/) const { return Numbered(chains); }

  NamedSides operator()(const part::Rectangle& rectangle) const {
    const double u = rectangle.width.value / 2;
    const double v = rectangle.height.value / 2;
    return AlongPolygon(chains, {At(-u, -v), At(u, -v), At(u, v), At(-u, v)});
  }

  NamedSides operator()(const part::Corners& polygon) const {
    return AlongPolygon(chains, Mapped(polygon.corners, [this](const part::Corners::Corner& each) {
                          return At(each.u.value, each.v.value);
                        }));
  }

  NamedSides operator()(const part::PathFigure& path) const {
    const Chain chain = ChainOf(sketch.contours.front());
    return Numbered({path.is_clockwise ? Backward(chain) : chain});
  }

  NamedSides operator()(const part::Hull& hull) const {
    const auto circle_at = [&](const gp_Pnt& point) {
      const auto gap = [&](const part::Vector& circle) {
        return std::abs(At(circle[0].value, circle[1].value).Distance(point) - circle[2].value);
      };
      return std::ranges::min_element(hull.circles, {}, gap) - hull.circles.begin() + 1;
    };
    return NamedBy(chains, [&](const NamedSide& side) {
      if (!IsLine(side.link)) return fmt::format("circle{}", circle_at(side.Point()));
      return fmt::format("line{}to{}", circle_at(side.link->StartPoint()),
                         circle_at(side.link->EndPoint()));
    });
  }

  NamedSides operator()(const part::Lettering& text) const {
    return Numbered(chains, part::TagOf(text.text) + "-");
  }

  gp_Pnt At(double u, double v) const { return gp_Pnt(u, v, 0).Transformed(PlaceOf(sketch)); }

  const part::Sketch& sketch;
  const std::vector<Chain>& chains;
};

}  // namespace

gp_Pnt NamedSide::Point() const {
  constexpr double kShare = 0.382;
  return link->Value(std::lerp(link->FirstParameter(), link->LastParameter(), kShare));
}

gp_Trsf PlaceOf(const part::Sketch& sketch) {
  return Shift({sketch.u.value, sketch.v.value, 0}) *
         Rotation(gp::OZ(), Radians(sketch.angle_deg.value));
}

NamedSides SidesOf(const part::Sketch& sketch, const std::vector<Chain>& chains) {
  return std::visit(FigureNamer{sketch, chains}, sketch.figure);
}

NamedSides Inheriting(const std::vector<Chain>& chains, const NamedSides& sources) {
  const SideFinder finder(sources);
  return NamedBy(chains, [&](const NamedSide& side) {
    const std::vector<SideFinder::Foot> feet = finder.Near(side.Point());
    return feet.empty() ? "side" : feet.front().side->name;
  });
}

NamedSides Offsetting(const std::vector<Chain>& chains, const NamedSides& sources, double distance,
                      bool is_stroke) {
  const SideFinder finder(sources);
  return NamedBy(chains, [&](const NamedSide& side) {
    std::set<std::string> names;
    for (const auto& [source, parameter] : finder.Near(side.Point(), std::abs(distance))) {
      gp_Pnt foot;
      gp_Vec way;
      source->link->D1(parameter, foot, way);
      const bool is_left = way.Crossed({foot, side.Point()}).Z() > 0;
      const char* flank = is_left ? "-left" : "-right";
      names.insert(source->name + (foot.IsEqual(source->link->StartPoint(), kSameMm) ? "-start"
                                   : foot.IsEqual(source->link->EndPoint(), kSameMm) ? "-end"
                                   : is_stroke                                       ? flank
                                                                                     : ""));
    }
    return names.empty() ? "side" : fmt::to_string(fmt::join(names, "+"));
  });
}

}  // namespace mechc::worker
