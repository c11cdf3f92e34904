#pragma once

#include "worker/checks/blend.h"

// Makes a blend by the kernel's own operation, as a script does.
namespace mechc::worker {

// This is thrown if the kernel would blend other edges than those asked for, at any size.
struct WrongEdges : std::runtime_error {
  using runtime_error::runtime_error;
};

// The result is checked to that fit. The body may be spoilt. Throws Unsound.
Body BlendedByKernel(const Body& body, const Blending& blending, Fit fit, const part::Step& maker);

}  // namespace mechc::worker
