// Writes solids as STEP AP214, in mm and radians, with no CAD kernel. The caller adds geometry,
// builds edges, faces and solids on it, and names the solids as products.
//
//   Writer writer("beam");
//   const Ref plane = writer.Plane(writer.Placement(writer.Point({0, 0, 5}), kZ, kX));
//   faces.push_back(writer.Face(plane, std::array{writer.Bound(edges)}));
//   ...
//   const Ref solid = writer.Solid("beam", writer.Shell(faces));
//   std::string file = std::move(writer).Finish({"beam", {solid}}, 1e-7);
//
// Nothing here checks that the result is a sound solid.
#pragma once

#include <array>
#include <span>
#include <string>
#include <vector>

#include "core/export/step/exchange.h"

namespace mechc::step {

using Xyz = std::array<double, 3>;
using Uv = std::array<double, 2>;  // A place or a direction in a surface's parameters.

inline constexpr Xyz kX{1, 0, 0};
inline constexpr Xyz kZ{0, 0, 1};

// A file is said to be this accurate unless it is known to be less so.
inline constexpr double kLeastUncertaintyMm = 1e-7;

// One parameter of a B-spline. It is not periodic, though it may end where it starts.
struct Knots {
  int degree;
  std::vector<int> multiplicities;
  std::vector<double> values;
  bool is_closed;
};

// An edge as a loop runs along it.
struct EdgeUse {
  Ref edge;
  bool is_forward;
};

// One use of a component in an assembly.
struct Instance {
  std::string name;
  Ref placement;
};

// A product has solids of its own, or it is an assembly of components.
struct Product {
  std::string_view name;
  std::vector<Ref> solids{};
  std::vector<Product> components{};
  std::vector<Instance> instances{};  // A component with none is used once, where it lies.
};

class Writer {
 public:
  explicit Writer(std::string_view name) : file_(name) {}

  void Reserve(size_t bytes) { file_.Reserve(bytes); }

  Ref Point(const Xyz& place);
  Ref UvPoint(const Uv& place);
  // All directions are of length 1. A placement's frame is right-handed.
  Ref Placement(Ref origin, const Xyz& z, const Xyz& x);

  Ref Line(Ref origin, const Xyz& direction);
  Ref UvLine(const Uv& origin, const Uv& velocity);
  Ref Circle(Ref placement, double radius);
  Ref Ellipse(Ref placement, double x_radius, double y_radius);
  Ref Hyperbola(Ref placement, double real_radius, double imaginary_radius);
  Ref Parabola(Ref placement, double focal_length);
  // A spline that is not rational has no weights.
  Ref SplineCurve(std::span<const Ref> poles, std::span<const double> weights, const Knots& knots);
  // A pcurve is a curve in the parameters of a surface.
  Ref Pcurve(Ref surface, Ref uv_curve);
  // Gives a curve one or two pcurves. A seam has two, on the same surface.
  Ref WithPcurves(Ref curve, std::span<const Ref> pcurves, bool is_seam);

  Ref Plane(Ref placement);
  Ref Cylinder(Ref placement, double radius);
  Ref Cone(Ref placement, double radius, double half_angle);  // It widens along its z.
  Ref Sphere(Ref placement, double radius);
  Ref Torus(Ref placement, double major_radius, double minor_radius);
  Ref Extrusion(Ref curve, const Xyz& direction);
  Ref Revolution(Ref curve, const Xyz& origin, const Xyz& axis);
  Ref Offset(Ref surface, double distance);
  // Each row of poles and of weights runs along v.
  Ref SplineSurface(std::span<const std::vector<Ref>> poles,
                    std::span<const std::vector<double>> weights, const Knots& u, const Knots& v);

  Ref Vertex(Ref point);
  Ref Edge(Ref from, Ref to, Ref curve, bool follows_curve = true);
  // The face lies to the left of a bound, seen from outside. Its loop runs backward if need be.
  Ref Bound(std::span<const EdgeUse> loop, bool is_forward = true);
  // This is the bound of a face that has no edges, such as a whole sphere.
  Ref VertexBound(Ref vertex, bool is_forward);
  Ref Face(Ref surface, std::span<const Ref> bounds, bool is_normal_outward = true);
  Ref Shell(std::span<const Ref> faces);
  // The shell of a void is written as if it were a solid of its own.
  Ref Solid(std::string_view name, Ref shell, std::span<const Ref> voids = {});

  struct CopiedSolid {
    Ref solid;
    double uncertainty_mm;
  };
  // Takes in the one solid of a file that another Writer finished. No name in it may hold a '#'.
  CopiedSolid CopySolid(std::string_view file);

  // The uncertainty is the distance within which a reader may take two points to be one.
  std::string Finish(const Product& root, double uncertainty_mm) &&;

 private:
  // The entities of a direction. Those along the axes are written once, and shared.
  struct Heading {
    Ref direction;
    Ref vector;
  };

  Heading* SharedHeading(const Xyz& direction);
  Ref Direction(const Xyz& direction);
  Ref Vector(const Xyz& direction);

  Exchange file_;
  std::array<Heading, 6> axes_;
  Ref uv_context_;
};

}  // namespace mechc::step
