#include "core/export/step/writer.h"

#include <cmath>
#include <stdexcept>

#include "core/export/step/products.h"

namespace mechc::step {
namespace {

constexpr Token kUnspecified{".UNSPECIFIED."};
constexpr bool kCrossesItself = false;

// Returns the entities of a run that was added with nothing between them.
auto Consecutive(Ref last, size_t count) {
  return std::views::iota(last.number + 1 - static_cast<uint32_t>(count), last.number + 1) |
         std::views::transform([](uint32_t number) { return Ref{number}; });
}

}  // namespace

Writer::Heading* Writer::SharedHeading(const Xyz& direction) {
  for (size_t i = 0; i < 3; ++i) {
    if (direction[(i + 1) % 3] == 0 && direction[(i + 2) % 3] == 0)
      return &axes_[direction[i] > 0 ? i : i + 3];
  }
  return nullptr;
}

Ref Writer::Direction(const Xyz& direction) {
  Heading* shared = SharedHeading(direction);
  if (shared == nullptr) return file_.Add("DIRECTION", kNoText, direction);
  if (!shared->direction) shared->direction = file_.Add("DIRECTION", kNoText, direction);
  return shared->direction;
}

Ref Writer::Vector(const Xyz& direction) {
  Heading* shared = SharedHeading(direction);
  if (shared != nullptr && shared->vector) return shared->vector;
  const Ref vector = file_.Add("VECTOR", kNoText, Direction(direction), 1.0);
  if (shared != nullptr) shared->vector = vector;
  return vector;
}

Ref Writer::Point(const Xyz& place) { return file_.Add("CARTESIAN_POINT", kNoText, place); }
Ref Writer::UvPoint(const Uv& place) { return file_.Add("CARTESIAN_POINT", kNoText, place); }

Ref Writer::Placement(Ref origin, const Xyz& z, const Xyz& x) {
  const Ref axis = Direction(z);
  return file_.Add("AXIS2_PLACEMENT_3D", kNoText, origin, axis, Direction(x));
}

Ref Writer::Line(Ref origin, const Xyz& direction) {
  return file_.Add("LINE", kNoText, origin, Vector(direction));
}

Ref Writer::UvLine(const Uv& origin, const Uv& velocity) {
  const double speed = std::hypot(velocity[0], velocity[1]);
  const Ref direction =
      file_.Add("DIRECTION", kNoText, Uv{velocity[0] / speed, velocity[1] / speed});
  const Ref vector = file_.Add("VECTOR", kNoText, direction, speed);
  return file_.Add("LINE", kNoText, UvPoint(origin), vector);
}

Ref Writer::Circle(Ref placement, double radius) {
  return file_.Add("CIRCLE", kNoText, placement, radius);
}

Ref Writer::Ellipse(Ref placement, double x_radius, double y_radius) {
  return file_.Add("ELLIPSE", kNoText, placement, x_radius, y_radius);
}

Ref Writer::Hyperbola(Ref placement, double real_radius, double imaginary_radius) {
  return file_.Add("HYPERBOLA", kNoText, placement, real_radius, imaginary_radius);
}

Ref Writer::Parabola(Ref placement, double focal_length) {
  return file_.Add("PARABOLA", kNoText, placement, focal_length);
}

Ref Writer::SplineCurve(std::span<const Ref> poles, std::span<const double> weights,
                        const Knots& knots) {
  if (weights.empty()) {
    return file_.Add("B_SPLINE_CURVE_WITH_KNOTS", kNoText, knots.degree, poles, kUnspecified,
                     knots.is_closed, kCrossesItself, knots.multiplicities, knots.values,
                     kUnspecified);
  }
  return file_.AddComplex(
      Record("BOUNDED_CURVE"),
      Record("B_SPLINE_CURVE", knots.degree, poles, kUnspecified, knots.is_closed, kCrossesItself),
      Record("B_SPLINE_CURVE_WITH_KNOTS", knots.multiplicities, knots.values, kUnspecified),
      Record("CURVE"), Record("GEOMETRIC_REPRESENTATION_ITEM"),
      Record("RATIONAL_B_SPLINE_CURVE", weights), Record("REPRESENTATION_ITEM", kNoText));
}

Ref Writer::Pcurve(Ref surface, Ref uv_curve) {
  if (!uv_context_) {
    uv_context_ = file_.AddComplex(Record("GEOMETRIC_REPRESENTATION_CONTEXT", 2),
                                   Record("PARAMETRIC_REPRESENTATION_CONTEXT"),
                                   Record("REPRESENTATION_CONTEXT", Text{"2D SPACE"}, kNoText));
  }
  return file_.Add(
      "PCURVE", kNoText, surface,
      file_.Add("DEFINITIONAL_REPRESENTATION", kNoText, std::array{uv_curve}, uv_context_));
}

Ref Writer::WithPcurves(Ref curve, std::span<const Ref> pcurves, bool is_seam) {
  return file_.Add(is_seam ? "SEAM_CURVE" : "SURFACE_CURVE", kNoText, curve, pcurves,
                   Token{".CURVE_3D."});
}

Ref Writer::Plane(Ref placement) { return file_.Add("PLANE", kNoText, placement); }

Ref Writer::Cylinder(Ref placement, double radius) {
  return file_.Add("CYLINDRICAL_SURFACE", kNoText, placement, radius);
}

Ref Writer::Cone(Ref placement, double radius, double half_angle) {
  return file_.Add("CONICAL_SURFACE", kNoText, placement, radius, half_angle);
}

Ref Writer::Sphere(Ref placement, double radius) {
  return file_.Add("SPHERICAL_SURFACE", kNoText, placement, radius);
}

Ref Writer::Torus(Ref placement, double major_radius, double minor_radius) {
  return file_.Add("TOROIDAL_SURFACE", kNoText, placement, major_radius, minor_radius);
}

Ref Writer::Extrusion(Ref curve, const Xyz& direction) {
  return file_.Add("SURFACE_OF_LINEAR_EXTRUSION", kNoText, curve, Vector(direction));
}

Ref Writer::Revolution(Ref curve, const Xyz& origin, const Xyz& axis) {
  const Ref point = Point(origin);
  return file_.Add("SURFACE_OF_REVOLUTION", kNoText, curve,
                   file_.Add("AXIS1_PLACEMENT", kNoText, point, Direction(axis)));
}

Ref Writer::Offset(Ref surface, double distance) {
  return file_.Add("OFFSET_SURFACE", kNoText, surface, distance, kCrossesItself);
}

Ref Writer::SplineSurface(std::span<const std::vector<Ref>> poles,
                          std::span<const std::vector<double>> weights, const Knots& u,
                          const Knots& v) {
  if (weights.empty()) {
    return file_.Add("B_SPLINE_SURFACE_WITH_KNOTS", kNoText, u.degree, v.degree, poles,
                     kUnspecified, u.is_closed, v.is_closed, kCrossesItself, u.multiplicities,
                     v.multiplicities, u.values, v.values, kUnspecified);
  }
  return file_.AddComplex(Record("BOUNDED_SURFACE"),
                          Record("B_SPLINE_SURFACE", u.degree, v.degree, poles, kUnspecified,
                                 u.is_closed, v.is_closed, kCrossesItself),
                          Record("B_SPLINE_SURFACE_WITH_KNOTS", u.multiplicities, v.multiplicities,
                                 u.values, v.values, kUnspecified),
                          Record("GEOMETRIC_REPRESENTATION_ITEM"),
                          Record("RATIONAL_B_SPLINE_SURFACE", weights),
                          Record("REPRESENTATION_ITEM", kNoText), Record("SURFACE"));
}

Ref Writer::Vertex(Ref point) { return file_.Add("VERTEX_POINT", kNoText, point); }

Ref Writer::Edge(Ref from, Ref to, Ref curve, bool follows_curve) {
  return file_.Add("EDGE_CURVE", kNoText, from, to, curve, follows_curve);
}

Ref Writer::Bound(std::span<const EdgeUse> loop, bool is_forward) {
  Ref last;
  for (const EdgeUse& use : loop)
    last = file_.Add("ORIENTED_EDGE", kNoText, kDerived, kDerived, use.edge, use.is_forward);
  return file_.Add("FACE_BOUND", kNoText,
                   file_.Add("EDGE_LOOP", kNoText, Consecutive(last, loop.size())), is_forward);
}

Ref Writer::VertexBound(Ref vertex, bool is_forward) {
  return file_.Add("FACE_BOUND", kNoText, file_.Add("VERTEX_LOOP", kNoText, vertex), is_forward);
}

Ref Writer::Face(Ref surface, std::span<const Ref> bounds, bool is_normal_outward) {
  return file_.Add("ADVANCED_FACE", kNoText, bounds, surface, is_normal_outward);
}

Ref Writer::Shell(std::span<const Ref> faces) { return file_.Add("CLOSED_SHELL", kNoText, faces); }

Ref Writer::Solid(std::string_view name, Ref shell, std::span<const Ref> voids) {
  if (voids.empty()) return file_.Add("MANIFOLD_SOLID_BREP", Text{name}, shell);
  Ref last;
  for (const Ref hollow : voids)
    last = file_.Add("ORIENTED_CLOSED_SHELL", kNoText, kDerived, hollow, false);
  return file_.Add("BREP_WITH_VOIDS", Text{name}, shell, Consecutive(last, voids.size()));
}

// An entity refers only to earlier ones, so all that the solid needs comes before it.
Writer::CopiedSolid Writer::CopySolid(std::string_view file) {
  const auto after = [file](std::string_view text, size_t from) {
    const size_t found = file.find(text, from);
    if (found == std::string_view::npos) throw std::logic_error("this file has no plain solid");
    return found + text.size();
  };
  const size_t start = after("\nDATA;\n", 0);
  const size_t end = after(";\n", after("=MANIFOLD_SOLID_BREP(", start));
  CopiedSolid copied{file_.AddRenumbered(file.substr(start, end - start)), 0};
  const std::string_view uncertainty = file.substr(after("(LENGTH_MEASURE(", end));
  std::from_chars(uncertainty.begin(), uncertainty.end(), copied.uncertainty_mm);
  return copied;
}

std::string Writer::Finish(const Product& root, double uncertainty_mm) && {
  const Ref origin = Point({0, 0, 0});
  AddProducts(
      root, uncertainty_mm, [&] { return Placement(origin, kZ, kX); }, file_);
  return std::move(file_).Finish();
}

}  // namespace mechc::step
