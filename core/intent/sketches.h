#pragma once

#include "core/intent/params.h"

// Reads an Intent's sketches, both those in its list and those written inside a step.
namespace mechc::part {

// The reader fills in the sketch's figure, and its loops about the figure's own origin.
using SketchKind = KindWith<void(Params&, Sketch&)>;
const std::vector<SketchKind>& SketchKinds();

// These two rows of that table have files of their own.
SketchKind PolygonKind();
SketchKind SectionKind();

// Adds "u" and "v", which place a figure's origin.
std::vector<Param> WithOrigin(std::vector<Param> params);

// A listed sketch is read when a step first names it. So one that no step names does not count as a
// use of its parameters.
class Sketches {
 public:
  Sketches(const std::vector<Entry>& entries, Variables& variables, Rejection& rejection);

  // Takes a sketch or the id of one, and returns its place in `used`. Returns nothing after a
  // fault.
  std::optional<size_t> Use(const Value& sketch, const std::string& path);

  const std::vector<Sketch>& used() const { return used_; }

  // Reads the sketches that no step named, only to find their faults.
  void ReadTheRest();

 private:
  std::optional<size_t> UseInline(const Object& object, const std::string& path);
  std::optional<size_t> Keep(size_t number, std::optional<Sketch> sketch);
  std::optional<Sketch> ReadListed(size_t index);
  std::optional<Sketch> Read(const std::string& path, const std::string& id, const Value& kind_name,
                             const Object& given);
  void CountPoints(const Object& params);
  void CheckSize(const std::string& path);

  const std::vector<Entry>& entries_;
  Variables& variables_;
  Rejection& rejection_;
  NameIndex ids_;  // The inline sketches are numbered after the listed ones.
  std::map<size_t, std::optional<size_t>> places_;  // This has each sketch that has been read.
  std::vector<Sketch> used_;
  size_t sketch_count_;
  size_t point_count_ = 0;
  bool are_too_large_ = false;
};

}  // namespace mechc::part
