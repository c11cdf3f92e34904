#pragma once

#include <array>
#include <functional>

#include "worker/query/lineage.h"

// Names the pieces of a face that was split, by the faces around each.
namespace mechc::worker {

// A face beside a piece, or a corner where two such faces follow each other round it.
struct Neighbour {
  static Neighbour Beside(const Lineage& face);
  static Neighbour Corner(const Neighbour& first, const Neighbour& second);

  auto operator<=>(const Neighbour&) const = default;

  const part::Step* arrival;
  std::string origin;
  bool is_corner = false;
};

struct Piece {
  // This is where it lies on its surface, and then in space.
  using Place = std::pair<std::array<double, 2>, std::array<double, 3>>;

  std::vector<Neighbour> neighbours;
  std::string id;
  std::function<Place()> place;  // This is called only for pieces with the same neighbours.
};

// Gives the pieces, which all have the face's id, the ids that they would have got if each step
// had split the face in turn.
void NameInTurn(std::vector<Piece>& pieces);

}  // namespace mechc::worker
