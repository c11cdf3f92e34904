#pragma once

// What the writers of the scripts and the journals share.

#include <string>

#include <absl/strings/ascii.h>
#include <absl/strings/str_replace.h>

#include "core/script/python_modules.h"
#include "core/section/catalogue.h"

namespace mechc {

// A journal leaves out any shorter curve. It is twice the tolerance within which NX chains curves.
inline constexpr double kShortestNxCurveMm = 0.002;

// Adds the module that has a profile's layout, and returns the name of its function, such as
// `lay_out_three_fin`.
inline std::string AddLayoutFunction(const Profile& profile, python::Modules& modules) {
  modules.Add("profiles/" + std::string(profile.python_module));
  const std::string name = absl::AsciiStrToLower(std::string(profile.name));
  return "lay_out_" + absl::StrReplaceAll(name, {{"-", "_"}, {" ", "_"}});
}

}  // namespace mechc
