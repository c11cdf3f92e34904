#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/section/layout.h"
#include "core/section/parameter.h"

namespace mechc {

// A figure that only some profiles report.
struct Extra {
  std::string_view name;
  std::string_view description;
};

// Every profile's last extra, under a name of its own.
constexpr Extra WebExtra(std::string_view name) {
  return {name, "Least distance between two channels"};
}

struct Profile {
  std::string_view family;
  std::string_view name;
  std::string_view description;
  std::vector<Parameter> parameters;
  std::vector<Extra> extras;
  // A pure function of values that are in range, with no size below its smallest.
  Layout (*lay_out)(const Values&);
  // The file in core/script/python/profiles that has the same sizes and layout in Python, so that a
  // script stays true when a dimension is edited. For "Three-Fin" it defines `lay_out_three_fin`.
  std::string_view python_module{};
};

const std::vector<Profile>& Catalogue();

// It has no layout, and is not in the catalogue, whose profiles build from their names alone.
const Profile& CustomProfile();

// The position of its own parameter.
inline constexpr size_t kMinFeature = kFirstOwnParameter;

// The rows of the catalogue, defined in profiles/.
namespace profiles {
Profile Triangle();
Profile AFrame();
Profile Y();
Profile T();
Profile ThreeFin();
Profile Square();
Profile Rectangle();
Profile Diamond();
Profile Cross();
Profile FourFin();
}  // namespace profiles

}  // namespace mechc
