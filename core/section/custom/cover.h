#pragma once

// A cover counts the solids and the voids that lie over a place, which decides if it is material.
namespace mechc::custom {

struct Cover {
  int solids = 0;
  int voids = 0;

  bool IsMaterial() const { return solids > 0 && voids <= 0; }

  friend bool operator==(Cover, Cover) = default;
  friend Cover operator+(Cover a, Cover b) { return {a.solids + b.solids, a.voids + b.voids}; }
  friend Cover operator-(Cover a, Cover b) { return {a.solids - b.solids, a.voids - b.voids}; }
};

}  // namespace mechc::custom
