#pragma once

#include "core/history/tasks.h"
#include "worker/model.h"

// Each operation of a history has an Apply, in a file of its own in this folder. It changes the
// step's body, or throws Rejected, Unsound or one of the kernel's own exceptions.
namespace mechc::worker {

struct Work {
  const part::Task& task;
  const part::Step& step;  // This is the task's source.
  Workpiece& piece;
  Model& model;
};

void Apply(const part::Solid& solid, const Work& work);
void Apply(const part::Combine& combine, const Work& work);
void Apply(const part::Move& move, const Work& work);
void Apply(const part::Hole& hole, const Work& work);
void Apply(const part::Blend& blend, const Work& work);
void Apply(const part::Shell& shell, const Work& work);
void Apply(const part::Split& split, const Work& work);
void Apply(const part::FaceDraft& draft, const Work& work);
void Apply(const part::Repeat& repeat, const Work& work);

// Ends the model's batch of solids and combines, if it has one. Its tools may still be in the
// queue.
void FinishBatch(Model& model);

// Warns of the tools of a finished batch without which the part would be the same.
void WarnOfIdleTools(const Combining& batch, Model& model);

}  // namespace mechc::worker
