#pragma once

#include <memory>

#include "core/pieces/socket.h"

// The piece at one node. Each member has a socket there, and a support has a foot. These blocks are
// set back from the node until the back of each is a face of the convex hull of all their backs.
// That hull is the hub. Prisms on different faces of a convex body never meet, so neither do the
// blocks, nor the members in them, whatever their angles.
namespace mechc::pieces {

inline constexpr std::string_view kFootScrew = "screw 4 mm, to fasten the feet to their supports";
inline constexpr int kScrewsPerFoot = 4;

// A socket's block, or a foot.
struct Port {
  Axes axes;  // These are at the node, with z outward.
  Box face;
  std::shared_ptr<const Socket> socket{};  // A foot has none. Like sockets are one object.
  bool has_flange = false;                 // A foot that is screwed down has this.
  double setback = 0;

  // Returns its axes at its back.
  Axes Back() const { return frame::MovedTo(axes, {0, 0, setback}); }
  double Length() const;
  Box Extent() const;  // This is the face, with any flange.
};

// Raises each setback, in whole mm, until the ports are clear of each other and each member can be
// lifted out. No two ports may point nearly the same way.
void SetBack(std::span<Port> ports);

class Joint {
 public:
  // The first port gives the joint its own axes.
  explicit Joint(std::vector<Port> ports);

  // How a node's ports lie on a joint that is like them.
  struct Match {
    Axes place;
    std::vector<size_t> ports;  // For each of the node's ports, this is the place of the joint's.
  };
  std::optional<Match> MatchWith(std::span<const Port> ports) const;

  // Like joints have nearly the same number here, however they are turned.
  static double Signature(std::span<const Port> ports);

  Piece AsPiece(const Bed& bed) const;

 private:
  void Write(const std::string& label, HistoryWriter& writer) const;

  std::vector<Port> ports_;
  part::Polyhedron hub_;  // It lacks the faces that are the ports' backs.
};

// Returns the corners of a rectangle that lies at this z of the axes, counter-clockwise about it.
std::vector<Xyz> CornersOf(const Box& face, const Axes& axes, double z = 0);

}  // namespace mechc::pieces
