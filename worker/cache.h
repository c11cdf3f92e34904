#pragma once

#include <list>
#include <span>

#include "worker/model.h"

// Keeps the model as it was after each task of recent jobs, so that a job does only the tasks that
// follow its longest known prefix. A job that goes on from there gives the same bytes as any other.
//
// A model points to steps, sketches and tasks. Each job's are put at the same addresses, so those
// pointers are right for every history with that prefix.
namespace mechc::worker {

class Cache {
 public:
  // The oldest models are dropped while the process has more memory than this in use.
  explicit Cache(size_t most_bytes) : most_bytes_(most_bytes) {}

  struct Start {
    Model model;
    std::span<const part::Task> tasks;  // These are all the history's tasks.
    size_t done;                        // The model is as this many of them left it.
  };

  // Starts a job, with an empty model. `prefixes` are those of part::PrefixesOf.
  Start Begin(const part::History& history, std::vector<std::string> prefixes);

  // Goes on from the flat pass to the latest model that is kept. Only a model whose flat pass ended
  // at the same task counts, since another has the same solids in another form.
  Start Resume(Start after_flat_pass);

  // Keeps the model as it is after this task of the present job.
  void Keep(size_t task, const Model& model);

  std::vector<std::string> Prefixes() const;

 private:
  struct Entry {
    std::string prefix;
    size_t flat_tasks;
    Model model;
    std::vector<std::string> constructed_steps;
  };

  void Load(const part::History& history);

  size_t most_bytes_;
  part::History history_;
  std::vector<part::Task> tasks_;
  std::vector<std::string> prefixes_;
  size_t flat_tasks_ = 0;
  std::list<Entry> entries_;  // The one that was used last comes first.
};

}  // namespace mechc::worker
