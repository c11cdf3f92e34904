#include "client/cli/sweep/run.h"

#include <deque>
#include <map>

#include <fmt/format.h>

#include "client/cli/status_line.h"

namespace mechc::cli::sweep {
namespace {

class Runner {
 public:
  Runner(const Plan& plan, const Goal& goal, const Batches& batches, Tally& tally, Files& files)
      : plan_(plan), goal_(goal), batches_(batches), tally_(tally), files_(files) {}

  void Run() {
    const int64_t case_count = plan_.CaseCount();
    for (int64_t opened = 0; opened < case_count || !open_.empty();) {
      for (; opened < case_count && queue_.size() < batches_.size(); ++opened) {
        open_.emplace(opened, Case{plan_.SearchOf(opened)});
        Advance(opened);
      }
      BuildBatch();
      ShowProgress();
    }
  }

 private:
  struct Case {
    Search search;
    size_t waiting = 0;  // How many of the case's designs have no result yet.
    int64_t to_do = search.MostPoints();
  };

  // Where stderr is not a terminal, this prints a line for each tenth of the work but the last.
  void ShowProgress() {
    const int64_t percent = 100 * done_ / plan_.most_points();
    if (!status_.is_terminal() && (percent / 10 == tenths_shown_ || percent == 100)) return;
    tenths_shown_ = percent / 10;
    status_.Show(fmt::format("Sweeping: {}%, {} points", percent, tally_.tried()));
  }

  // Queues the case's next designs, or closes it.
  void Advance(int64_t number) {
    auto& [search, waiting, to_do] = open_.at(number);
    for (Design& design : search.Next()) {
      queue_.emplace_back(number, std::move(design));
      ++waiting;
    }
    if (waiting > 0) return;
    if (const JudgedBeam* best = search.Best()) tally_.Enter(*best, number);
    if (const JudgedBeam* shell = search.BestWithoutStraps()) tally_.EnterBaseline(*shell, number);
    done_ += to_do;
    open_.erase(number);
  }

  void BuildBatch() {
    std::vector<int64_t> numbers;
    std::vector<Design> designs;
    for (; !queue_.empty() && designs.size() < batches_.size(); queue_.pop_front()) {
      numbers.push_back(queue_.front().first);
      designs.push_back(std::move(queue_.front().second));
    }
    const auto response = batches_.Build(designs);
    for (int i = 0; i < response.results_size(); ++i) {
      Record(numbers[i], std::move(designs[i]), response.results(i));
      if (--open_.at(numbers[i]).waiting == 0) Advance(numbers[i]);
    }
  }

  void Record(int64_t number, Design design, const v1::SectionResult& result) {
    auto& [search, waiting, to_do] = open_.at(number);
    if (search.RetryIfTooSmall(design, result.rejection())) return;
    --to_do;
    ++done_;
    if (result.rejection().violations().empty()) {
      JudgedBeam point{Beam(std::move(design), result, goal_.fit), {}};
      point.verdict = goal_.Judge(point.beam);
      search.Consider(point);
      if (const auto shell = point.beam.WithoutStraps()) {
        search.ConsiderWithoutStraps({*shell, goal_.Judge(*shell)});
      }
      tally_.Count(point, number);
      files_.Add(point);
    } else {
      tally_.Count(result.rejection().violations(0));
      files_.Add(design, result.rejection().violations(0));
    }
  }

  const Plan& plan_;
  const Goal& goal_;
  const Batches& batches_;
  Tally& tally_;
  Files& files_;
  std::map<int64_t, Case> open_;
  std::deque<std::pair<int64_t, Design>> queue_;
  // The progress towards the plan's most points. It counts those tried and those not needed.
  int64_t done_ = 0;
  int64_t tenths_shown_ = 0;
  StatusLine status_;
};

}  // namespace

void Run(const Plan& plan, const Goal& goal, const Batches& batches, Tally& tally, Files& files) {
  Runner(plan, goal, batches, tally, files).Run();
}

}  // namespace mechc::cli::sweep
