#pragma once

#include <optional>

#include "core/drawing/svg/xml.h"

// Finds the few properties of an element that decide whether it is an outline. They come from its
// attributes, from the style sheets in the file, and from its `style`.
namespace mechc::drawing {

using Properties = std::map<std::string, std::string, std::less<>>;

class Styles {
 public:
  // Adds the rules of a style element. A selector may be a name, a class, an id, or a name with one
  // of those. Any other is refused if its rule could hide or move a shape.
  void Add(const Element& style);

  // Returns the element's own properties, without those that it inherits.
  Properties Of(const Element& element) const;

  // Returns whether a rule that was passed over sets a fill or a stroke.
  bool has_unread_paint() const { return has_unread_paint_; }

 private:
  struct Declaration {
    std::string value;
    size_t order;
  };

  // For each selector, this has the last declaration of each property.
  std::map<std::string, std::map<std::string, Declaration>, std::less<>> rules_;
  size_t declaration_count_ = 0;
  bool has_unread_paint_ = false;
};

// Returns the name of a property that would move or reshape the element, if it has one.
std::optional<std::string_view> GeometryPropertyIn(const Element& element,
                                                   const Properties& properties);

}  // namespace mechc::drawing
