#pragma once

#include "core/picture/page.h"

// Sets small labels on a crowded page, so that none covers another.
namespace mechc {

class Tags {
 public:
  explicit Tags(Page& page) : page_(page) {}

  // Sets the text at the first of the places where it is clear, or else leaves it out. The font
  // must be able to draw it.
  void Add(const std::string& text, std::initializer_list<Point> places, Colour colour);

  size_t left_out() const { return left_out_; }

 private:
  Page& page_;
  std::vector<Box> taken_;
  size_t left_out_ = 0;
};

}  // namespace mechc
