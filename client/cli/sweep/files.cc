#include "client/cli/sweep/files.h"

#include <absl/strings/match.h>
#include <fmt/format.h>

namespace mechc::cli::sweep {

Files::Files(const std::vector<std::string>& paths, const Plan& plan, const Goal& goal)
    : goal_(goal), csv_(plan, goal), plot_(plan.profiles(), goal) {
  for (const std::string& path : paths) {
    if (absl::EndsWithIgnoreCase(path, ".front.csv")) {
      Stage(path, fronts_, csv_.Header());
    } else if (absl::EndsWithIgnoreCase(path, ".csv")) {
      Stage(path, tables_, csv_.Header());
    } else if (absl::EndsWithIgnoreCase(path, ".svg")) {
      Stage(path, plots_, "");
    } else {
      throw WrongUsage(fmt::format(
          "a sweep cannot write {:?}; end the name with .csv, .front.csv or .svg", path));
    }
  }
}

void Files::Stage(const std::string& path, std::list<StagedFile>& kind, std::string_view header) {
  StagedFile file(path);
  for (const auto* files : {&tables_, &fronts_, &plots_}) {
    for (const StagedFile& other : *files) {
      if (!other.destination().IsSameAs(file.destination())) continue;
      if (files == &kind) return;
      throw SameFile(other, file);
    }
  }
  kind.emplace_back(std::move(file)).Append(header);
}

void Files::Add(const JudgedBeam& point) {
  for (StagedFile& file : tables_) file.Append(csv_.Row(point));
  if (!plots_.empty() && point.verdict.Passes()) plot_.Add(point.beam);
}

void Files::Add(const Design& design, const v1::Violation& violation) {
  for (StagedFile& file : tables_) file.Append(csv_.Row(design, violation));
}

void Files::Commit(const Tally& tally) {
  for (StagedFile& file : fronts_) {
    for (const Beam& beam : tally.Front()) file.Append(csv_.Row({beam, goal_.Judge(beam)}));
  }
  for (StagedFile& file : plots_) file.Append(plot_.Svg(tally));
  std::list<StagedFile> all;
  for (auto* files : {&tables_, &fronts_, &plots_}) all.splice(all.end(), *files);
  CommitTogether(all);
}

}  // namespace mechc::cli::sweep
