#include "core/section/standard/shapes.h"

#include <algorithm>
#include <cmath>
#include <iterator>

#include <absl/strings/ascii.h>
#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>
#include <fmt/format.h>

#include "core/rejection/names.h"
#include "core/section/standard/designation.h"
#include "core/section/standard/kindred.h"
#include "core/section/standard/plain_profiles.h"

namespace mechc {
namespace {

constexpr size_t kSuggestionCount = 5;

// The columns of a table are the first parameters of its profile. The others take their defaults.
StandardShape ShapeIn(const std::string& line, const Profile& profile) {
  const std::vector<std::string> cells = absl::StrSplit(line, ',');
  StandardShape shape{cells.front(), &profile, {}};
  for (size_t i = 0; i < profile.parameters.size(); ++i) {
    const Parameter& parameter = profile.parameters[i];
    if (i + 1 < cells.size()) {
      shape.values[i] = std::stod(cells[i + 1]);
    } else {
      shape.values[i] = parameter.default_value ? *parameter.default_value
                                                : parameter.default_rule.apply(shape.values);
    }
  }
  return shape;
}

Series ReadSeries(std::string_view name, std::string_view profile, std::string_view description) {
  Series series{name, description, FindByName(PlainProfiles(), profile), {}};
  const std::string file =
      absl::StrReplaceAll(absl::AsciiStrToLower(std::string(name)), {{" ", "_"}});
  const std::vector<std::string> lines =
      absl::StrSplit(std::string(ShapeTables().at(file)), '\n', absl::SkipEmpty());
  for (size_t i = 1; i < lines.size(); ++i) {
    series.shapes.push_back(ShapeIn(lines[i], *series.profile));
  }
  return series;
}

const std::map<Designation, const StandardShape*>& ShapesByDesignation() {
  static const auto shapes = [] {
    std::map<Designation, const StandardShape*> all;
    for (const Series& series : StandardSeries()) {
      for (const StandardShape& shape : series.shapes) {
        all.emplace(ReadDesignation(shape.name).value(), &shape);
      }
    }
    return all;
  }();
  return shapes;
}

// Counts the letters that only one of the two has, so a swap counts as nothing.
size_t LettersApart(std::string a, std::string b) {
  std::ranges::sort(a);
  std::ranges::sort(b);
  std::string unshared;
  std::ranges::set_symmetric_difference(a, b, std::back_inserter(unshared));
  return unshared.size();
}

// Sums the shares by which the sizes differ. The first two may have been swapped.
double SizesApart(std::vector<double> given, const std::vector<double>& listed) {
  if (given.size() == 3 && given[0] < given[1]) std::swap(given[0], given[1]);
  double apart = given.size() == listed.size() ? 0 : 1;
  for (size_t i = 0; i < std::min(given.size(), listed.size()); ++i) {
    apart += std::abs(given[i] - listed[i]) / std::max(given[i], listed[i]);
  }
  return apart;
}

std::vector<const StandardShape*> NearestShapes(const std::vector<Designation>& designations) {
  std::multimap<std::pair<size_t, double>, const StandardShape*> near;
  for (const auto& [letters, sizes] : designations) {
    // A name with no size is more likely a profile's, unless it is just that of a series.
    const size_t most_apart = sizes.empty() ? 0 : std::min<size_t>(2, letters.size() - 1);
    for (const auto& [listed, shape] : ShapesByDesignation()) {
      const size_t apart = LettersApart(letters, listed.letters);
      if (apart > most_apart || (sizes.empty() && letters != listed.letters)) continue;
      near.emplace(std::pair(apart, SizesApart(sizes, listed.sizes)), shape);
      if (near.size() > kSuggestionCount) near.erase(std::prev(near.end()));
    }
  }
  return Mapped(near, [](const auto& entry) { return entry.second; });
}

}  // namespace

const std::vector<Series>& StandardSeries() {
  static const std::vector<Series> all{
      ReadSeries("IPE", "I", "European I beams, to EN 10365"),
      ReadSeries("HEA", "I", "European wide flange beams, light, to EN 10365"),
      ReadSeries("HEB", "I", "European wide flange beams, to EN 10365"),
      ReadSeries("HEM", "I", "European wide flange beams, heavy, to EN 10365"),
      ReadSeries("UPN", "Channel", "European channels with sloping flanges, to EN 10365"),
      ReadSeries("UPE", "Channel", "European channels with parallel flanges, to EN 10365"),
      ReadSeries("L", "Angle", "European equal and unequal angles"),
      ReadSeries("RHS", "Tube", "Rectangular hollow sections, hot-finished, to EN 10210"),
      ReadSeries("SHS", "Tube", "Square hollow sections, hot-finished, to EN 10210"),
      ReadSeries("CHS", "Pipe", "Circular hollow sections, hot-finished, to EN 10210"),
      ReadSeries("W", "I", "AISC wide flange beams"),
      ReadSeries("C", "Channel", "AISC channels with sloping flanges"),
      ReadSeries("AISC L", "Angle", "AISC equal and unequal angles"),
      ReadSeries("HSS", "Tube",
                 "AISC rectangular and square hollow sections, with the design wall"),
      ReadSeries("Round HSS", "Pipe", "AISC round hollow sections, with the design wall"),
  };
  return all;
}

const StandardShape* FindStandardShape(std::string_view name) {
  const std::optional<Designation> designation = ReadDesignation(name);
  if (!designation || designation->sizes.empty()) return nullptr;
  // A round HSS is named in decimals. With a fraction, the caller may well mean a square one.
  if (designation->letters == "HSS" && designation->sizes.size() == 2 &&
      name.find('/') != std::string_view::npos) {
    return nullptr;
  }
  const auto found = ShapesByDesignation().find(*designation);
  return found == ShapesByDesignation().end() ? nullptr : found->second;
}

std::optional<Violation> UnknownShape(std::string_view name) {
  // A name that cannot be read, such as "IPE 3 00", is judged by its longest start that can.
  std::string_view start = Excerpt(name);
  while (!ReadDesignation(start)) start.remove_suffix(1);
  const std::optional<Designation> given = ReadDesignation(start);
  if (!given || given->letters.empty()) return std::nullopt;

  Violation violation{Scope::kSection, "profile", Reason::kUnknownProfile,
                      fmt::format("profile {} is not known; ", Quoted(name))};
  if (const std::optional<std::string_view> plain = PlainProfileFor(*given)) {
    violation.allowed.emplace_back(*plain);
    violation.message +=
        fmt::format("there is no table of {} shapes, so give its dimensions to the profile {}",
                    given->letters, *plain);
    return violation;
  }
  const std::vector<const StandardShape*> nearest = NearestShapes(KindredOf(*given));
  if (nearest.empty()) return std::nullopt;
  for (const StandardShape* shape : nearest) violation.allowed.push_back(shape->name);
  if (InAiscUnits(*given))
    violation.message += "AISC's shapes go by their names in inches, in which ";
  violation.message +=
      fmt::format("the nearest standard shapes are {}, and the profile {} takes any dimensions",
                  fmt::join(violation.allowed, ", "), nearest.front()->profile->name);
  return violation;
}

}  // namespace mechc
