#include "core/font/font.h"

#include <algorithm>
#include <array>
#include <filesystem>
#include <stdexcept>
#include <unordered_map>

#include <freetype/ftadvanc.h>

asm(R"(
  .pushsection .rodata
  .local mechc_font, mechc_font_end
mechc_font:
  .incbin ")" MECHC_FONT_FILE R"("
mechc_font_end:
  .popsection
)");
extern "C" const FT_Byte mechc_font[], mechc_font_end[];

namespace mechc {
namespace {

struct CharacterRange {
  char32_t first;
  char32_t last;
};

// The font has glyphs in these ranges of Unicode, but setting them in a row does not give the text.
constexpr auto kRangesLeftOut = std::to_array<CharacterRange>({
    {0x00AD, 0x00AD},    // The soft hyphen shows only at the end of a line.
    {0x0488, 0x0489},    // These are the only combining marks that have a width.
    {0x0590, 0x08FF},    // Hebrew, Arabic and the other scripts here run from right to left.
    {0xE000, 0xF8FF},    // Each font has its own meanings for the private use area.
    {0xFB1D, 0xFDFF},    // These are presentation forms of Hebrew and Arabic.
    {0xFE70, 0xFEFF},    // These are more presentation forms of Arabic.
    {0x1EE00, 0x1EEFF},  // These are the letters of Arabic mathematics.
});

// Returns the width of each character that can be drawn.
std::unordered_map<char32_t, double> MeasureFont() {
  const Font font;
  FT_Face face = font.face();
  std::unordered_map<char32_t, double> widths;
  FT_UInt glyph = 0;
  for (FT_ULong character = FT_Get_First_Char(face, &glyph); glyph != 0;
       character = FT_Get_Next_Char(face, character, &glyph)) {
    const bool is_left_out = std::ranges::any_of(kRangesLeftOut, [&](const CharacterRange& range) {
      return character >= range.first && character <= range.last;
    });
    // Combining marks, and the controls that join letters or set a direction, have no width.
    FT_Fixed width = 0;
    if (!is_left_out && FT_Get_Advance(face, glyph, FT_LOAD_NO_SCALE, &width) == 0 && width > 0) {
      widths.emplace(character, static_cast<double>(width) / face->units_per_EM);
    }
  }
  return widths;
}

const std::unordered_map<char32_t, double>& Widths() {
  static const auto widths = MeasureFont();
  return widths;
}

}  // namespace

Font::Font() {
  FT_Library library = nullptr;
  const bool is_started = FT_Init_FreeType(&library) == 0;
  library_.reset(library);
  if (!is_started ||
      FT_New_Memory_Face(library, mechc_font, mechc_font_end - mechc_font, 0, &face_) != 0) {
    throw std::runtime_error("FreeType cannot read the built-in font");
  }
}

// std::filesystem::path is the standard library's only UTF-8 decoder that needs no locale.
std::u32string CharactersOf(std::string_view utf8) {
  return std::filesystem::path(std::u8string(utf8.begin(), utf8.end())).u32string();
}

bool CanDraw(char32_t character) { return Widths().contains(character); }

std::optional<double> TextWidth(std::string_view text) {
  double width = 0;
  for (const char32_t character : CharactersOf(text)) {
    if (!CanDraw(character)) return std::nullopt;
    width += Widths().at(character);
  }
  return width;
}

}  // namespace mechc
