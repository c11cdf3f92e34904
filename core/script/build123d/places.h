#pragma once

// Writes the places where patterns and mirrors put their copies. The script works them out, so that
// it follows an edited count.

#include "core/history/tasks.h"
#include "core/script/build123d/faces.h"

namespace mechc::python {

// Expressions for the places of one task.
struct Places {
  std::string all;
  // For each step that a query names as a maker, these are the places whose faces count for it.
  std::map<const part::Step*, std::string> by_maker;
};

class PlaceWriter {
 public:
  PlaceWriter(ScriptText& text, FaceWriter& faces) : text_(text), faces_(faces) {}

  Places Write(const part::Task& task);

 private:
  std::string WriteCopies(const part::Step& step, const part::Step& source);
  std::string Copies(const part::Step& step, const std::string& of);

  Call Layout(const part::Repeat::Linear& row, const part::Step& step);
  Call Layout(const part::Repeat::Circular& ring, const part::Step& step);
  Call Layout(const part::Repeat::Offsets& list, const part::Step& step);
  Call Layout(const part::Repeat::Reflection& reflection, const part::Step& step);

  ScriptText& text_;
  FaceWriter& faces_;

  // The rest are names of the script's variables.
  // For a Repeat and a step that it copies, these hold the copies that the Repeat stands for.
  std::map<std::pair<const part::Step*, const part::Step*>, std::set<std::string>> copies_;
  // For a Repeat and the places that it copies, this holds the new places.
  std::map<std::pair<const part::Step*, std::string>, std::string> patterns_;
  // For a variable of places and a Repeat that is a maker, this holds those that count for it.
  std::map<std::string, std::map<const part::Step*, std::string>> shares_;
  std::map<const part::Step*, std::string> mirror_faces_;
};

}  // namespace mechc::python
