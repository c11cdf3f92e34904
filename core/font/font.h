#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include <freetype/freetype.h>

// The font is built in, so pictures and lettering do not depend on the machine. Text runs from left
// to right.
namespace mechc {

// One reading of the built-in font. Only one thread at a time may use it.
class Font {
 public:
  Font();

  FT_Face face() const { return face_; }

 private:
  // The library owns the face.
  std::unique_ptr<FT_LibraryRec_, decltype(&FT_Done_FreeType)> library_{nullptr, FT_Done_FreeType};
  FT_Face face_ = nullptr;
};

std::u32string CharactersOf(std::string_view utf8);

// Returns false if the character would be drawn wrongly: the font lacks it, or it combines with its
// neighbour, or it is written from right to left.
bool CanDraw(char32_t character);

// Returns the width of UTF-8 text at a size of 1, or nothing if a character cannot be drawn.
std::optional<double> TextWidth(std::string_view text);

}  // namespace mechc
