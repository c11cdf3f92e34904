#include "worker/io/progress.h"

#include <set>

#include "cad/v1/job.pb.h"
#include "worker/io/channel.h"
#include "worker/io/notices.h"

namespace mechc::worker {

ProgressTeller::ProgressTeller(std::span<const part::Task> tasks) {
  std::set<std::string_view> paths;
  for (const part::Task& task : tasks) {
    const size_t before = paths.size();
    paths.insert(task.author().path);
    for (const part::Step* repeat : task.repeats) paths.insert(repeat->path);
    if (paths.size() > before) numbers_[&task] = before;
  }
  count_ = paths.size();
}

void ProgressTeller::Start(const part::Task& task) const {
  if (numbers_.contains(&task)) Tell(task.author().path, numbers_.at(&task));
}

void ProgressTeller::StartAfterSteps(const std::string& name) const {
  Announce(name);
  Tell(name, count_);
}

void ProgressTeller::Tell(const std::string& path, size_t done) const {
  cad::v1::Answer notice;
  v1::Progress& progress = *notice.mutable_progress();
  progress.set_path(path);
  progress.set_steps_done(static_cast<int>(done));
  progress.set_step_count(static_cast<int>(count_));
  Send(kSocket, notice);
}

}  // namespace mechc::worker
