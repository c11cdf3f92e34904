// Writes the files of a sweep: the table of all points, the Pareto front and the plot.
#pragma once

#include <list>
#include <string>
#include <vector>

#include "client/cli/staged_file.h"
#include "client/cli/sweep/csv.h"
#include "client/cli/sweep/plot.h"
#include "client/cli/sweep/tally.h"

namespace mechc::cli::sweep {

// Rows go to disk as they arrive. Every function throws Failure.
class Files {
 public:
  // Fails at once for a name that has no format or cannot be written.
  Files(const std::vector<std::string>& paths, const Plan& plan, const Goal& goal);

  void Add(const JudgedBeam& point);
  void Add(const Design& design, const v1::Violation& violation);

  // Puts the files in place. None is visible before this. At least one beam must have passed.
  void Commit(const Tally& tally);

 private:
  void Stage(const std::string& path, std::list<StagedFile>& kind, std::string_view header);

  const Goal& goal_;
  Csv csv_;
  Plot plot_;
  std::list<StagedFile> tables_;
  std::list<StagedFile> fronts_;
  std::list<StagedFile> plots_;
};

}  // namespace mechc::cli::sweep
