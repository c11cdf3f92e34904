#pragma once

#include <chrono>

#include "worker/query/body.h"

// Makes a blend, a shell or a draft by the first method that works, or else finds a size that does.
// The sizes that are tried follow from the request alone, never from the time that they take.
namespace mechc::worker {

// Makes a body at a size, or throws. It runs in a process of its own, so it may spoil its input.
using Attempt = std::function<Body(double size)>;

struct Method {
  Attempt attempt;
  // It takes about this many times as long as the kernel's own operation. If this is 0, a later
  // method works wherever this one does, so a search for a size leaves it out.
  int cost = 1;
  // An attempt that uses more CPU time has hung. If unset, this follows from the task's subject.
  std::optional<std::chrono::seconds> most_cpu{};
};

// The size at which the geometry runs out, whatever the method.
struct GeometricLimit {
  double size;
  std::string cause;  // This is a clause such as "a larger one uses up the face at [1, 2, 3]".
};

// A size in a request. It is an angle if the path ends in _deg.
struct SizedTask {
  double size;
  std::string path;
  std::string_view task;     // This is a phrase such as "fillet these edges".
  std::string_view way_out;  // This says what to do if no size works.
  TopoDS_Shape subject;      // The more this has to it, the fewer sizes are tried.
  std::function<std::optional<GeometricLimit>()> limit{};  // This gives one under `size`, if any.
};

struct Made {
  Body body;
  size_t method;  // This is the place of the method that made it.
};

// Rejects the size with the largest smaller one of the same sign at which a method works.
[[noreturn]] void RejectSize(const SizedTask& task, const std::vector<Method>& methods);

// Returns what the first method to work makes. If none works, it throws what any of them was
// rejected with, and otherwise does as RejectSize does.
Made AtSizeOrReject(const SizedTask& task, const std::vector<Method>& methods);

}  // namespace mechc::worker
