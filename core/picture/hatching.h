#pragma once

#include <string>
#include <vector>

#include "core/picture/page.h"

// Marks the cut faces of a section. Each body has a tint and a slope of hatching by its index, and
// two bodies look alike only if their indices differ by a multiple of 28.
namespace mechc {

// Fills, hatches and outlines what the polygons enclose, by the even-odd rule.
void AddCutFaces(const std::vector<Polygon>& outlines, size_t body, Page& page);

struct KeyEntry {
  size_t body;
  std::string name;
};

// Adds a row with a sample of each body's hatching and its name, as many as fit across the page.
void AddHatchingKey(const std::vector<KeyEntry>& entries, Point start, Page& page);

}  // namespace mechc
