#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/section/specification.h"

// The standard shapes, such as IPE 300 and W12x26. Each is a plain profile with the dimensions of a
// row in tables/, which tools/steel_tables.py writes.
namespace mechc {

struct StandardShape {
  std::string name;
  const Profile* profile;
  Values values;  // It has every parameter of the profile.
};

struct Series {
  std::string_view name;
  std::string_view description;
  const Profile* profile;
  std::vector<StandardShape> shapes;
};

const std::vector<Series>& StandardSeries();

// Returns null if the name is no spelling of a standard shape.
const StandardShape* FindStandardShape(std::string_view name);

// Rejects an unknown `profile` with the nearest shapes. Returns nothing if it resembles no series.
std::optional<Violation> UnknownShape(std::string_view name);

// This holds the text of each tables/NAME.csv, by NAME.
const std::map<std::string_view, std::string_view>& ShapeTables();

}  // namespace mechc
