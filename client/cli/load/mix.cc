#include "client/cli/load/mix.h"

#include <algorithm>
#include <functional>

#include <absl/strings/ascii.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_split.h>
#include <absl/strings/strip.h>
#include <fmt/format.h>

#include "client/common/failure.h"
#include "core/rejection/names.h"
#include "core/rejection/number_mistakes.h"

namespace mechc::cli {
namespace {

constexpr double kMostWeight = 1e9;

// Returns a weight for each of `names`, from text such as "a=3,b". A bare name has the weight 1.
std::vector<double> WeightsOf(const char* option, const std::string& text,
                              const std::vector<std::string_view>& names) {
  std::vector<double> weights(names.size());
  std::vector<bool> is_given(names.size());
  for (const absl::string_view item : absl::StrSplit(text, ',', absl::SkipWhitespace())) {
    const std::vector<std::string> halves = absl::StrSplit(item, absl::MaxSplits('=', 1));
    const std::string name(absl::StripAsciiWhitespace(halves.front()));
    const size_t index =
        std::ranges::find_if(names, std::bind_front(SameName, name)) - names.begin();
    if (index == names.size()) {
      const bool is_digits = std::ranges::all_of(name, absl::ascii_isdigit);
      throw WrongUsage(fmt::format("{} has {:?}, which is not one of {}{}", option, name,
                                   fmt::join(names, ", "), is_digits ? MistakeInNumber(text) : ""));
    }
    if (is_given[index]) throw WrongUsage(fmt::format("{} has {:?} twice", option, name));
    is_given[index] = true;
    const std::string typed = halves.size() == 1 ? "1" : halves.back();
    double& weight = weights[index];
    if (!absl::SimpleAtod(absl::StripSuffix(typed, "%"), &weight) ||
        !(weight >= 0 && weight <= kMostWeight)) {
      throw WrongUsage(fmt::format("{} gives {:?} the weight {:?}, which must be from 0 to {}",
                                   option, name, typed, kMostWeight));
    }
  }
  if (std::ranges::count(weights, 0) == std::ssize(weights)) {
    throw WrongUsage(fmt::format("{} must give something a weight over 0", option));
  }
  return weights;
}

}  // namespace

load::Mix MixOf(const LoadOptions& options) {
  load::Mix mix;
  mix.kind_weights = WeightsOf("--mix", options.mix, NamesIn(load::kKinds));
  mix.flawed_share = options.rejections_percent / 100;
  mix.checked_share = options.check_percent / 100;
  mix.batch_size = options.batch_size;
  return mix;
}

void AddProfiles(const LoadOptions& options, const v1::ListProfilesResponse& catalogue,
                 load::Mix& mix) {
  mix.profiles.assign(catalogue.profiles().begin(), catalogue.profiles().end());
  const auto is_bare = [](const v1::Profile& profile) { return profile.parameters().empty(); };
  if (mix.profiles.empty() || std::ranges::any_of(mix.profiles, is_bare)) {
    throw Failure(ExitCode::kFailed, "the server lists no profiles, or one with no parameters");
  }
  std::vector<std::string_view> names;
  names.reserve(mix.profiles.size());
  for (const v1::Profile& profile : mix.profiles) names.emplace_back(profile.name());
  mix.profile_weights = options.profiles ? WeightsOf("--profiles", *options.profiles, names)
                                         : std::vector<double>(names.size(), 1);
}

}  // namespace mechc::cli
