#pragma once

#include "worker/kernel/shapes.h"

// Lets the kernel share the work of one large boolean with a second thread. The kernel gathers the
// results in a fixed order, so they are the same with one thread or two.
namespace mechc::worker {

class SecondCore {
 public:
  // Keeps the kernel from any other use of threads. The worker calls this as it starts.
  static void Reserve();

  // It has no effect if the operands are too little work to repay a thread, or in isolated work.
  explicit SecondCore(const TopoDS_Shape& operands);
  SecondCore(const SecondCore&) = delete;
  SecondCore& operator=(const SecondCore&) = delete;
  ~SecondCore();

  // Only one thread runs whenever this is false.
  static bool IsInUse() { return is_in_use_; }

 private:
  static inline bool is_in_use_ = false;
};

}  // namespace mechc::worker
