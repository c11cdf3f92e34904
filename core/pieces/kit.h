#pragma once

#include "core/pieces/piece.h"

// All that a frame is made of, and how it goes together.
//
//   std::optional<Kit> kit = KitFor(model, bed, checkpoint, warnings, rejection);
//   for (const Piece& piece : kit->pieces) Build(piece.MakeHistory());
namespace mechc::pieces {

// This counts each use of each piece, straps too.
inline constexpr size_t kMostUses = 200000;

struct Hardware {
  std::string_view description;
  size_t count;
};

// Pieces are named here by their labels.
struct AssemblyStep {
  struct End {
    std::string joint{}, lid{};
    size_t socket_number = 0;
    double setback = 0;
  };

  size_t beam = 0;
  std::vector<std::string> pieces{}, straps{};
  std::array<End, 2> ends{};
  Xyz opening{};
  double travel = 0;

  // Returns words such as "3 M1 + M2". All of a member's pieces but its last are alike.
  std::string PiecesInWords() const {
    if (pieces.size() == 1) return pieces.back();
    const std::string count = pieces.size() > 2 ? std::to_string(pieces.size() - 1) + " " : "";
    return count + pieces.front() + " + " + pieces.back();
  }
};

struct Foot {
  size_t node;
  Xyz way;
  double offset;  // This is the distance from the node to the sole.
};

struct Kit {
  Xyz min, max;  // These are the corners of the box round it all.
  std::vector<Foot> feet;
  std::vector<Piece> pieces;  // They are in the order of their kinds, and like ones are one.
  std::vector<Hardware> hardware;
  // Each member shares a node with an earlier one, and the lowest such member comes next.
  std::vector<AssemblyStep> assembly;
  // This is the mass at each node beyond that of its members as plain bars from node to node.
  std::vector<double> node_masses_g;
};

// Each section that a member uses must have a shape. The model must outlive the kit.
std::optional<Kit> KitFor(const frame::Model& model, const Bed& bed, const Checkpoint& checkpoint,
                          std::vector<Violation>& warnings, Rejection& rejection);

}  // namespace mechc::pieces
