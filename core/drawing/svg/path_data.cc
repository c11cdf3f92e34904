// SVG++'s grammar compiles slowly, so only this file includes it.

#include "core/drawing/svg/path_data.h"

#include <algorithm>

#include <absl/strings/ascii.h>
#include <svgpp/parser/grammar/path_data.hpp>

#include "core/drawing/bounds.h"
#include "core/drawing/refusal.h"
#include "core/drawing/text.h"

namespace mechc::drawing {
namespace {

using Absolute = svgpp::tag::coordinate::absolute;
using Relative = svgpp::tag::coordinate::relative;

// Takes the commands of a path. SVG++ chooses the names of the public methods.
// NOLINTBEGIN(readability-identifier-naming)
class Pen {
 public:
  explicit Pen(bool closes_all) : closes_all_(closes_all) {}

  std::vector<Trace> TakeSubpaths() { return std::move(subpaths_); }

  void path_move_to(double x, double y, auto mode) {
    const Point to = At(x, y, mode);
    path_exit();
    start_ = to;
    MoveTo(to);
  }

  void path_line_to(double x, double y, auto mode) { LineTo(At(x, y, mode)); }

  void path_line_to_ortho(double value, bool is_horizontal, auto mode) {
    const Point both = At(value, value, mode);
    LineTo(is_horizontal ? Point{both.x, here_.y} : Point{here_.x, both.y});
  }

  void path_cubic_bezier_to(double x1, double y1, double x2, double y2, double x, double y,
                            auto mode) {
    CurveThrough({here_, At(x1, y1, mode), At(x2, y2, mode), At(x, y, mode)});
  }

  void path_cubic_bezier_to(double x2, double y2, double x, double y, auto mode) {
    CurveThrough({here_, Reflected(3), At(x2, y2, mode), At(x, y, mode)});
  }

  void path_quadratic_bezier_to(double x1, double y1, double x, double y, auto mode) {
    CurveThrough({here_, At(x1, y1, mode), At(x, y, mode)});
  }

  void path_quadratic_bezier_to(double x, double y, auto mode) {
    CurveThrough({here_, Reflected(2), At(x, y, mode)});
  }

  // The arc is found where the ellipse is a unit circle. Radii that are too small are enlarged.
  void path_elliptical_arc_to(double rx, double ry, double angle_deg, bool is_large,
                              bool is_positive, double x, double y, auto mode) {
    const Point to = At(x, y, mode);
    if (std::min(rx, ry) < kToleranceMm || to == here_) return LineTo(to);
    Checked({std::max(rx, ry), angle_deg});
    const Point chord =
        (Affine::Scale(1 / rx, 1 / ry) * Affine::Turn(-angle_deg)).OfVector(to - here_);
    // A half turn is taken as exact, since a root would magnify the rounding of its radius.
    constexpr double kRounding = 1e-12;
    const double sine = Length(chord) / 2;
    const double small = 2 * std::asin(sine > 1 - kRounding ? 1 : sine);
    const double sweep = (is_large ? kWholeTurn - small : small) * (is_positive ? 1 : -1);
    if (small < kRounding) return LineTo(to);
    Add(EllipseArc{ArcThrough({}, chord, sweep),
                   Affine::Move(here_) * Affine::Turn(angle_deg) * Affine::Scale(rx, ry)},
        to);
  }

  void path_close_subpath() {
    if (!trace_.empty()) {
      LineTo(start_);
      subpaths_.push_back(std::exchange(trace_, {}));
    }
    MoveTo(start_);
  }

  void path_exit() {
    if (closes_all_) path_close_subpath();
    if (!trace_.empty()) subpaths_.push_back(std::exchange(trace_, {}));
  }

 private:
  static Point Checked(Point point) {
    if (std::abs(point.x) <= kLargestNumber && std::abs(point.y) <= kLargestNumber) return point;
    Refuse(Reason::kOutOfRange, "has a path with a number that is far too large");
  }

  static Point At(double x, double y, Absolute /*mode*/) { return Checked({x, y}); }
  Point At(double x, double y, Relative /*mode*/) const { return Checked(here_ + Point{x, y}); }

  // Returns the first pole of a curve that goes smoothly on from the last, if that has this degree.
  Point Reflected(size_t degree) const {
    return degree == last_degree_ ? here_ * 2 - last_pole_ : here_;
  }

  void MoveTo(Point to) {
    here_ = to;
    last_degree_ = 0;
  }

  void Add(Piece piece, Point end) {
    RequireAtMost(kMostEdges, ++piece_count_, "lines and curves in one path");
    trace_.push_back(std::move(piece));
    MoveTo(end);
  }

  void LineTo(Point to) { Add(Edge{here_, to}, to); }

  void CurveThrough(const Polygon& poles) {
    Add(Bezier(poles), poles.back());
    last_degree_ = poles.size() - 1;
    last_pole_ = poles[last_degree_ - 1];
  }

  bool closes_all_;
  Point start_;
  Point here_;
  Point last_pole_;
  size_t last_degree_ = 0;
  size_t piece_count_ = 0;
  Trace trace_;
  std::vector<Trace> subpaths_;
};
// NOLINTEND(readability-identifier-naming)

}  // namespace

std::vector<Trace> SubpathsOf(const Element& path, bool closes_all) {
  using Grammar = svgpp::path_data_grammar<const char*, Pen, double>;
  static const Grammar grammar;
  const std::string_view data = path["d"];
  if (data == "none") return {};
  const char* reached = data.data();
  // The grammar's tables hold only ASCII.
  const char* end = std::ranges::find_if_not(data, absl::ascii_isascii);
  Pen pen(closes_all);
  boost::spirit::qi::phrase_parse(reached, end, grammar(boost::phoenix::ref(pen)),
                                  Grammar::skipper_type());
  const std::string_view rest = data.substr(static_cast<size_t>(reached - data.data()));
  if (!rest.empty()) RefuseElement(path, "has bad path data, from " + Shown(rest));
  return pen.TakeSubpaths();
}

}  // namespace mechc::drawing
