#pragma once

// Writes the figures of sketches, which lie on z = 0 until a sketch is put on its plane.

#include <map>

#include "core/script/build123d/text.h"

namespace mechc::python {

// One of these serves one sketch, with the sketches that it combines.
class FigureWriter {
 public:
  // `face` is the variable of the plane of the faces that the sketch is on, if it is on any.
  FigureWriter(ScriptText& text, std::string face) : text_(text), face_(std::move(face)) {}

  // Returns an expression for the sketch's faces, grown, turned and moved, on this plane.
  std::string Placed(const part::Sketch& sketch, const std::string& plane);
  // Returns an expression for the wire of an open path, turned and moved, on this plane.
  std::string PlacedPath(const part::Sketch& sketch, const std::string& plane);

 private:
  // An expression for a list of wires, which are an outline and its holes, or else of faces.
  struct Flat {
    std::string text;
    bool is_faces = false;
  };

  Flat Grown(const part::Sketch& sketch);
  std::string AsFaces(const Flat& flat);
  std::string InPlace(Call call, const part::Sketch& sketch);
  std::string Member(size_t place);
  std::string Segment(const part::Segment& segment);
  std::string Curves(const part::PathFigure& path);

  Flat Figure(const part::Rectangle& figure) { return {text_.Figure(figure, {}).Text()}; }
  Flat Figure(const part::Circle& figure) { return {text_.Figure(figure, {}).Text()}; }
  Flat Figure(const part::Slot& figure) { return {text_.Figure(figure, {}).Text()}; }
  Flat Figure(const part::RegularPolygon& figure) { return {text_.Figure(figure, {}).Text()}; }
  Flat Figure(const part::Corners& figure) { return {text_.Figure(figure, {}).Text()}; }
  Flat Figure(const part::StrapSection& figure);
  Flat Figure(const part::PathFigure& figure);
  Flat Figure(const part::Ellipse& figure);
  Flat Figure(const part::Hull& figure);
  Flat Figure(const part::Combination& figure);
  Flat Figure(const part::Lettering& figure);
  Flat Figure(const part::Gear& figure);
  Flat Figure(const part::DrawnBody& figure);
  Flat Figure(const part::BodyFaces& figure);

  ScriptText& text_;
  std::string face_;
  std::map<size_t, std::string> members_;  // These are the variables of the combined sketches.
};

}  // namespace mechc::python
