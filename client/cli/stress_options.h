// The options of `section` and `member` that ask for stresses, and the request's fields for them.
#pragma once

#include <map>
#include <optional>
#include <string>

namespace CLI {
class App;
}
namespace mechc::v1 {
class BuildSectionRequest;
class BuildMemberRequest;
}  // namespace mechc::v1

namespace mechc::cli {

// Holds what was typed for each option. The key is the name of its field in the request.
using StressOptions = std::map<std::string, std::optional<std::string>>;

void AddStressOptions(CLI::App& command, bool is_member, StressOptions& options);

// Returns the field that NAME=VALUE sets, if the name is such a field's or its option's.
std::optional<std::string> StressFieldNamed(const std::string& name, bool is_member);

// Each option that was typed overrides one field. Throws Failure for a value that cannot be read.
void Apply(const StressOptions& options, v1::BuildSectionRequest& request);
void Apply(const StressOptions& options, v1::BuildMemberRequest& request);

}  // namespace mechc::cli
