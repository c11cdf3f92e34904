#pragma once

namespace mechc::custom {

// How many figures of each kind lie over a place.
struct Cover {
  int solids = 0;
  int voids = 0;

  bool IsMaterial() const { return solids > 0 && voids <= 0; }

  friend bool operator==(Cover, Cover) = default;
  friend Cover operator+(Cover a, Cover b) { return {a.solids + b.solids, a.voids + b.voids}; }
  friend Cover operator-(Cover a, Cover b) { return {a.solids - b.solids, a.voids - b.voids}; }
};

}  // namespace mechc::custom
