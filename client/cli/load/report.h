// Judges a finished load test against its thresholds, and prints it as tables or as JSON.
#pragma once

#include <string>
#include <vector>

#include "client/cli/load/options.h"
#include "client/load/run.h"

namespace mechc::cli {

struct LoadReport {
  std::string endpoint;
  std::string release;
  const load::Plan& plan;
  load::Result result;
  std::vector<std::string> missed;  // A sentence for each reason that the run does not pass.
};

// Returns why the run fails: each threshold that it missed, any wrong reply, or no good call.
std::vector<std::string> Missed(const LoadOptions& options, const load::Result& result);

void PrintLoadTables(const LoadReport& report);
void PrintLoadJson(const LoadReport& report);

std::string ProgressLine(double seconds_so_far, const load::Tally& last_second);

}  // namespace mechc::cli
