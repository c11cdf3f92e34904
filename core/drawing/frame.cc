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
  const auto holds = [&](const Box& box) { return box.Size().x >= 0 && Holds(body.bounds, box); };
  Box holes;
  for (const Outline* hole : body.holes) holes.Include(Bounds(hole->loop));
  if (!holds(notes.dimensions) || Holds(holes, notes.dimensions)) return false;
  return !std::ranges::all_of(body.holes, IsRound) ||
         (holds(notes.text) && HasHoleOnOtherLayer(body));
}

}  // namespace

bool HasHoleOnOtherLayer(const Body& body) {
  const std::string layer = Folded(body.solids.front()->layer);
  return std::ranges::any_of(body.holes,
                             [&](const Outline* hole) { return Folded(hole->layer) != layer; });
}

std::string_view SignOfFrame(const Body& body, const Notes& notes) {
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
  return HoldsTheDimensions(body, notes) ? "all the dimensions lie inside it" : "";
}

}  // namespace mechc::drawing
