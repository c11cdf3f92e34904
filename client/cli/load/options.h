// The options of `mechc load`.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>

namespace CLI {
class App;
}

namespace mechc::cli {

struct Percentile {
  const char* name;
  const char* key;  // The percentile's key in the JSON report.
  double share;
};

inline constexpr auto kPercentiles = std::to_array<Percentile>(
    {{"p50", "p50", 0.5}, {"p90", "p90", 0.9}, {"p99", "p99", 0.99}, {"p99.9", "p99_9", 0.999}});

struct LoadOptions {
  std::optional<double> duration_s;
  std::optional<int64_t> calls;
  double warm_up_s = 0;
  std::optional<double> rate;
  std::optional<int> concurrency;
  int connections = 1;
  std::string service_config;  // The path of a JSON file.

  std::string mix = "section";
  std::optional<std::string> profiles;
  double rejections_percent = 0;
  int batch_size = 500;
  uint32_t seed = 1;
  double check_percent = 1;

  std::optional<double> min_rate;
  std::optional<double> max_failed_percent;
  std::array<std::optional<double>, kPercentiles.size()> max_latency_s;
};

void AddLoadOptions(CLI::App& command, LoadOptions& options);

}  // namespace mechc::cli
