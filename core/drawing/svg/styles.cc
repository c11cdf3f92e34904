#include "core/drawing/svg/styles.h"

#include <algorithm>
#include <array>

#include <absl/strings/ascii.h>
#include <absl/strings/str_split.h>

#include "core/drawing/bounds.h"
#include "core/drawing/text.h"

namespace mechc::drawing {
namespace {

constexpr auto kPaints = std::to_array<std::string_view>({"fill", "stroke", "stroke-dasharray"});
constexpr auto kConcealers =
    std::to_array<std::string_view>({"display", "visibility", "opacity", "clip-path", "mask"});
// A shape's geometry is read only from its attributes, so CSS must not change it.
constexpr auto kGeometry = std::to_array<std::string_view>(
    {"transform", "transform-origin", "transform-box", "translate", "rotate", "scale"});

bool IsAmong(std::span<const std::string_view> names, std::string_view name) {
  return std::ranges::count(names, name) > 0;
}

std::vector<std::string> SplitAt(std::string_view text, char separator) {
  return absl::StrSplit(std::string(text), separator, absl::SkipWhitespace());
}

std::string WithoutComments(std::string_view css) {
  std::string kept;
  for (size_t start = 0; (start = css.find("/*")) != std::string_view::npos;) {
    kept += css.substr(0, start);
    const size_t end = css.find("*/", start + 2);
    css = end != std::string_view::npos ? css.substr(end + 2) : "";
  }
  return kept += css;
}

// A value is only compared, so its start is enough.
std::string ValueOf(std::string_view text) {
  return std::string(Trimmed(text.substr(0, text.find('!'))).substr(0, kMostNameBytes));
}

Properties Declared(std::string_view css) {
  Properties properties;
  for (const std::string& declaration : SplitAt(css, ';')) {
    const size_t colon = declaration.find(':');
    if (colon == std::string::npos) continue;
    const std::string name =
        absl::AsciiStrToLower(absl::StripAsciiWhitespace(declaration.substr(0, colon)));
    if (IsAmong(kPaints, name) || IsAmong(kConcealers, name) || IsAmong(kGeometry, name)) {
      properties[name] = ValueOf(declaration.substr(colon + 1));
    }
  }
  return properties;
}

bool IsSimple(std::string_view selector) {
  const auto is_mark = [](char each) { return each == '.' || each == '#'; };
  return selector.find_first_of(" \t\r\n>+~[:@") == std::string_view::npos &&
         std::ranges::count_if(selector, is_mark) <= 1;
}

}  // namespace

void Styles::Add(const Element& style) {
  for (const std::string& rule : SplitAt(WithoutComments(style.text), '}')) {
    const size_t brace = rule.rfind('{');
    if (brace == std::string::npos) continue;
    const Properties properties = Declared(rule.substr(brace + 1));
    std::string_view selectors = std::string_view(rule).substr(0, brace);
    selectors.remove_prefix(selectors.rfind(';') + 1);  // This skips a statement such as @import.
    ++rule_count_;
    for (const std::string& untrimmed : SplitAt(selectors, ',')) {
      const std::string selector(Trimmed(untrimmed));
      for (const auto& [name, value] : properties) {
        if (IsSimple(selector)) {
          rules_[selector][name] = {value, rule_count_};
        } else if (!IsAmong(kPaints, name)) {
          RefuseElement(style, "sets " + name + " with the selector " + Shown(selector) +
                                   ", which is not read; save the file with inline styles");
        }
      }
    }
  }
}

Properties Styles::Of(const Element& element) const {
  Properties properties;
  for (const auto& [name, value] : element.attributes) {
    if (IsAmong(kPaints, name) || IsAmong(kConcealers, name) || name == "transform-origin") {
      properties[name] = ValueOf(value);
    }
  }

  // The most specific selector wins, and then the last.
  std::map<std::string_view, std::pair<int, size_t>> ranks;
  const auto apply = [&](const std::string& selector, int specificity) {
    const auto rule = rules_.find(selector);
    if (rule == rules_.end()) return;
    for (const auto& [name, declaration] : rule->second) {
      const std::pair rank(specificity, declaration.order);
      if (rank < ranks[name]) continue;
      ranks[name] = rank;
      properties[name] = declaration.value;
    }
  };
  const auto apply_with_name = [&](const std::string& selector, int specificity) {
    apply(selector, specificity);
    apply(element.name + selector, specificity + 1);
  };
  apply("*", 0);
  apply(element.name, 1);
  for (const std::string& name : SplitAt(element["class"], ' ')) apply_with_name("." + name, 2);
  apply_with_name("#" + std::string(element["id"]), 4);
  for (const auto& [name, value] : Declared(WithoutComments(element["style"]))) {
    properties[name] = value;
  }
  return properties;
}

std::optional<std::string_view> GeometryPropertyIn(const Properties& properties) {
  for (const std::string_view name : kGeometry) {
    const auto found = properties.find(name);
    if (found != properties.end() && found->second != "none" && found->second != "0 0") return name;
  }
  return std::nullopt;
}

}  // namespace mechc::drawing
