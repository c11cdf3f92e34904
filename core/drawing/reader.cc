#include "core/drawing/reader.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "core/drawing/bodies.h"
#include "core/drawing/dxf/binary.h"
#include "core/drawing/dxf/dxf.h"
#include "core/drawing/frame.h"
#include "core/drawing/svg/svg.h"
#include "core/drawing/text.h"
#include "core/rejection/names.h"

namespace mechc::drawing {
namespace {

// Refuses a file that is often taken for a drawing, and says what to do with it.
void RefuseOtherFormats(std::string_view content) {
  constexpr auto kOthers = std::to_array<std::pair<std::string_view, std::string_view>>(
      {{"AC10", "a DWG; save it as a DXF"},
       {"\x1f\x8b", "compressed with gzip; unpack it, or save it as a plain SVG"},
       {"%PDF", "a PDF; save it as a DXF or an SVG"},
       {"ISO-10303", "a STEP file, not a DXF or an SVG"}});
  for (const auto& [start, what] : kOthers) {
    if (content.starts_with(start)) Refuse(Reason::kBadFile, fmt::format("is {}", what));
  }
}

void DrawFile(std::string_view content, Sheet& sheet) {
  RequireAtMost(kMostBytes, content.size(), "bytes");
  RefuseOtherFormats(content);
  if (IsBinaryDxf(content)) return DrawDxf(TextOfBinaryDxf(content), sheet);
  std::optional<std::string> decoded;
  if (content.starts_with("\xff\xfe") || content.starts_with("\xfe\xff")) {
    decoded = Decoded(content, "UTF-16");
    if (!decoded) Refuse(Reason::kBadFile, "starts as UTF-16 text, but does not go on so");
    content = *decoded;
  }
  constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";
  const bool is_utf8 = decoded || content.starts_with(kByteOrderMark);
  if (content.starts_with(kByteOrderMark)) content.remove_prefix(kByteOrderMark.size());
  const size_t start = content.find_first_not_of(" \t\r\n");
  if (start == std::string_view::npos) {
    Refuse(Reason::kMissing, "is empty, but must hold the bytes of a DXF or an SVG");
  }
  if (content[start] == '<') return DrawSvg(content.substr(start), is_utf8, sheet);
  DrawDxf(content, sheet);
}

std::string ListOf(const std::vector<Body>& bodies) {
  constexpr size_t kMostDescribed = 8;
  std::vector<std::string> phrases;
  for (size_t i = 0; i < std::min(bodies.size(), kMostDescribed); ++i) {
    const Box& bounds = bodies[i].bounds;
    phrases.push_back(fmt::format("body {} is {:.6g} mm2, {:.6g} by {:.6g} mm around {}{}", i + 1,
                                  bodies[i].area, bounds.Size().x, bounds.Size().y,
                                  Printable(bounds.Centre()),
                                  OnLayer(bodies[i].solids.front()->layer)));
  }
  if (bodies.size() > kMostDescribed) phrases.emplace_back("the rest are no larger");
  return fmt::to_string(fmt::join(phrases, "; "));
}

std::vector<std::string> NumbersOf(const std::vector<Body>& bodies) {
  std::vector<std::string> numbers;
  for (size_t i = 1; i <= std::min(bodies.size(), Rejection::kCapacity); ++i) {
    numbers.push_back(std::to_string(i));
  }
  return numbers;
}

// Layers settle the doubt if they can part the frame from what it holds. Otherwise a body does.
[[noreturn]] void RefuseFrame(const Body& frame, std::string_view sign,
                              const std::vector<Body>& choices) {
  const bool is_by_layer = HasHoleOnOtherLayer(frame);
  const std::string advice =
      is_by_layer ? fmt::format("name the section's layers {}, or take a body", kLayerOption)
                  : "take a body";
  std::set<std::string> layers;
  for (const Body& body : choices) {
    const std::string_view layer = body.solids.front()->layer;
    if (!layer.empty() && layers.size() < Rejection::kCapacity) layers.emplace(Excerpt(layer));
  }
  const std::string parameter = is_by_layer ? "drawing.layers" : "drawing.body";
  throw Refusal(
      {.scope = Scope::kSection,
       .parameter = parameter,
       .reason = Reason::kAmbiguous,
       .message = fmt::format("{} is missing, and the outline of {:.6g} by {:.6g} mm{} may be a "
                              "sheet's frame, since {}; {} {}: {}",
                              parameter, frame.bounds.Size().x, frame.bounds.Size().y,
                              OnLayer(frame.solids.front()->layer), sign, advice, kBodyOption,
                              ListOf(choices)),
       .allowed = is_by_layer ? std::vector(layers.begin(), layers.end()) : NumbersOf(choices),
       .place = frame.bounds.min});
}

// Returns the bodies to choose from. What may be a frame adds those that are its holes as drawn.
std::vector<Body> ChoicesAmong(const Bodies& bodies, const Request& request, const Notes& notes) {
  std::vector<Body> choices = bodies.as_drawn;
  for (const Body& body : bodies.as_drawn) {
    const std::string_view sign = SignOfFrame(body, bodies, notes);
    if (sign.empty() || (!request.layers.empty() && HasHoleOnOtherLayer(body))) continue;
    choices.insert(choices.end(), bodies.in_holes.begin(), bodies.in_holes.end());
    SortByArea(choices);
    if (!request.body) RefuseFrame(body, sign, choices);
    break;
  }
  return choices;
}

// Returns the number of the body to take, counted from 1.
size_t ChooseBody(const std::vector<Body>& bodies, std::optional<double> asked) {
  const auto count = static_cast<double>(bodies.size());
  if (asked && *asked > count) {
    throw Refusal(PastLimit({Scope::kSection, "drawing.body", "", *asked}, Reason::kOutOfRange,
                            {Bound::kMax, count}, "(" + ListOf(bodies) + ")"));
  }
  if (asked || bodies.size() == 1) return static_cast<size_t>(asked.value_or(1));
  Violation fault{.scope = Scope::kSection,
                  .parameter = "drawing.body",
                  .reason = Reason::kSeveralBodies,
                  .message = fmt::format("drawing.body is missing, and the drawing has {} bodies; "
                                         "take one {}, or choose the layers to read {}: {}",
                                         bodies.size(), kBodyOption, kLayerOption, ListOf(bodies)),
                  .place = bodies[1].bounds.Centre()};
  fault.allowed = NumbersOf(bodies);
  throw Refusal(std::move(fault));
}

custom::Drawing ShapeOf(const Body& body) {
  custom::Drawing shape{.solid_count = body.solids.size()};
  size_t point_count = 0;
  for (const auto* outlines : {&body.solids, &body.holes}) {
    for (const Outline* outline : *outlines) {
      point_count += outline->loop.size();
      shape.polygons.push_back(Mapped(outline->loop, [](const Edge& edge) {
        return custom::DrawnPoint{.at = edge.from, .bulge = edge.Bulge()};
      }));
    }
  }
  RequireAtMost(custom::kMostPoints, point_count, "lines and arcs in one body");
  for (const Point corner : {body.bounds.min, body.bounds.max}) {
    if (std::max(std::abs(corner.x), std::abs(corner.y)) <= custom::kFurthestMm) continue;
    Refuse(Reason::kOutOfRange,
           fmt::format("reaches {}, but a section must lie within {} mm of the origin; move it "
                       "there, or check its unit",
                       Printable(corner), custom::kFurthestMm),
           corner);
  }
  return shape;
}

// Records whether each stroke became part of a body, and if not, why.
void RecordStrokes(const std::vector<Stroke>& strokes, const Outlines& outlines,
                   const Bodies& bodies, Sheet& sheet) {
  std::vector<std::string_view> causes(strokes.size(), kDoubled);
  for (const Outline* outline : bodies.covered) {
    for (const size_t stroke : outline->strokes) causes[stroke] = kCovered;
  }
  std::vector<bool> is_used(strokes.size());
  for (const Body& body : bodies.as_drawn) {
    for (const auto* group : {&body.solids, &body.holes}) {
      for (const Outline* outline : *group) {
        for (const size_t stroke : outline->strokes) is_used[stroke] = true;
      }
    }
  }
  for (size_t i = 0; i < strokes.size(); ++i) {
    const bool is_stray = outlines.stray_strokes.contains(i) ||
                          (!is_used[i] && Perimeter(strokes[i].edges) < 2 * kGapMm);
    if (is_used[i]) sheet.Record(*strokes[i].label, "");
    if (is_stray || !is_used[i]) sheet.Record(*strokes[i].label, is_stray ? kStray : causes[i]);
  }
}

std::pair<custom::Drawing, Account> Read(const Request& request, const Checkpoint& checkpoint) {
  Sheet sheet(request, checkpoint);
  DrawFile(request.content, sheet);
  const std::vector<Stroke> strokes = sheet.TakeStrokes();
  Effort effort(checkpoint);
  const Outlines outlines = OutlinesOf(strokes, effort);
  const Bodies found = BodiesOf(outlines.closed, effort);
  RecordStrokes(strokes, outlines, found, sheet);
  const std::vector<Body> bodies = ChoicesAmong(found, request, sheet.notes);

  Account account = sheet.Summary();
  if (bodies.empty()) {
    const std::string left_out = LeftOut(account);
    Refuse(Reason::kEmptySection,
           "has no closed outline" + (left_out.empty() ? "" : "; left out were " + left_out));
  }
  account.body = ChooseBody(bodies, request.body);
  account.body_count = bodies.size();
  const Body& body = bodies[account.body - 1];
  account.hole_count = body.holes.size();
  account.widest_gap_mm = outlines.widest_gap_mm;
  return {ShapeOf(body), std::move(account)};
}

void CheckRequest(const Request& request, const SectionRequest& rest, Rejection& rejection) {
  const auto conflicts = [&](std::string_view what) {
    rejection.Add({Scope::kSection, "drawing", Reason::kConflict,
                   fmt::format("drawing is set but {}; leave one out", what)});
  };
  if (rest.custom) conflicts("so is custom");
  if (!rest.profile.empty() && !SameName(rest.profile, CustomProfile().name)) {
    conflicts("profile is " + Quoted(rest.profile));
  }
  if (request.body) {
    CheckRange({Scope::kSection, "drawing.body", "", *request.body},
               {.min = 1, .max = kMostOutlines, .whole = true}, rejection);
  }
  if (request.tolerance_mm) {
    CheckRange({Scope::kSection, "drawing.tolerance_mm", "mm", *request.tolerance_mm},
               {.min = kLeastToleranceMm, .max = kMostToleranceMm}, rejection);
  }
}

// The caller sent no solids or voids, so a fault in them is one of the drawing, with its place.
Violation AsFaultOfDrawing(Violation fault) {
  if (fault.scope != Scope::kCustom) return fault;
  fault.scope = Scope::kSection;
  fault.parameter = "drawing";
  fault.message = "drawing was read as solids and voids, of which " + fault.message;
  return fault;
}

}  // namespace

std::optional<DrawnSection> BuildDrawnSection(const Request& request, SectionRequest rest,
                                              Rejection& rejection, const Checkpoint& checkpoint) {
  CheckRequest(request, rest, rejection);
  if (!rejection.empty()) return std::nullopt;
  Account account;
  try {
    std::tie(rest.custom, account) = Read(request, checkpoint);
  } catch (const Refusal& refusal) {
    rejection.Add(refusal.violation);
    return std::nullopt;
  }

  const Parameter& min_wall = CustomProfile().parameters[kMinWall];
  const bool gives_min_wall = FindByName(rest.params, min_wall.name) != nullptr;
  if (!gives_min_wall) rest.params.push_back({min_wall.name, min_wall.min});
  Rejection faults;
  std::optional<Section> section = BuildSection(rest, faults, checkpoint);
  for (const Violation& fault : faults.violations()) rejection.Add(AsFaultOfDrawing(fault));
  rejection.CountOmitted(faults.omitted_count());
  if (!section) return std::nullopt;
  section->resolved.is_given[kMinWall] = gives_min_wall;
  return DrawnSection{*std::move(section), std::move(rest.custom).value(), std::move(account)};
}

}  // namespace mechc::drawing
