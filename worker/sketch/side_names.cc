#include "worker/sketch/side_names.h"

#include <algorithm>
#include <set>

#include <BndLib_Add3dCurve.hxx>
#include <GeomAdaptor_Curve.hxx>
#include <ShapeAnalysis_Curve.hxx>
#include <fmt/format.h>

#include "worker/kernel/box_tree.h"

namespace mechc::worker {
namespace {

bool IsLine(const Link& link) { return GeomAdaptor_Curve(link).GetType() == GeomAbs_Line; }

NamedSides Unnamed(const std::vector<Chain>& chains) {
  NamedSides sides;
  for (const Chain& chain : chains) {
    for (const Link& link : chain) sides.push_back({link, ""});
  }
  return sides;
}

double DistanceFrom(const Link& link, const gp_Pnt& point) {
  gp_Pnt foot;
  double parameter = 0;
  return ShapeAnalysis_Curve().Project(GeomAdaptor_Curve(link), point, kSameMm, foot, parameter,
                                       /*AdjustToEnds=*/false);
}

}  // namespace

gp_Pnt NamedSide::Point() const {
  constexpr double kShare = 0.382;
  return link->Value(std::lerp(link->FirstParameter(), link->LastParameter(), kShare));
}

NamedSides Numbered(const std::vector<Chain>& chains) {
  NamedSides sides = Unnamed(chains);
  for (const bool is_line : {true, false}) {
    const auto is_of_kind = [&](const NamedSide& side) { return IsLine(side.link) == is_line; };
    const auto count = std::ranges::count_if(sides, is_of_kind);
    for (int number = 0; NamedSide & side : sides) {
      if (is_of_kind(side))
        side.name = fmt::format("{}{}of{}", is_line ? "line" : "curve", ++number, count);
    }
  }
  return sides;
}

NamedSides Inheriting(const std::vector<Chain>& chains, const NamedSides& sources,
                      double distance) {
  const BoxTree tree(Mapped(sources, [](const NamedSide& source) {
    Bnd_Box box;
    BndLib_Add3dCurve::Add(GeomAdaptor_Curve(source.link), 0, box);
    return box;
  }));
  const double reach = std::abs(distance) + kLevelMm;
  NamedSides sides = Unnamed(chains);
  for (NamedSide& side : sides) {
    std::set<std::string> names;
    for (const size_t i : tree.Near(side.Point(), reach)) {
      // Where figures share a side, it is that of the first.
      const bool is_wanted = names.empty() || distance != 0;
      if (is_wanted && DistanceFrom(sources[i].link, side.Point()) < reach)
        names.insert(sources[i].name);
    }
    side.name = names.empty() ? "side" : fmt::to_string(fmt::join(names, "+"));
  }
  return sides;
}

}  // namespace mechc::worker
