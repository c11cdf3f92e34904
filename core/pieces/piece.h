#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/frame/faults.h"
#include "core/pieces/history_writer.h"
#include "core/pieces/pose.h"

// One solid of a frame or of a keyed member, and each place where it is used. Its figures come from
// formulas, so that they need no CAD kernel.
namespace mechc::pieces {

struct Piece {
  enum Kind { kMember, kJoint, kLid, kStrap, kStock };

  struct Use {
    std::string owner;  // This is the id of a member or a node.
    std::string name;
    Axes place;
  };

  Kind kind;
  std::string description;
  Material material;
  double volume_mm3;
  // This adds the piece's steps to a body. It may refer to the section that the piece is for.
  std::function<void(const std::string& label, HistoryWriter&)> write;
  Pose pose{};           // Only a printed piece has this.
  double length_mm = 0;  // Only a piece that is cut has this.
  double hook_mm = 0;    // Only a strap has this.
  std::string label{};
  frame::Culprit culprit{};  // A fault in making the piece is laid to this.
  std::vector<Use> uses{};

  bool IsPrinted() const { return kind < kStrap; }
  double MassG() const { return volume_mm3 * material.density_g_cm3 / 1000; }
  std::string_view KindName() const {
    return std::array{"member", "joint", "lid", "strap", "stock"}.at(kind);
  }

  // Returns the ids of its uses' owners, each once.
  std::vector<std::string> Owners() const;

  part::History MakeHistory() const;
};

// Rejects a piece that does not fit the bed.
void CheckFit(const Piece& piece, const Bed& bed, Rejection& rejection);

// Returns words such as "Square 30 x 30".
std::string SectionInWords(const Member& member);

}  // namespace mechc::pieces
