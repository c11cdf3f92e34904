#pragma once

#include <string>

#include "core/section/member.h"
#include "mechc/v1/section.pb.h"

namespace mechc::server {

// The bytes of a v1::Section with every parameter set. To fill protobuf's map of them and write it
// out takes half as long as the geometry.
std::string SerializeResolved(const Specification& resolved, const v1::Section& asked);

}  // namespace mechc::server
