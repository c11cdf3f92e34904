#include "core/font/lettering.h"

#include <algorithm>
#include <array>
#include <stdexcept>

#include <utf8proc.h>

#include "core/font/font.h"

namespace mechc {
namespace {

using Letter = std::vector<Contour>;

const FT_GlyphSlotRec& Load(FT_Face face, FT_UInt glyph) {
  if (FT_Load_Glyph(face, glyph, FT_LOAD_NO_SCALE) != 0)
    throw std::runtime_error("FreeType cannot read a glyph of the built-in font");
  return *face->glyph;
}

// A TrueType contour is a ring of points. A run of points that are off the curve, with the one on
// the curve at each end, is the poles of a uniform quadratic B-spline.
Contour ContourThrough(std::vector<std::pair<Point, bool>> ring) {
  if (std::ranges::none_of(ring, &std::pair<Point, bool>::second))
    ring.emplace_back((ring.front().first + ring.back().first) / 2, true);
  std::ranges::rotate(ring, std::ranges::find(ring, true, &std::pair<Point, bool>::second));
  ring.push_back(ring.front());

  Contour contour;
  Polygon poles;
  for (const auto& [point, is_on_curve] : ring) {
    if (poles.empty() || point != poles.back()) poles.push_back(point);
    if (!is_on_curve || poles.size() == 1) continue;
    if (poles.size() == 2) {
      contour.emplace_back(Edge{poles.front(), poles.back()});
    } else {
      std::vector<double> knots{0, 0};
      for (size_t i = 0; i + 1 < poles.size(); ++i) knots.push_back(static_cast<double>(i));
      knots.resize(knots.size() + 2, knots.back());
      contour.emplace_back(Spline{2, poles, knots});
    }
    poles = {point};
  }
  return ReversedContour(std::move(contour));  // TrueType has the ink to the right.
}

Letter LetterOf(const FT_Outline& outline, double scale) {
  Letter letter;
  for (int i = 0, first = 0; i < outline.n_contours; first = outline.contours[i++] + 1) {
    std::vector<std::pair<Point, bool>> ring;
    for (int j = first; j <= outline.contours[i]; ++j) {
      const auto [x, y] = outline.points[j];
      ring.emplace_back(Point{static_cast<double>(x), static_cast<double>(y)} * scale,
                        FT_CURVE_TAG(outline.tags[j]) == FT_CURVE_TAG_ON);
    }
    if (ring.size() > 2) letter.push_back(ContourThrough(std::move(ring)));
  }
  return letter;
}

// Appends the letters of one line, whose baseline is at this height.
void SetLine(std::u32string_view line, Alignment alignment, double baseline, double scale,
             FT_Face face, std::vector<Letter>& letters) {
  std::vector<std::pair<Letter, FT_Pos>> placed;
  FT_Pos pen = 0;
  FT_Pos left = 0;
  FT_Pos right = 0;
  FT_UInt before = 0;
  for (const char32_t character : line) {
    const FT_UInt glyph = FT_Get_Char_Index(face, character);
    FT_Vector kerning{};
    FT_Get_Kerning(face, before, glyph, FT_KERNING_UNSCALED, &kerning);
    pen += kerning.x;
    const FT_GlyphSlotRec& slot = Load(face, glyph);
    const FT_Glyph_Metrics& metrics = slot.metrics;
    if (before == 0) left = metrics.horiBearingX;
    // A space at the end of a line counts with its whole width.
    right = pen + (metrics.width > 0 ? metrics.horiBearingX + metrics.width : metrics.horiAdvance);
    placed.emplace_back(LetterOf(slot.outline, scale), pen);
    pen += metrics.horiAdvance;
    before = glyph;
  }
  const double anchor = std::lerp(left, right, static_cast<int>(alignment) / 2.0);
  for (auto& [letter, x] : placed) {
    const Point origin{(static_cast<double>(x) - anchor) * scale, baseline};
    for (Contour& contour : letter) contour = Placed(std::move(contour), origin, 0);
    if (!letter.empty()) letters.push_back(std::move(letter));
  }
}

}  // namespace

std::u32string LettersOf(std::string_view utf8) {
  const std::u32string characters = CharactersOf(utf8);
  std::vector<utf8proc_int32_t> codes(characters.begin(), characters.end());
  const auto count =
      utf8proc_normalize_utf32(codes.data(), std::ssize(codes),
                               static_cast<utf8proc_option_t>(UTF8PROC_COMPOSE | UTF8PROC_NLF2LF));
  return {codes.begin(), codes.begin() + count};
}

std::string Utf8Of(const std::u32string& letters) {
  std::string text;
  for (const char32_t letter : letters) {
    std::array<utf8proc_uint8_t, 4> bytes{};
    const auto count = utf8proc_encode_char(static_cast<utf8proc_int32_t>(letter), bytes.data());
    text.append(bytes.begin(), bytes.begin() + count);
  }
  return text;
}

std::vector<Letter> SetText(const std::u32string& text, Alignment alignment) {
  const Font font;
  FT_Face face = font.face();
  const double scale =
      1 / static_cast<double>(Load(face, FT_Get_Char_Index(face, 'H')).metrics.height);
  const double spacing = face->height * scale;
  double baseline = (spacing * static_cast<double>(std::ranges::count(text, '\n')) - 1) / 2;
  std::vector<Letter> letters;
  for (size_t start = 0; start <= text.size(); baseline -= spacing) {
    const size_t end = std::min(text.find('\n', start), text.size());
    SetLine(std::u32string_view(text).substr(start, end - start), alignment, baseline, scale, face,
            letters);
    start = end + 1;
  }
  return letters;
}

}  // namespace mechc
