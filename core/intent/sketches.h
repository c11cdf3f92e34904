#pragma once

#include "core/intent/params.h"

namespace mechc::part {

// Fills in the sketch's figure, and its loops about its own origin.
using SketchKind = KindWith<void(Params&, Sketch&)>;
const std::vector<SketchKind>& SketchKinds();

// Rows of that table, in files of their own.
SketchKind PolygonKind();
SketchKind SectionKind();

// The params that place a figure's origin.
std::vector<Param> WithOrigin(std::vector<Param> params);

// An Intent's sketches. Each is read when a feature first names it, so that one which none names
// does not count as a use of its parameters.
class Sketches {
 public:
  Sketches(const std::vector<Entry>& entries, Variables& variables, Rejection& rejection);

  // The place in `used` of the sketch with this id. Nothing if it is unknown or at fault.
  std::optional<size_t> Use(const Value& id, const std::string& path);

  const std::vector<Sketch>& used() const { return used_; }

  // For their faults alone.
  void ReadTheRest();

 private:
  std::optional<Sketch> Read(size_t index);

  const std::vector<Entry>& entries_;
  Variables& variables_;
  Rejection& rejection_;
  NameIndex ids_;
  std::map<size_t, std::optional<size_t>> places_;  // Of the entries that have been read.
  std::vector<Sketch> used_;
  bool are_too_large_ = false;
};

}  // namespace mechc::part
