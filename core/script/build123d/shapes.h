#pragma once

// Writes the shapes of solids, and the sketches that they are made from.

#include "core/script/build123d/faces.h"

namespace mechc::python {

// Returns the solid's extrude if that has no distance, so that a body says where it ends.
const part::Extrude* OpenEnded(const part::Solid& solid);

class ShapeWriter {
 public:
  // Writes the sketches that no face places, since those need no body.
  ShapeWriter(ScriptText& text, FaceWriter& faces);

  // Assigns the step's shape, in its place, to the variable.
  void Write(const part::Step& step, const std::string& name);

 private:
  // The variable of a sketch, and that of the plane of its faces if it is on any.
  struct SketchVariables {
    std::string sketch, face;
  };

  const part::Sketch& SketchAt(size_t place) const { return text_.history().sketches[place]; }
  std::string WriteFace(const part::Sketch& sketch);
  std::string PlaneOf(const part::Sketch& sketch, const std::string& face);
  SketchVariables WriteSketch(size_t place);

  Call Shape(const part::Cuboid& box);
  Call Shape(const part::Cylinder& cylinder);
  Call Shape(const part::Sphere& sphere);
  Call Shape(const part::Cone& cone);
  Call Shape(const part::Torus& torus);
  Call Shape(const part::Thread& thread);
  Call Shape(const part::Extrude& extrude);
  Call Shape(const part::Revolve& revolve);
  Call Shape(const part::Loft& loft);
  Call Shape(const part::Sweep& sweep);
  static Call Shape(const part::Import& import);
  static Call Shape(const part::Polyhedron& polyhedron);

  Call Swept(const std::string& profile, const part::Sweep::Polyline& polyline);
  Call Swept(const std::string& profile, const part::Sweep::AlongSketch& along);
  Call Swept(const std::string& profile, const part::Sweep::Helix& helix);

  part::Boolean boolean() const { return std::get<part::Solid>(step_->operation).boolean; }

  ScriptText& text_;
  FaceWriter& faces_;
  const part::Step* step_ = nullptr;        // This step is being written.
  std::map<size_t, std::string> sketches_;  // These are the variables of the sketches on no face.
};

}  // namespace mechc::python
