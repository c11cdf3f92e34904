#include "core/drawing/frame.h"

#include <algorithm>
#include <array>

#include "core/drawing/text.h"
#include "core/export/material_layers.h"
#include "core/geometry/moments.h"
#include "core/units/units.h"

namespace mechc::drawing {
namespace {

// Each margin is what is taken from the paper's two sizes, either way round.
bool IsPaperLessMargins(Point size, std::initializer_list<Point> papers,
                        std::initializer_list<Point> margins, double slack) {
  const auto [narrow, wide] = std::minmax(size.x, size.y);
  for (const Point paper : papers) {
    for (const Point margin : margins) {
      for (const Point frame : {paper - margin, paper - Point{margin.y, margin.x}}) {
        if (std::abs(frame.x - narrow) <= slack && std::abs(frame.y - wide) <= slack) return true;
      }
    }
  }
  return false;
}

// A frame in model space is enlarged by the drawing's scale. Only the ISO sizes are odd enough to
// be known then, since plates and tubes come in whole inches.
bool HasSizeOfSheet(Point size) {
  const auto is_iso = [&](double scale) {
    return IsPaperLessMargins(
        size / scale, {{210, 297}, {297, 420}, {420, 594}, {594, 841}, {841, 1189}},
        {{0, 0}, {10, 10}, {20, 20}, {40, 40}, {10, 25}, {20, 30}, {20, 35}}, 0.25);
  };
  return std::ranges::any_of(std::array{0.1, 0.2, 0.5, 1., 2., 5., 10., 20., 50., 100.}, is_iso) ||
         IsPaperLessMargins(size / units::kMmPerInch,
                            {{8.5, 11}, {11, 17}, {17, 22}, {22, 34}, {34, 44}},
                            {{0, 0}, {0.5, 0.5}, {1, 1}}, 0.02);
}

bool IsNamedLikeFrame(std::string_view layer) {
  constexpr std::array kWords{"border", "frame", "title",  "ttlb",
                              "sheet",  "paper", "rahmen", "cartouche"};
  const std::string name = Folded(layer);
  return std::ranges::any_of(kWords,
                             [&](const char* word) { return name.find(word) != name.npos; });
}

bool IsRound(const Outline* outline) {
  const Loop& loop = outline->loop;
  return std::ranges::all_of(loop, [&](const Edge& edge) {
    return edge.IsArc() && Length(edge.centre - loop.front().centre) < kGapMm;
  });
}

bool IsColoured(const Outline* outline) {
  return !outline->look.fill.empty() && outline->look.fill != kWhite;
}

// A plate's own sizes stand outside it, but a frame holds every dimension, round the section.
bool HoldsTheDimensions(const Body& body, const Notes& notes) {
  const auto holds = [&](const Box& box) { return !IsEmpty(box) && Holds(body.bounds, box); };
  Box holes;
  for (const Outline* hole : body.holes) holes.Include(Bounds(hole->loop));
  if (!holds(notes.dimensions) || Holds(holes, notes.dimensions)) return false;
  return !std::ranges::all_of(body.holes, IsRound) ||
         (holds(notes.text) && HasHoleOnOtherLayer(body));
}

// Only material is hatched.
bool HasHatchesOnlyInAHole(const Body& body, const Notes& notes) {
  return !IsEmpty(notes.hatches) && std::ranges::any_of(body.holes, [&](const Outline* hole) {
    return Holds(Bounds(hole->loop), notes.hatches);
  });
}

bool IsOnLayerOfOutline(const Outline* outline) {
  constexpr std::array<std::string_view, 6> kNames{"contour", "outer",   "outline",
                                                   "part",    "profile", "section"};
  return std::ranges::find(kNames, Folded(outline->layer)) != kNames.end();
}

// This is Andrew's monotone chain, which goes along the bottom of the hull and back along its top.
double AreaOfHull(Polygon points) {
  std::ranges::sort(points, std::less());
  const Point origin = points.front();
  double area = 0;
  for (int half = 0; half < 2; ++half) {
    Polygon chain;
    for (const Point point : points) {
      while (chain.size() > 1 && Cross(chain.back() - chain.end()[-2], point - chain.back()) <= 0) {
        chain.pop_back();
      }
      chain.push_back(point);
    }
    for (size_t i = 1; i < chain.size(); ++i) {
      area += Cross(chain[i - 1] - origin, chain[i] - origin) / 2;
    }
    std::ranges::reverse(points);
  }
  return area;
}

// An angle, a channel or an I fills little of its convex hull, where a window or a cross fills most
// of it. A curved slot has no straight side.
bool IsShapedLikeSection(const Loop& loop) {
  constexpr double kMostOfHull = 2.0 / 3;
  constexpr double kChordErrorShare = 0.001;
  return !std::ranges::all_of(loop, &Edge::IsArc) &&
         MomentsOf(loop, loop.front().from).area <
             kMostOfHull * AreaOfHull(Flatten(loop, kChordErrorShare * Perimeter(loop)));
}

// A plate that has many holes, or a round one for a bolt, is not doubted for their shapes. Nor is a
// tube, whose bore takes up most of it.
std::string_view SignInHoles(const Body& body, const std::vector<Body>& in_holes) {
  constexpr size_t kMostViews = 4;
  const Point size = body.bounds.Size();
  if (body.holes.size() > kMostViews || body.area < size.x * size.y / 2) return "";
  for (const Body& inner : in_holes) {
    const Outline* outline = inner.solids.front();
    if (std::ranges::find(body.holes, outline) == body.holes.end()) continue;
    if (IsRound(outline)) continue;  // It may be a bore with a pin in it.
    if (!inner.holes.empty()) return "an outline in it has holes of its own";
    if (std::ranges::none_of(body.holes, IsRound) && IsShapedLikeSection(outline->loop)) {
      return "an outline in it is shaped like a section, and not like a window";
    }
  }
  return "";
}

}  // namespace

bool HasHoleOnOtherLayer(const Body& body) {
  const std::string layer = Folded(body.solids.front()->layer);
  return std::ranges::any_of(body.holes,
                             [&](const Outline* hole) { return Folded(hole->layer) != layer; });
}

std::string_view SignOfFrame(const Body& body, const Bodies& bodies, const Notes& notes) {
  if (body.solids.size() != 1 || body.holes.empty()) return "";
  const Outline& outline = *body.solids.front();
  const Look& look = outline.look;
  if (look.IsBlank() && look.is_alone) return "it is white, with no line";
  if (look.covers_page && !look.fill.empty() && std::ranges::any_of(body.holes, IsColoured)) {
    return "it fills the page behind a coloured shape";
  }
  // These say that the outline bounds material, as our own files do.
  const bool is_one_filled_path = !look.fill.empty() && !look.is_alone;
  if (is_one_filled_path || Folded(outline.layer) == "outer" ||
      outline.layer.starts_with(kMaterialLayerPrefix)) {
    return "";
  }

  const Point size = body.bounds.Size();
  const double unfilled = size.x * size.y - MomentsOf(outline.loop, body.bounds.min).area;
  constexpr double kMostForTitleBlock = 0.2;
  if (unfilled < kMostForTitleBlock * size.x * size.y && IsNamedLikeFrame(outline.layer) &&
      HasHoleOnOtherLayer(body)) {
    return "its layer is named like one";
  }
  const bool is_upright_rectangle = unfilled < kGapMm * (size.x + size.y);
  if (!is_upright_rectangle) return "";
  if (HasSizeOfSheet(size)) return "it has the size of one";
  if (HoldsTheDimensions(body, notes)) return "all the dimensions lie inside it";
  if (HasHatchesOnlyInAHole(body, notes)) return "only an outline in it is hatched";
  if (!IsOnLayerOfOutline(&outline) && std::ranges::any_of(body.holes, IsOnLayerOfOutline)) {
    return "an outline in it is on a layer that is named like a section's";
  }
  return SignInHoles(body, bodies.in_holes);
}

}  // namespace mechc::drawing
