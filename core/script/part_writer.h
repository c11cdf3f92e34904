#pragma once

// What a part's build123d script and its NX journal write alike. The folders `solid` and `nx` of
// core/script/python have the same functions for figures, edges and booleans.

#include <optional>

#include <absl/functional/function_ref.h>

#include "core/history/history.h"
#include "core/script/python_modules.h"

namespace mechc::python {

// These are true only if no edit of a parameter could change the answer.
bool IsZero(const part::Number& number);
bool IsZero(const part::Vector& vector);

// A script has a short form for these planes, and a journal can express no other.
struct WorldPlane {
  std::string name;     // This is "xy", "xz" or "yz".
  part::Number offset;  // The plane lies at this coordinate on the third axis.
};

// Returns nothing unless the frame's u and v are the world's coordinates, as the name gives them.
std::optional<WorldPlane> AsWorldPlane(const part::Frame& frame);

// Returns whether the query is a direction and no more, which a script and a journal write as such.
bool IsPlainFacing(const part::FaceQuery& query);

const char* FunctionFor(part::Boolean boolean);

class PartWriter {
 protected:
  // The steps reach the functions of `folder` through the variable `holder`.
  PartWriter(const part::History& history, const char* folder, const char* holder, Names names);
  ~PartWriter() = default;

  virtual std::string Direction(const part::Vector& direction) = 0;

  // This sees each number that is written.
  virtual void Check(const part::Number& /*number*/) {}

  // These return the name of a function or a class in the folder, and a call of it.
  std::string Function(const std::string& function);
  Call Helper(const std::string& function, Arguments arguments = {});

  std::string Of(const part::Number& number);
  std::string Of(const part::Vector& vector) { return Tuple(vector[0], vector[1], vector[2]); }
  std::string Tuple(const auto&... numbers) { return Bracketed("(", {Of(numbers)...}, ")"); }

  // The figure's own arguments follow those in `first`.
  Call Figure(const part::Rectangle& figure, Arguments first);
  Call Figure(const part::Circle& figure, Arguments first);
  Call Figure(const part::Slot& figure, Arguments first);
  Call Figure(const part::RegularPolygon& figure, Arguments first);
  Call Figure(const part::Corners& figure, Arguments first);

  // Returns an expression for the set of the body's edges that the query selects. `by_faces` writes
  // the terms that select by any faces but those of one direction.
  std::string Edges(const part::EdgeQuery& query, const std::string& body,
                    absl::FunctionRef<Call(const part::EdgeQuery&)> by_faces);

  // These add a hole's position to the call, and its depth, mouth and tip.
  Call WithHoleAt(Call call, const part::Hole& hole, const part::Frame& frame);
  Call WithHoleSizes(Call call, const part::Hole& hole);

  const part::History& history_;
  Modules modules_;
  std::string code_;
  Names names_;                          // This gives out the names of variables.
  std::vector<std::string> parameters_;  // These are the variables of the parameters.
  std::string written_formulas_;         // These are all the formulas that Of has written.

 private:
  const char* folder_;
  const char* holder_;
};

}  // namespace mechc::python
