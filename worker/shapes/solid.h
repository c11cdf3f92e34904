#pragma once

#include "worker/model.h"

// Builds the shape of a Solid step. ops/combine.cc then combines it with the step's body.
namespace mechc::worker {

// What a shape is built for.
struct Site {
  const part::Step& step;
  size_t body;  // The shape is to be combined with this body.
  const Model& model;
  Warnings& warnings;
  gp_Trsf copy{};  // This takes the original to the place that is wanted.

  const Body& target() const { return model.pieces[body].body; }
  const part::Sketch& sketch(size_t place) const { return model.history.sketches[place]; }
  part::Boolean boolean() const { return std::get<part::Solid>(step.operation).boolean; }
  std::string Path(std::string_view param) const;

  // Returns the transform that the shape gets after it is built at the step's position.
  gp_Trsf Turning() const;
  // Returns the transform from z = 0 to the sketch's plane, at the step's position.
  gp_Trsf PlaneOf(const part::Sketch& sketch) const;
};

// Returns the shape, placed and turned, with an id for each face.
Body BuildSolid(const Site& site);

// Returns whether the solid ends where it meets something, so that each copy must be built anew.
bool EndsOnBody(const part::Solid& solid);

// Each of these is in a file of its own, and returns its shape placed and turned.
Body Build(const part::Extrude& extrude, const Site& site);
Body Build(const part::Revolve& revolve, const Site& site);
Body Build(const part::Loft& loft, const Site& site);
Body Build(const part::Sweep& sweep, const Site& site);
Body Build(const part::Thread& thread, const Site& site);
Body Build(const part::Import& import, const Site& site);
Body Build(const part::Polyhedron& polyhedron, const Site& site);

// Turns a shape that was built at the step's position.
Body Turned(const TopoDS_Shape& shape, const Site& site);

}  // namespace mechc::worker
