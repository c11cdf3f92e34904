#pragma once

#include "core/section/custom/ring.h"

// The exact booleans of a custom section. Every decision is exact, and only results are rounded.
namespace mechc::custom {

// Returns the boundary of what some solid and no void covers, with the material to its left. Each
// side must be a line or an arc of less than half a turn. Bodies that share only a point have a
// ring each, while a hole that touches another ring is part of that ring.
std::vector<Ring> Overlay(const std::vector<Side>& sides);

}  // namespace mechc::custom
