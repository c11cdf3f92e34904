#include "core/drawing/svg/values.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "core/drawing/text.h"
#include "core/rejection/names.h"

namespace mechc::drawing {
namespace {

constexpr auto kAbsoluteUnits = std::to_array<LengthUnit>(
    {{"mm", 1}, {"cm", 10}, {"in", 25.4}, {"pt", 25.4 / 72}, {"pc", 25.4 / 6}, {"q", 0.25}});

[[noreturn]] void RefuseValue(const Element& element, std::string_view attribute,
                              std::string_view wanted) {
  RefuseElement(element, fmt::format("has {}={}, which is not {}", attribute,
                                     Shown(element[attribute]), wanted));
}

void SkipSeparators(std::string_view& text) {
  text.remove_prefix(std::min(text.size(), text.find_first_not_of(", \t\r\n")));
}

std::vector<double> TakeNumbers(std::string_view& text) {
  std::vector<double> numbers;
  for (SkipSeparators(text); const std::optional<double> number = TakeNumber(text);
       SkipSeparators(text)) {
    numbers.push_back(*number);
  }
  return numbers;
}

std::optional<Affine> TransformNamed(std::string_view name, const std::vector<double>& values) {
  const auto is = [&](std::string_view wanted, size_t count) {
    return name == wanted && values.size() == count;
  };
  if (is("matrix", 6)) {
    return Affine{{values[0], values[1]}, {values[2], values[3]}, {values[4], values[5]}};
  }
  if (is("translate", 1)) return Affine::Move({values[0], 0});
  if (is("translate", 2)) return Affine::Move({values[0], values[1]});
  if (is("scale", 1) || is("scale", 2)) return Affine::Scale(values.front(), values.back());
  if (is("rotate", 1)) return Affine::Turn(values[0]);
  if (is("rotate", 3)) {
    const Point pivot{values[1], values[2]};
    return Affine::Move(pivot) * Affine::Turn(values[0]) * Affine::Move(-pivot);
  }
  if (is("skewX", 1)) return Affine{.y = {std::tan(Radians(values[0])), 1}};
  if (is("skewY", 1)) return Affine{.x = {1, std::tan(Radians(values[0]))}};
  return std::nullopt;
}

}  // namespace

std::vector<double> NumbersIn(const Element& element, std::string_view attribute) {
  std::string_view text = element[attribute];
  std::vector<double> numbers = TakeNumbers(text);
  if (!text.empty()) RefuseValue(element, attribute, "a list of numbers");
  return numbers;
}

std::optional<double> LengthIn(const Element& element, std::string_view attribute, double whole) {
  std::string_view text = element[attribute];
  if (text.empty() || text == "auto") return std::nullopt;
  if (const std::optional<double> number = TakeNumber(text)) {
    if (text.empty() || SameName(text, "px")) return number;
    if (text == "%") return *number * whole / 100;
    if (const auto* unit = FindByName(kAbsoluteUnits, text))
      return *number * unit->mm / kMmPerPixel;
  }
  RefuseValue(element, attribute, "a length in mm, cm, in, pt, pc, px or %");
}

std::optional<LengthUnit> UnitIn(const Element& element, std::string_view attribute) {
  std::string_view text = element[attribute];
  const LengthUnit* unit = TakeNumber(text) ? FindByName(kAbsoluteUnits, text) : nullptr;
  return unit != nullptr ? std::optional(*unit) : std::nullopt;
}

Affine TransformOf(const Element& element) {
  Affine whole;
  std::string_view text = element["transform"];
  if (text == "none") return whole;
  for (; !text.empty(); SkipSeparators(text)) {
    const std::string_view name = text.substr(0, text.find('('));
    text.remove_prefix(std::min(text.size(), name.size() + 1));
    const std::optional<Affine> step = TransformNamed(Trimmed(name), TakeNumbers(text));
    if (!step || !text.starts_with(')')) RefuseValue(element, "transform", "a list of transforms");
    text.remove_prefix(1);
    whole = whole * *step;
  }
  return whole;
}

std::optional<Box> ViewBoxOf(const Element& element) {
  const std::vector<double> numbers = NumbersIn(element, "viewBox");
  if (numbers.empty()) return std::nullopt;
  if (numbers.size() != 4 || numbers[2] <= 0 || numbers[3] <= 0) {
    RefuseValue(element, "viewBox", "an x, a y, and a positive width and height");
  }
  const Point corner{numbers[0], numbers[1]};
  return Box{corner, corner + Point{numbers[2], numbers[3]}};
}

Affine ViewportMap(const Element& element, const Box& view, Point size) {
  const std::string_view rule = element["preserveAspectRatio"];
  const auto says = [&](std::string_view word) { return rule.find(word) != std::string::npos; };
  Point scale{size.x / view.Size().x, size.y / view.Size().y};
  if (!says("none")) {
    scale.x = scale.y = says("slice") ? std::max(scale.x, scale.y) : std::min(scale.x, scale.y);
  }
  const auto share = [&](std::string_view least, std::string_view most) {
    if (says(least)) return 0.0;
    return says(most) ? 1 : 0.5;
  };
  const Point margin{(size.x - view.Size().x * scale.x) * share("xMin", "xMax"),
                     (size.y - view.Size().y * scale.y) * share("YMin", "YMax")};
  return Affine::Move(margin) * Affine::Scale(scale.x, scale.y) * Affine::Move(-view.min);
}

}  // namespace mechc::drawing
