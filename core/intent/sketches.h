#pragma once

#include "core/intent/params.h"

// Reads an Intent's sketches, both those in its list and those written inside a step.
namespace mechc::part {

struct Draft;

// A listed sketch is read when a step first names it. So one that no step names does not count as a
// use of its parameters.
class Sketches {
 public:
  Sketches(const std::vector<Entry>& entries, Draft& draft);

  // Takes a sketch or the id of one, and returns its place in `used`. Returns nothing after a
  // fault. A sketch on a face gets a place for each use, since the face may differ.
  std::optional<size_t> Use(const Value& sketch, const std::string& path);

  // This also takes {"faces": ...}, which are faces of a body.
  std::optional<size_t> UseProfile(const Value& profile, const std::string& path);

  // This is for the path that a sweep follows, which is left open.
  std::optional<size_t> UseSpine(const Value& sketch, const std::string& path);
  bool is_reading_spine() const { return is_reading_spine_; }

  // Counts more points toward the limit on all sketches. Returns false if they are past it.
  bool CountPoints(size_t count, const std::string& path);

  const std::vector<Sketch>& used() const { return used_; }

  // Reads the sketches that no step named, only to find their faults.
  void ReadTheRest();

 private:
  // A sketch as its caller wrote it.
  struct Source {
    std::string path, id;
    Value kind;
    const Object* params;
  };

  std::optional<size_t> UseInline(const Object& object, const std::string& path);
  std::optional<size_t> UseNamed(size_t number, const std::string& path);
  std::optional<size_t> Keep(size_t number, std::optional<Sketch> sketch);
  std::optional<Sketch> Read(size_t number);

  Draft& draft_;
  std::vector<Source> sources_;  // The inline sketches are numbered after the listed ones.
  NameIndex ids_;
  std::map<size_t, std::optional<size_t>> places_;  // This has each sketch that has been read.
  std::vector<Sketch> used_;
  std::vector<size_t> reading_;  // These are the sketches being read, each within the last.
  size_t point_count_ = 0;
  bool are_too_large_ = false;
  bool is_reading_spine_ = false;
};

// This describes the object {"faces": ...}.
const Kind& FacesObject();

}  // namespace mechc::part
