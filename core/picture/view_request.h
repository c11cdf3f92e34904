#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

// What a caller may ask to see of a part, as plain values. The command line reads the words too.
namespace mechc {

using Triple = std::array<double, 3>;

inline constexpr size_t kMostViews = 12;

struct ViewWord {
  std::string_view name;
  Triple from;  // The direction from the part toward the viewer.
  // The word that names the picture. It differs from `name` only for an axis.
  std::string_view picture = name;
};

inline constexpr auto kViewWords = std::to_array<ViewWord>({
    {"front", {0, -1, 0}},
    {"back", {0, 1, 0}},
    {"left", {-1, 0, 0}},
    {"right", {1, 0, 0}},
    {"side", {1, 0, 0}},
    {"top", {0, 0, 1}},
    {"bottom", {0, 0, -1}},
    {"iso", {1, -1, 1}},
    {"+x", {1, 0, 0}, "right"},
    {"-x", {-1, 0, 0}, "left"},
    {"+y", {0, 1, 0}, "back"},
    {"-y", {0, -1, 0}, "front"},
    {"+z", {0, 0, 1}, "top"},
    {"-z", {0, 0, -1}, "bottom"},
});

// These are the pictures of FORMAT_PNG, in their order.
inline constexpr std::array<std::string_view, 4> kStandardViews{"front", "side", "top", "iso"};

struct SectionWord {
  std::string_view name;
  Triple normal;  // An offset counts along this positive axis, as a sketch's does.
  Triple from;    // The section is seen from here unless the caller says otherwise.
};

inline constexpr auto kSectionWords = std::to_array<SectionWord>({
    {"xy", {0, 0, 1}, {0, 0, 1}},
    {"xz", {0, 1, 0}, {0, -1, 0}},
    {"yz", {1, 0, 0}, {1, 0, 0}},
});

// The plane lies `offset` along its normal from its origin. With neither, it passes through the
// centre of the part's bounding box. Otherwise the one that is missing is zero.
struct SectionPlane {
  Triple normal{};
  std::optional<Triple> origin{};
  std::optional<double> offset{};
  std::optional<Triple> u{};  // This runs to the right when the plane is seen from its normal.
};

// No direction in a request is zero, and no section is seen edge on.
struct ViewRequest {
  std::string name;         // No other picture of the same part has this name.
  std::string path;         // A rejection calls the view this, such as "views[2]".
  std::string_view word{};  // The entry of kViewWords that was asked for, if any.
  Triple from{};
  std::optional<SectionPlane> section{};
};

}  // namespace mechc
