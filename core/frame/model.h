#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/frame/cross_section.h"
#include "core/frame/request.h"

// The one model of a frame. It has passed every check that needs no analysis: its names are known,
// no two nodes or members coincide, and it all hangs together. Units are N and mm.
//
//   std::optional<Model> model = ModelOf(request, checkpoint, warnings, rejection);
//   std::optional<Response> response = Analyze(*model, checkpoint, warnings, rejection);
namespace mechc::frame {

inline constexpr size_t kMostSections = 100;
inline constexpr size_t kMostNodes = 5000;
inline constexpr size_t kMostMembers = 10000;
inline constexpr size_t kMostLoads = 20000;

enum class Support { kNone, kFixed, kPinned, kFloor };

// A side of a node, on which a foot may be.
struct Side {
  std::string_view name;
  Xyz way;
};

// Of sides that are otherwise equal, a foot takes the first.
inline constexpr auto kSides = std::to_array<Side>({{"-z", {0, 0, -1}},
                                                    {"-x", {-1, 0, 0}},
                                                    {"+x", {1, 0, 0}},
                                                    {"-y", {0, -1, 0}},
                                                    {"+y", {0, 1, 0}},
                                                    {"+z", kUp}});

struct Node {
  std::string id;
  Xyz place;
  Support support = Support::kNone;
  const Side* mount = nullptr;  // This is null unless the caller chose it.
  std::vector<size_t> beams{};  // These are the members that end here.
  Xyz force{}, moment{};
};

// A member of a frame. It is called a beam here, since mechc::Member is a section and its material.
struct Beam {
  std::string id;
  std::array<size_t, 2> nodes;
  size_t section;
  double length;
  Axes axes;  // These are the section's axes, at the start node. Their z runs to the end node.
  Xyz force_per_mm{};

  // Returns the unit vector along the beam, away from one of its nodes.
  Xyz DirectionFrom(size_t node) const { return node == nodes[0] ? axes.z : axes.z * -1; }
};

struct Model {
  std::string name;
  std::vector<CrossSection> sections;
  std::vector<Node> nodes;
  std::vector<Beam> beams;
  bool has_self_weight = true;
  bool is_second_order = true;
  double clearance_mm = 0;

  const CrossSection& SectionOf(const Beam& beam) const { return sections[beam.section]; }
};

// Checks in steps, and stops at the first that finds a fault: counts; then names, numbers and
// sections; then how the members are joined. Faults already in `rejection` are the first step's.
std::optional<Model> ModelOf(const Request& request, const Checkpoint& checkpoint,
                             std::vector<Violation>& warnings, Rejection& rejection);

// Adds the weight of each beam from node to node, and any further mass at each node.
void AddSelfWeight(std::span<const double> node_masses_g, Model& model);

// Returns the play of a member in a socket or a bell, on each side.
double CheckedClearance(Scope scope, std::optional<double> given_mm, Rejection& rejection);

}  // namespace mechc::frame
