#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/section/layout.h"
#include "core/section/parameter.h"

// The catalogue lists the profiles that a section can be built from. A profile's row feeds
// validation, ListProfiles, help, the scripts and the docs.
namespace mechc {

// An extra is a figure that only some profiles report.
struct Extra {
  std::string_view name;
  std::string_view description;
};

// The web is every profile's last extra, under a name that the profile chooses.
constexpr Extra WebExtra(std::string_view name) {
  return {name, "Least distance between two channels"};
}

struct Profile {
  std::string_view family;
  std::string_view name;
  std::string_view description;
  std::vector<Parameter> parameters;
  std::vector<Extra> extras;
  // It is a pure function. The values must be in range, with no size below its smallest.
  // core/script/python/profiles has the same in Python, named as in `lay_out_three_fin`.
  Layout (*lay_out)(const Values&);
  // A plain profile has no straps, no `lay_out` and no common parameter. See standard/.
  bool is_plain = false;
};

const std::vector<Profile>& Catalogue();

// The custom profile has no layout. It is not in the catalogue, since it needs a drawing to build.
const Profile& CustomProfile();

// This is the position of the custom profile's own parameter, min_feature_mm.
inline constexpr size_t kMinFeature = kFirstOwnParameter;

// These are the rows of the catalogue, which are defined in profiles/.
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
