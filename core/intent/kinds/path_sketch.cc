// The kind of sketch that is drawn as a pen would draw it, from lines, arcs and splines.

#include <algorithm>

#include <fmt/format.h>

#include "core/intent/kinds/kinds.h"
#include "core/sketch/outlines.h"
#include "core/sketch/path.h"

namespace mechc::part {
namespace {

using SegmentShape = decltype(Segment::shape);

// Rejects the params that have no use in a segment of this form. The first of them names the form.
void AllowOnly(std::initializer_list<std::string_view> names, Params& params) {
  for (const Param& param : SegmentObject().params) {
    if (param.name == "round" || param.name == "bevel" || std::ranges::count(names, param.name) > 0)
      continue;
    params.Exclude({param.name}, fmt::format("with {}", *names.begin()));
  }
}

SegmentShape ReadSegmentTo(Params& params) {
  const Uv to = params.UvAt(params.Raw("to"), params.Path("to"));
  if (params.Has("via")) {
    AllowOnly({"via", "to"}, params);
    return Segment::ArcVia{params.UvAt(params.Raw("via"), params.Path("via")), to};
  }
  if (params.Flag("tangent")) {
    AllowOnly({"tangent", "to", "angle_deg"}, params);
    return Segment::ArcOnwardTo{to};
  }
  if (params.Has("radius")) {
    AllowOnly({"radius", "to", "clockwise", "tangent"}, params);
    return Segment::ArcOfRadius{to, params.Figure("radius"), params.Flag("clockwise")};
  }
  AllowOnly({"to", "tangent"}, params);
  return Segment::LineTo{to};
}

SegmentShape ReadTurningArc(Params& params) {
  AllowOnly({"turn_deg", "radius", "angle_deg", "tangent", "clockwise"}, params);
  if (!params.Has("radius")) params.Reject("radius", Reason::kMissing, "is missing, for turn_deg");
  const Number turn = params.Figure("turn_deg");
  const bool is_clockwise = params.Flag("clockwise");
  if (params.Has("clockwise"))
    params.AtLeast("turn_deg", turn, 0, "when clockwise says which way it turns");
  return Segment::ArcOnwardBy{params.Figure("radius"), turn.Times(is_clockwise ? -1 : 1)};
}

SegmentShape ReadSpline(Params& params, Draft& draft) {
  AllowOnly({"through", "tangent", "angle_deg"}, params);
  Segment::SplineVia spline{{}, params.Flag("tangent") || params.Has("angle_deg")};
  const std::string path = params.Path("through");
  const List& points =
      params.Items("through", "a list of [u, v]", "points", Between(1, kMostPathPoints));
  if (!draft.sketches.CountPoints(points.size(), path)) return spline;
  for (const Value& point : points)
    spline.points.push_back(params.UvAt(point, Item(path, spline.points.size())));
  return spline;
}

SegmentShape ReadSegmentShape(Params& params, Draft& draft) {
  if (params.Has("to")) return ReadSegmentTo(params);
  if (params.Has("through")) return ReadSpline(params, draft);
  if (params.Has("tangent_to")) {
    AllowOnly({"tangent_to", "clockwise"}, params);
    const auto [u, v, radius] =
        params.CircleAt(params.Raw("tangent_to"), params.Path("tangent_to"));
    return Segment::LineToCircle{{u, v}, radius, params.Flag("clockwise")};
  }
  // These forms carry on from the last segment, whatever `tangent` says.
  if (params.Has("tangent") && !params.Flag("tangent") && !params.Has("angle_deg"))
    params.Reject("angle_deg", Reason::kMissing, "is missing, for a segment that is not tangent");
  if (params.Has("turn_deg")) return ReadTurningArc(params);
  using Line = Segment::LineOnward;
  const auto [name, extent] = params.Has("to_u")   ? std::pair{"to_u", Line::kToU}
                              : params.Has("to_v") ? std::pair{"to_v", Line::kToV}
                                                   : std::pair{"length", Line::kLength};
  AllowOnly({name, "angle_deg", "tangent"}, params);
  return Line{extent, params.Figure(name)};
}

Segment ReadSegment(Params& params, Draft& draft) {
  if (!params.IsSound()) return {};
  Segment segment{ReadSegmentShape(params, draft), params.FigureIfGiven("angle_deg")};
  if (params.Has("round")) params.Exclude({"bevel"}, "with round");
  const bool is_bevel = params.Has("bevel");
  const std::optional<Number> size = params.FigureIfGiven(is_bevel ? "bevel" : "round");
  if (size) segment.corner = {is_bevel, *size};
  return segment;
}

void RejectSegment(const BadSegment& bad, Params& params) {
  const std::string path =
      fmt::format("{}.{}", Item(params.Path("segments"), bad.segment), bad.param);
  params.rejection.Add(bad.value && bad.limit ? PastLimit({Scope::kIntent, path, "mm", *bad.value},
                                                          bad.reason, *bad.limit, bad.what)
                                              : Fault(path, bad.reason, bad.what));
}

void CheckTraced(const Contour& contour, bool is_open, Params& params) {
  const Loop chords = WithChords(contour);
  const size_t least = is_open ? 1 : std::ranges::any_of(chords, &Edge::IsArc) ? 2 : 3;
  if (chords.size() < least) {
    params.Reject(
        "segments", Reason::kBadValue,
        is_open ? "goes nowhere" : "encloses no area; for a stroke, give the path a width");
  } else if (const std::optional<Point> start = Crossing(chords)) {
    params.Reject(
        "segments", Reason::kCrossesItself,
        fmt::format("crosses or touches itself, on the stretch from [{:g}, {:g}]{}", start->x,
                    start->y, is_open ? "" : "; a line from its end back to its start closes it"));
  }
}

void ReadPath(Params& params, Draft& draft, Sketch& sketch) {
  const bool is_spine = draft.sketches.is_reading_spine();
  if (is_spine) params.Exclude({"width", "grow"}, "in the path of a sweep");
  PathFigure figure{.start = params.UvAt(params.Raw("start"), params.Path("start")),
                    .segments = {},
                    .is_open = is_spine || params.Has("width"),
                    .width = params.FigureIfGiven("width")};
  const List& segments =
      params.Items("segments", "a list of segments", "segments", Between(1, kMostPathPoints));
  for (size_t i = 0; i < segments.size(); ++i) {
    std::optional<Params> segment =
        params.ObjectAt(segments[i], Item(params.Path("segments"), i), SegmentObject(),
                        R"(an object such as {"to": [u, v]})");
    if (segment) figure.segments.push_back(ReadSegment(*segment, draft));
  }
  if (!params.IsSound() || !draft.sketches.CountPoints(0, params.Path("segments"))) return;
  try {
    sketch.contours = {Traced(figure)};
  } catch (const BadSegment& bad) {
    return RejectSegment(bad, params);
  }
  CheckTraced(sketch.contours.front(), figure.is_open, params);
  sketch.figure = std::move(figure);
}

}  // namespace

const Kind& SegmentObject() {
  static const Kind kind{
      "a segment",
      "This is a line, an arc or a spline, from where the last segment ends.",
      {Param{"to",
             "It ends at this point. It is a line, unless via, radius or tangent makes it an arc.",
             Param::kUv}
           .Or(),
       Size("length", "It is a line that is this many mm long.").Or(),
       Coordinate("to_u", "It is a line that ends where u has this value.").Or(),
       Coordinate("to_v", "It is a line that ends where v has this value.").Or(),
       Param{"tangent_to",
             "It is a line that ends where it touches this circle, heading round it as clockwise "
             "says.",
             Param::kCircle}
           .Or(),
       Angle("turn_deg",
             "It is an arc of radius that turns this many degrees. A positive turn is to the left.",
             -360, 360)
           .Or(),
       Param{"through", "It is a spline through these points, and ends at the last.", Param::kUvs}
           .Or(),
       Angle("angle_deg",
             "With length, to_u, to_v, turn_deg, through or tangent, it sets off this many degrees "
             "from +u. Left out, it carries on from the last segment.",
             -360, 360)
           .Or(),
       Param{"via", "With to, the arc passes through this point.", Param::kUv}.Or(),
       Size("radius", "This is the arc's radius, in mm. With to, it is the shorter arc.").Or(),
       Flag("clockwise", "If true, it turns clockwise in (u, v).", false),
       Flag("tangent", "If true, an arc with to, or a spline, carries on smoothly.", false),
       Allowance("round", "The corner at its end is rounded to this radius, in mm."),
       Allowance("bevel", "The corner at its end is cut back this many mm along each side.")},
      {"to", "length", "to_u", "to_v", "tangent_to", "turn_deg", "through"}};
  return kind;
}

SketchKind PathKind() {
  return {{"path",
           "This is an outline of lines, arcs and splines, which must not cross itself. A line "
           "closes it. Points that are typed to three decimals will do, at tangents too.",
           {{"start", "It starts at this point.", Param::kUv},
            {"segments", "Each starts where the last one ends.", Param::kSegments},
            Size("width",
                 "With this, it stays open and is a stroke this many mm wide, with round "
                 "ends.")
                .Or()}},
          ReadPath};
}

}  // namespace mechc::part
