// OpenCASCADE counts the references to each of its objects by atomic instructions, which take a
// fifth of a part's time. These definitions take the place of the library's own. They are atomic
// only while the worker runs a second thread.

#include <Standard_Transient.hxx>

#include "worker/kernel/second_core.h"
#include "worker/kernel/work_limit.h"

namespace {

int Add(volatile int& count, int change) {
  if (mechc::worker::SecondCore::IsInUse())
    return __atomic_add_fetch(&count, change, __ATOMIC_ACQ_REL);
  const int sum = count + change;
  count = sum;
  return sum;
}

}  // namespace

void Standard_Transient::IncrementRefCounter() const {
  Add(myRefCount_, 1);
  if (!mechc::worker::SecondCore::IsInUse()) mechc::worker::WorkLimit::CountReference();
}

int Standard_Transient::DecrementRefCounter() const { return Add(myRefCount_, -1); }
