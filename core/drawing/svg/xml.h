#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

// Reads XML with Expat, which is given no way to load an external entity or DTD.
namespace mechc::drawing {

struct Element {
  // A name in SVG's namespace, or in none, is bare. So is xlink:href. Inkscape's start with
  // "inkscape:", and any other with "other:".
  std::string name;
  size_t line = 0;
  std::map<std::string, std::string, std::less<>> attributes{};
  std::string text{};  // Only a style element keeps this.
  std::vector<Element> children{};

  // Returns the value without outer spaces. It is empty if the element lacks the attribute.
  std::string_view operator[](std::string_view attribute) const;
};

// Returns the root element.
Element ParseXml(std::string_view text, bool is_utf8);

std::string_view Trimmed(std::string_view text);

// Refuses an element. `what` completes the sentence "the element ...".
[[noreturn]] void RefuseElement(const Element& element, std::string_view what);

}  // namespace mechc::drawing
