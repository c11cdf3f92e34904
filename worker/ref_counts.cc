// OpenCASCADE counts the references to each of its objects by atomic instructions, which take a
// fifth of a part's time. These definitions take the place of the library's own. Like those of
// std::shared_ptr, they are atomic only once the process has a second thread.

#include <Standard_Transient.hxx>
#include <sys/single_threaded.h>

#include "worker/kernel/work_limit.h"

namespace {

int Add(volatile int& count, int change) {
  if (__libc_single_threaded == 0) return __atomic_add_fetch(&count, change, __ATOMIC_ACQ_REL);
  const int sum = count + change;
  count = sum;
  return sum;
}

}  // namespace

void Standard_Transient::IncrementRefCounter() const {
  Add(myRefCount_, 1);
  mechc::worker::WorkLimit::CountReference();
}

int Standard_Transient::DecrementRefCounter() const { return Add(myRefCount_, -1); }
