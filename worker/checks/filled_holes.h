#pragma once

#include <span>

#include <Bnd_Box.hxx>

#include "worker/checks/warnings.h"

// Warns of a hole that another solid fills again. Boxes find the candidates when solids are united,
// and booleans judge them on the finished body.
namespace mechc::worker {

// What a hole and its copies removed: the part of the stock that lies within the tools.
struct Hollow {
  using Tools = std::vector<std::pair<TopoDS_Shape, Bnd_Box>>;

  const part::Step* hole;
  Tools tools;
  TopoDS_Shape stock;
  gp_Trsf place{};  // This takes those shapes to where the hole is now.
};

// One of the solids that are about to be united, with the holes in it.
struct Filler {
  std::string name;
  const Body* body;
  const std::vector<Hollow>* hollows;
};

// A solid that may fill a hole.
struct Fill {
  Hollow hollow;  // It has only the tools that are near the filler.
  std::string filler_name;
  TopoDS_Shape filler;
  gp_Trsf place{};  // This takes the hollow and the filler to where they are now.
};

std::vector<Fill> PossibleFills(std::span<const Filler> fillers);

// Returns where the filler may fill one of the hollows. It has material only within the boxes.
std::vector<Fill> PossibleFills(std::span<const Hollow> hollows, const std::string& filler_name,
                                const TopoDS_Shape& filler, std::span<const Bnd_Box> boxes);

void WarnOfFilledHoles(const std::vector<Fill>& fills, const Body& finished, Warnings& warnings);

}  // namespace mechc::worker
