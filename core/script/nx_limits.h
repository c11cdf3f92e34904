#pragma once

#include "core/history/history.h"
#include "core/rejection/rejection.h"

namespace mechc {

// Rejects each step that NX would refuse, or might give another shape. True if there is none.
bool CheckNxCanExpress(const part::Plan& plan, Rejection& rejection);

}  // namespace mechc
