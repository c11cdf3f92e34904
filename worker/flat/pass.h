#pragma once

#include "worker/model.h"

// The flat pass does the first tasks of a history with no kernel boolean, for as long as they are
// all prisms along one direction: boxes, cylinders, extrudes of lines and arcs, holes with no
// pointed end, and their patterns, mirrors and combines.
//
//   tasks -> plan -> arrangement -> stacks -> bodies
//
// It gives the solids, ids, changes of volume and warnings that the kernel's path would. It rejects
// nothing: it stops before any task that it is unsure of, and the kernel goes on from there.
namespace mechc::worker::flat {

// What keeps the rest of a part from the flat pass.
struct Obstacle {
  std::string path;
  std::string what;      // These words follow the path.
  bool is_idle = false;  // This is true if it is a step or a copy that changes nothing.
};

struct Progress {
  size_t done;                       // The model is as this many tasks leave it.
  std::optional<Obstacle> obstacle;  // This is unset if all the tasks are done.
};

// The model must be empty.
Progress DoFirstTasks(std::span<const part::Task> tasks, Model& model);

}  // namespace mechc::worker::flat
