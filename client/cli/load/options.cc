#include "client/cli/load/options.h"

#include <CLI/CLI.hpp>
#include <absl/strings/ascii.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_replace.h>
#include <absl/strings/strip.h>
#include <absl/time/time.h>
#include <fmt/format.h>

#include "client/load/workload.h"
#include "core/rejection/number_mistakes.h"

namespace mechc::cli {
namespace {

constexpr double kMostSeconds = 7 * 24 * 3600;

// Number and Time check what was typed, and rewrite it as a bare number. CLI::Range is not used,
// because it accepts NaN.
CLI::Validator Number(double least, double most, const char* unit = "") {
  const auto read = [=](std::string& text) -> std::string {
    double number = 0;
    if (absl::SimpleAtod(absl::StripSuffix(text, unit), &number) && number >= least &&
        number <= most) {
      text = fmt::format("{}", number);
      return "";
    }
    return fmt::format("{:?} is not a number from {} to {}{}{}", text, least, most, unit,
                       MistakeInNumber(text));
  };
  return {read, ""};
}

CLI::Validator Time(double least_s, const char* unit_if_none) {
  const auto read = [=](std::string& text) -> std::string {
    const std::string typed = absl::StrReplaceAll(absl::AsciiStrToLower(text), {{" ", ""}});
    absl::Duration time;
    const bool is_read =
        absl::ParseDuration(typed, &time) || absl::ParseDuration(typed + unit_if_none, &time);
    const double seconds = absl::ToDoubleSeconds(time);
    if (is_read && seconds >= least_s && seconds <= kMostSeconds) {
      text = fmt::format("{}", seconds);
      return "";
    }
    return fmt::format("{:?} is not a time from {} to a week, such as 500us, 20ms, 30s or 5m{}",
                       text, absl::FormatDuration(absl::Seconds(least_s)), MistakeInNumber(text));
  };
  return {read, ""};
}

}  // namespace

void AddLoadOptions(CLI::App& command, LoadOptions& options) {
  const auto add = [&](const std::string& name, auto& value, const char* type,
                       const CLI::Validator& read, const std::string& description) {
    return command.add_option("--" + name, value, description)->type_name(type)->transform(read);
  };
  const auto count = [](int64_t most) { return CLI::Range(int64_t{1}, most).description(""); };
  const CLI::Validator percent = Number(0, 100, "%");
  const CLI::Validator as_typed;
  std::vector<std::string_view> kinds;
  kinds.reserve(load::kKinds.size());
  for (const load::Kind& kind : load::kKinds) kinds.push_back(kind.name);

  add("duration", options.duration_s, "TIME", Time(1e-3, "s"),
      "How long to send, such as 30s or 5m; 10s unless --calls is given");
  add("calls", options.calls, "COUNT", count(1'000'000'000'000), "Stop after this many");
  add("warm-up", options.warm_up_s, "TIME", Time(0, "s"), "First send for this long, uncounted");
  add("rate", options.rate, "CALLS/S", Number(0.01, 1e6, "/s"),
      "Send at this rate, and time each call from when it was due. Without it, each call is sent "
      "when another ends");
  add("concurrency", options.concurrency, "COUNT", count(10000),
      "The most calls in flight; 64, or with --rate 1000");
  add("connections", options.connections, "COUNT", count(1000), "Connections to share them")
      ->capture_default_str();
  add("service-config", options.service_config, "FILE", as_typed,
      "A gRPC service config, for balancing and retries");

  add("mix", options.mix, "KIND=WEIGHT,...", as_typed,
      fmt::format("What to ask for, of: {}", fmt::join(kinds, ", ")))
      ->capture_default_str();
  add("profiles", options.profiles, "NAME=WEIGHT,...", as_typed, "By default all, equally");
  add("rejections", options.rejections_percent, "PERCENT", percent,
      "How many sections and parts are made wrong, to be rejected");
  add("batch-size", options.batch_size, "COUNT", count(2000), "Sections in each batch")
      ->capture_default_str();
  add("seed", options.seed, "NUMBER", as_typed, "For the parameters")->capture_default_str();
  add("check", options.check_percent, "PERCENT", percent, "How many replies to check in full")
      ->capture_default_str();

  add("min-rate", options.min_rate, "CALLS/S", Number(0, 1e9, "/s"),
      "Exit 1 with fewer good calls a second");
  add("max-failed", options.max_failed_percent, "PERCENT", percent, "Exit 1 if more calls fail");
  for (size_t i = 0; i < kPercentiles.size(); ++i) {
    add(fmt::format("max-{}", kPercentiles[i].name), options.max_latency_s[i], "TIME",
        Time(1e-6, "ms"), "Exit 1 if that latency is longer; a bare number is in ms");
  }
}

}  // namespace mechc::cli
