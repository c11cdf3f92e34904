#pragma once

#include <span>

#include "core/picture/page.h"

// Sets small labels on a crowded page, so that none covers another.
namespace mechc {

class Tags {
 public:
  explicit Tags(Page& page) : page_(page) {}

  // Sets the text over the first of the places where it is clear, or else beside the first place.
  void Cover(const std::string& text, std::span<const Point> places, Colour colour);

  // Sets the text near the place, with a line to it. If there is no room, the text is left out.
  // The font must be able to draw it.
  void PointTo(const std::string& text, Point place, Colour colour);

  size_t left_out() const { return left_out_; }

 private:
  static Point HalfSizeOf(const std::string& text);
  bool IsClear(const Box& box) const;
  void Set(const std::string& text, const Box& box, Colour colour);

  Page& page_;
  std::vector<Box> taken_;
  size_t left_out_ = 0;
};

}  // namespace mechc
