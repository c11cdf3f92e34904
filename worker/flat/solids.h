#pragma once

#include "worker/flat/stacking.h"
#include "worker/query/body.h"

// Makes a stack's faces in the kernel's terms, with no boolean.
namespace mechc::worker::flat {

// `to_world` turns the arrangement's plane into its place. Throws Declined unless each edge joins
// two faces that run opposite ways along it, and each skin holds material and not a cavity.
Body BodyOf(const Stacked& stacked, const gp_Trsf& to_world);

}  // namespace mechc::worker::flat
