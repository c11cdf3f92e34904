#include "core/script/build123d/figures.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/rejection/names.h"
#include "core/section/catalogue.h"

namespace mechc::python {
namespace {

using namespace part;

// Adds the arguments of each shape of segment to a call, under their names in an Intent.
struct SegmentArguments {
  std::string Of(const Uv& point) const { return text.Tuple(point[0], point[1]); }

  void operator()(const Segment::LineTo& line) const { call.With("to", Of(line.to)); }
  void operator()(const Segment::LineOnward& line) const {
    constexpr std::array kNames{"length", "to_u", "to_v"};
    call.With(kNames.at(line.extent), text.Of(line.value));
  }
  void operator()(const Segment::LineToCircle& line) const {
    call.With("tangent_to", text.Tuple(line.centre[0], line.centre[1], line.radius))
        .With("clockwise", Bool(line.is_clockwise), "False");
  }
  void operator()(const Segment::ArcVia& arc) const {
    call.With("to", Of(arc.to)).With("via", Of(arc.via));
  }
  void operator()(const Segment::ArcOfRadius& arc) const {
    call.With("to", Of(arc.to))
        .With("radius", text.Of(arc.radius))
        .With("clockwise", Bool(arc.is_clockwise), "False");
  }
  void operator()(const Segment::ArcOnwardTo& arc) const {
    call.With("to", Of(arc.to)).With("tangent", "True");
  }
  void operator()(const Segment::ArcOnwardBy& arc) const {
    call.With("radius", text.Of(arc.radius)).With("turn_deg", text.Of(arc.turn_deg));
  }
  void operator()(const Segment::SplineVia& spline) const {
    call.With("through", List(Mapped(spline.points, [this](const Uv& each) { return Of(each); })))
        .With("tangent", Bool(spline.goes_onward), "False");
  }

  ScriptText& text;
  Call& call;
};

// Returns one line that has a tuple for each curve: the u and v of its poles, all but the last.
std::string LetterContour(const Contour& contour) {
  const auto pole = [](Point point) { return fmt::format("{:.10g}, {:.10g}", point.x, point.y); };
  const Arguments curves = Mapped(contour, [&](const Curve& curve) {
    const auto* spline = std::get_if<Spline>(&curve);
    Polygon poles = spline != nullptr ? spline->poles : Polygon{StartOf(curve), EndOf(curve)};
    poles.pop_back();
    return fmt::format("({})", fmt::join(Mapped(poles, pole), ", "));
  });
  return fmt::format("[{}]", fmt::join(curves, ", "));
}

}  // namespace

std::string FigureWriter::Placed(const Sketch& sketch, const std::string& plane) {
  const Flat flat = Grown(sketch);
  return InPlace(text_.Helper(flat.is_faces ? "place_region" : "place_sketch", {flat.text, plane}),
                 sketch);
}

std::string FigureWriter::PlacedPath(const Sketch& sketch, const std::string& plane) {
  return InPlace(text_.Helper("place_path", {Curves(std::get<PathFigure>(sketch.figure)), plane}),
                 sketch);
}

FigureWriter::Flat FigureWriter::Grown(const Sketch& sketch) {
  Flat flat = std::visit([this](const auto& figure) { return Figure(figure); }, sketch.figure);
  if (IsZero(sketch.grow)) return flat;
  return {text_.Helper("grow_region", {AsFaces(flat), text_.Of(sketch.grow)}).Text(), true};
}

std::string FigureWriter::AsFaces(const Flat& flat) {
  return flat.is_faces ? flat.text : text_.Helper("region_in", {flat.text}).Text();
}

std::string FigureWriter::InPlace(Call call, const Sketch& sketch) {
  // A circle is never turned, since that would move its seam, from which a loft pairs its sides.
  const bool is_circle = std::holds_alternative<Circle>(sketch.figure);
  return call.With("u", text_.Of(sketch.u), "0")
      .With("v", text_.Of(sketch.v), "0")
      .With("angle_deg", is_circle ? "0" : text_.Of(sketch.angle_deg), "0")
      .Text();
}

// Writes a sketch that a combination takes, once, and returns its variable.
std::string FigureWriter::Member(size_t place) {
  std::string& name = members_[place];
  if (!name.empty()) return name;
  const Sketch& sketch = text_.history().sketches[place];
  std::string faces = AsFaces(Grown(sketch));
  if (!IsZero(sketch.u) || !IsZero(sketch.v) || !IsZero(sketch.angle_deg)) {
    faces = InPlace(text_.Helper("move_region", {faces}), sketch);
  }
  name = text_.Keep(sketch.id + "_region", faces);
  return name;
}

std::string FigureWriter::Segment(const part::Segment& segment) {
  Call call = text_.Helper("Segment");
  if (segment.heading_deg) call.With("angle_deg", text_.Of(*segment.heading_deg));
  std::visit(SegmentArguments{text_, call}, segment.shape);
  if (const auto& corner = segment.corner) {
    call.With(corner->is_bevel ? "bevel" : "round", text_.Of(corner->size));
  }
  return call.Text();
}

std::string FigureWriter::Curves(const PathFigure& path) {
  Arguments arguments{text_.Tuple(path.start[0], path.start[1])};
  for (const part::Segment& segment : path.segments) arguments.push_back(Segment(segment));
  return text_.Helper("trace_path", std::move(arguments))
      .With("closed", Bool(!path.is_open), "True")
      .Text();
}

FigureWriter::Flat FigureWriter::Figure(const StrapSection& figure) {
  const Profile& profile = *FindByName(Catalogue(), figure.profile);
  const std::string layout = text_.Layout(profile.name);
  Call call = text_.Helper("section_outline", {layout});
  for (const auto& [name, number] : figure.params) call.With(name, text_.Of(number));
  for (const Parameter& own : std::span(profile.parameters).subspan(kFirstOwnParameter)) {
    const auto is_own = [&](const auto& given) { return given.first == own.name; };
    if (own.default_value && std::ranges::none_of(figure.params, is_own)) {
      call.With(own.name, fmt::to_string(*own.default_value));
    }
  }
  return {call.With("outer_only", Bool(figure.is_outer_only), "False")
              .With("grow", text_.Of(figure.grow), "0")
              .Text()};
}

FigureWriter::Flat FigureWriter::Figure(const PathFigure& figure) {
  const std::string curves = Curves(figure);
  if (!figure.width) return {text_.Helper("outline_of", {curves}).Text()};
  return {text_.Helper("thicken_path", {curves}).With("width", text_.Of(*figure.width)).Text(),
          true};
}

FigureWriter::Flat FigureWriter::Figure(const Ellipse& figure) {
  return {text_.Helper("ellipse")
              .With("width", text_.Of(figure.width))
              .With("height", text_.Of(figure.height))
              .Text()};
}

FigureWriter::Flat FigureWriter::Figure(const Hull& figure) {
  const auto circle = [this](const Vector& each) { return text_.Of(each); };
  return {text_.Helper("hull", Mapped(figure.circles, circle)).Text()};
}

FigureWriter::Flat FigureWriter::Figure(const Combination& figure) {
  const auto list = [this](const std::vector<size_t>& places) {
    return List(Mapped(places, [this](size_t place) { return Member(place); }));
  };
  Call call = text_.Helper("combine_regions");
  call.With("add", list(figure.add));
  call.With("remove", list(figure.cut), "[]");
  call.With("within", list(figure.intersect), "[]");
  return {call.Text(), true};
}

FigureWriter::Flat FigureWriter::Figure(const Lettering& figure) {
  const Arguments letters = Mapped(figure.letters, [](const std::vector<Contour>& letter) {
    return List(Mapped(letter, LetterContour));
  });
  const std::string name = text_.NewName("letters", "");
  text_.Assign(name, List(letters), Literal(figure.text));
  return {text_.Helper("lettering", {name})
              .With("height", text_.Of(figure.height))
              .With("mirrored", face_.empty() ? "" : face_ + ".is_seen_from_behind")
              .Text(),
          true};
}

FigureWriter::Flat FigureWriter::Figure(const Gear& figure) {
  return {text_.Helper("gear")
              .With("module", text_.Of(figure.module))
              .With("teeth", text_.Of(figure.teeth))
              .With("pressure_angle_deg", text_.Of(figure.pressure_angle_deg), "20")
              .With("backlash", text_.Of(figure.backlash), "0")
              .Text()};
}

FigureWriter::Flat FigureWriter::Figure(const DrawnBody& figure) {
  const auto pair = [](Point point) { return fmt::format("{:.9f}, {:.9f}", point.x, point.y); };
  const auto side = [&](const Edge& edge) {
    return fmt::format("({}{})", pair(edge.from),
                       edge.IsArc() ? ", " + pair(edge.PointAt(0.5)) : "");
  };
  const auto loop = [&](const Loop& edges) { return List(Mapped(edges, side)); };
  const std::string loops = text_.Keep("drawn_loops", List(Mapped(figure.loops, loop)));
  return {text_.Helper("drawn_body", {loops}).Text()};
}

FigureWriter::Flat FigureWriter::Figure(const BodyFaces& /*figure*/) {
  return {text_.Helper("region_of_faces", {face_}).Text(), true};
}

}  // namespace mechc::python
