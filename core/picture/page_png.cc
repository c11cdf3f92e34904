#include "core/picture/page_png.h"

#include <algorithm>
#include <memory>
#include <stdexcept>

#include <cairo-ft.h>

#include "core/font/font.h"

namespace mechc {
namespace {

// The face is never freed, and Cairo locks it for each use.
cairo_font_face_t* FontFace() {
  static const Font* const font = new Font();
  static cairo_font_face_t* const face =
      cairo_ft_font_face_create_for_ft_face(font->face(), FT_LOAD_NO_HINTING);
  return face;
}

void SetColour(cairo_t* cairo, Colour colour) {
  const auto part = [colour](int shift) { return (colour >> shift & 0xff) / 255.0; };
  cairo_set_source_rgb(cairo, part(16), part(8), part(0));
}

void Trace(cairo_t* cairo, const Path& path) {
  cairo_move_to(cairo, path.front().from.x, path.front().from.y);
  for (const Edge& edge : path) {
    if (edge.IsArc()) {
      const double start = std::atan2(edge.from.y - edge.centre.y, edge.from.x - edge.centre.x);
      const auto arc = edge.sweep > 0 ? cairo_arc : cairo_arc_negative;
      arc(cairo, edge.centre.x, edge.centre.y, edge.radius, start, start + edge.sweep);
    } else {
      cairo_line_to(cairo, edge.to.x, edge.to.y);
    }
  }
}

void Paint(cairo_t* cairo, const Figure& figure) {
  for (const Path& path : figure.paths) Trace(cairo, path);
  if (figure.fill) {
    cairo_set_fill_rule(cairo,
                        figure.is_union ? CAIRO_FILL_RULE_WINDING : CAIRO_FILL_RULE_EVEN_ODD);
    SetColour(cairo, *figure.fill);
    cairo_fill_preserve(cairo);
  }
  SetColour(cairo, figure.stroke);
  cairo_set_line_width(cairo, figure.stroke_width);
  cairo_stroke(cairo);
}

void Paint(cairo_t* cairo, const Label& label) {
  cairo_matrix_t upright;
  cairo_matrix_init_scale(&upright, label.size, -label.size);
  cairo_set_font_matrix(cairo, &upright);
  cairo_text_extents_t extents;
  cairo_text_extents(cairo, label.text.c_str(), &extents);
  const double halves = label.anchor;
  cairo_move_to(cairo, label.Baseline().x - extents.x_advance * halves / 2, label.Baseline().y);
  SetColour(cairo, label.colour);
  cairo_show_text(cairo, label.text.c_str());
  cairo_new_path(cairo);
}

cairo_status_t Append(void* file, const unsigned char* bytes, unsigned int count) {
  static_cast<std::string*>(file)->append(reinterpret_cast<const char*>(bytes), count);
  return CAIRO_STATUS_SUCCESS;
}

void Check(cairo_status_t status) {
  if (status != CAIRO_STATUS_SUCCESS) throw std::runtime_error(cairo_status_to_string(status));
}

}  // namespace

std::string WritePng(const Page& page, std::span<const Colour> paper) {
  const int width = static_cast<int>(page.size.x * kPixelsPerMm);
  const int height = static_cast<int>(page.size.y * kPixelsPerMm);
  std::vector<Colour> pixels(static_cast<size_t>(width) * height, kPaper);
  for (size_t start = 0; start < paper.size(); start += width) {
    std::ranges::copy(paper.subspan(start, width), &pixels[pixels.size() - start - width]);
  }

  const std::unique_ptr<cairo_surface_t, decltype(&cairo_surface_destroy)> surface(
      cairo_image_surface_create_for_data(reinterpret_cast<unsigned char*>(pixels.data()),
                                          CAIRO_FORMAT_RGB24, width, height, 4 * width),
      cairo_surface_destroy);
  const std::unique_ptr<cairo_t, decltype(&cairo_destroy)> context(cairo_create(surface.get()),
                                                                   cairo_destroy);
  cairo_t* cairo = context.get();
  cairo_translate(cairo, 0, height);
  cairo_scale(cairo, kPixelsPerMm, -kPixelsPerMm);
  cairo_set_line_cap(cairo, CAIRO_LINE_CAP_ROUND);
  cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
  cairo_set_font_face(cairo, FontFace());
  for (const Figure& figure : page.figures) Paint(cairo, figure);
  for (const Label& label : page.labels) Paint(cairo, label);
  Check(cairo_status(cairo));

  std::string file;
  Check(cairo_surface_write_to_png_stream(surface.get(), Append, &file));
  return file;
}

}  // namespace mechc
