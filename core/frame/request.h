#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/frame/space.h"
#include "core/section/member.h"

// A frame as its caller wrote it, before any check. All text is the caller's, in UTF-8.
namespace mechc::frame {

struct Request {
  struct Properties {
    double area, ixx, iyy, torsion_constant;
  };

  struct Section {
    std::string name;
    std::string_view profile;
    // This builds the section's shape. It is empty if the request gives none.
    std::function<std::optional<mechc::Section>(Rejection&)> build;
    std::optional<Properties> properties;
    MemberOptions options;
    std::string_view straps;
    std::optional<bool> is_stock{};
  };

  struct Node {
    std::string id;
    Xyz place;
    std::string_view support, mount;
  };

  struct Member {
    std::string id, start, end, section;
    double roll_deg;
  };

  struct Load {
    std::string node, member;
    std::optional<Xyz> force, moment, force_per_mm;
  };

  std::string name;
  std::vector<Section> sections;
  std::vector<Node> nodes;
  std::vector<Member> members;
  std::vector<Load> loads;
  std::optional<bool> self_weight;
  bool is_second_order = true;
  std::optional<double> clearance_mm;
};

}  // namespace mechc::frame
