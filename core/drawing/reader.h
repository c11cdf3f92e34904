// Reads a DXF or SVG file into a custom shape. Nothing here opens a file or a URL, and the work is
// bounded by the limits in bounds.h.
//
//   bytes -> strokes on a sheet -> closed outlines -> bodies -> one custom shape
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/section/section.h"

namespace mechc::drawing {

// The bytes and the text are owned by the caller.
struct Request {
  std::string_view content;
  std::string_view unit{};
  std::vector<std::string_view> layers{};
  std::optional<double> body{};
  std::optional<double> tolerance_mm{};
};

// A message that advises one of the request's fields names its option in these words.
inline constexpr const char* kUnitOption = "(on the command line, with --unit)";
inline constexpr const char* kLayerOption = "(--layer)";
inline constexpr const char* kBodyOption = "(--body)";

struct Tally {
  std::string layer;
  std::string kind;
  std::string_view cause;  // This says why they were left out. It is empty if they were read.
  size_t count;
};

// This is what was read, and what was left out.
struct Account {
  std::string_view format;
  std::string_view unit;
  std::string_view stated_unit;
  double scale_mm = 0;
  std::vector<Tally> tallies;
  size_t body = 0;
  size_t body_count = 0;
  size_t hole_count = 0;
  double widest_gap_mm = 0;
  std::optional<double> tolerance_mm;
};

// Lists what was left out, as in "3 TEXT (annotation)". It is empty if nothing was.
std::string LeftOut(const Account& account);

struct DrawnSection {
  Section section;
  custom::Drawing shape;
  Account account;
};

// Builds the section that the file holds, with the names and parameters of `rest`. The walls are as
// drawn, so min_wall_mm is by default as low as it may be. A fault in the file names "drawing", or
// one of its fields, such as "drawing.unit".
std::optional<DrawnSection> BuildDrawnSection(const Request& request, SectionRequest rest,
                                              Rejection& rejection,
                                              const Checkpoint& checkpoint = NeverStop);

}  // namespace mechc::drawing
