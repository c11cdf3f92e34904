#include "core/drawing/svg/styles.h"

#include <algorithm>
#include <array>

#include <absl/strings/ascii.h>

#include "core/drawing/bounds.h"
#include "core/drawing/refusal.h"
#include "core/drawing/text.h"

namespace mechc::drawing {
namespace {

constexpr auto kPaints = std::to_array<std::string_view>(
    {"fill", "fill-opacity", "fill-rule", "stroke", "stroke-dasharray"});
constexpr auto kConcealers =
    std::to_array<std::string_view>({"display", "visibility", "opacity", "clip-path", "mask"});
// A shape's geometry is read only from its attributes, so CSS must not change it.
constexpr auto kGeometry =
    std::to_array<std::string_view>({"transform", "transform-origin", "transform-box", "translate",
                                     "rotate", "scale", "d", "r", "rx", "ry", "cx", "cy"});

bool IsAmong(std::span<const std::string_view> names, std::string_view name) {
  return std::ranges::count(names, name) > 0;
}

// Visits each part of the text between two separators, unless it has only spaces.
void ForEachPart(std::string_view text, char separator, const auto& visit) {
  while (!text.empty()) {
    const std::string_view part = text.substr(0, text.find(separator));
    text.remove_prefix(std::min(text.size(), part.size() + 1));
    if (!Trimmed(part).empty()) visit(Trimmed(part));
  }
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
  ForEachPart(css, ';', [&](std::string_view declaration) {
    const size_t colon = declaration.find(':');
    if (colon == std::string_view::npos) return;
    const std::string name =
        absl::AsciiStrToLower(std::string(Trimmed(declaration.substr(0, colon))));
    if (IsAmong(kPaints, name) || IsAmong(kConcealers, name) || IsAmong(kGeometry, name)) {
      properties[name] = ValueOf(declaration.substr(colon + 1));
    }
  });
  return properties;
}

bool IsSimple(std::string_view selector) {
  const auto is_mark = [](char each) { return each == '.' || each == '#'; };
  return selector.find_first_of(" \t\r\n>+~[:@") == std::string_view::npos &&
         std::ranges::count_if(selector, is_mark) <= 1;
}

}  // namespace

void Styles::Add(const Element& style) {
  ForEachPart(WithoutComments(style.text), '}', [&](std::string_view rule) {
    const size_t brace = rule.rfind('{');
    if (brace == std::string_view::npos) return;
    const Properties properties = Declared(rule.substr(brace + 1));
    std::string_view selectors = rule.substr(0, brace);
    selectors.remove_prefix(selectors.rfind(';') + 1);  // This skips a statement such as @import.
    ForEachPart(selectors, ',', [&](std::string_view selector) {
      for (const auto& [name, value] : properties) {
        RequireAtMost(kMostEntities, ++declaration_count_, "declarations in its style sheets");
        if (IsSimple(selector)) {
          rules_[std::string(selector)][name] = {value, declaration_count_};
        } else if (IsAmong(kPaints, name)) {
          has_unread_paint_ = true;
        } else {
          RefuseElement(style, "sets " + name + " with the selector " + Shown(selector) +
                                   ", which is not read; save the file with inline styles");
        }
      }
    });
  });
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
  ForEachPart(element["class"], ' ',
              [&](std::string_view name) { apply_with_name("." + std::string(name), 2); });
  apply_with_name("#" + std::string(element["id"]), 4);
  for (const auto& [name, value] : Declared(WithoutComments(element["style"]))) {
    properties[name] = value;
  }
  return properties;
}

std::optional<std::string_view> GeometryPropertyIn(const Element& element,
                                                   const Properties& properties) {
  for (const std::string_view name : kGeometry) {
    if (name.starts_with("transform-") && element["transform"].empty()) continue;
    const auto found = properties.find(name);
    if (found != properties.end() && found->second != "none" && found->second != "0 0") return name;
  }
  return std::nullopt;
}

}  // namespace mechc::drawing
