#pragma once

#include <map>
#include <set>

#include "core/drawing/arc_fitter.h"
#include "core/drawing/reader.h"

// The reader of each format draws on a sheet. The sheet chooses the unit and the layers, counts
// what is read and what is left out, and keeps the strokes as lines and arcs in mm.
namespace mechc::drawing {

struct LengthUnit {
  std::string_view name;
  double mm;
};

// These are the causes for which an entity is left out.
inline constexpr std::string_view kAnnotation = "annotation";
inline constexpr std::string_view kOtherLayer = "other layer";
inline constexpr std::string_view kHidden = "hidden";
inline constexpr std::string_view kPaperSpace = "paper space";
inline constexpr std::string_view kDashed = "dashed";
inline constexpr std::string_view kBackground = "background";
inline constexpr std::string_view kDoubled = "doubled";
inline constexpr std::string_view kStray = "stray";
inline constexpr std::string_view kCovered = "covered";

inline constexpr std::string_view kWhite = "#ffffff";

struct Label {
  std::string layer;
  std::string kind;

  friend auto operator<=>(const Label&, const Label&) = default;
};

struct Look {
  // A stroke with such a cause is left out, unless the drawing has nothing better.
  std::string_view doubt{};
  // The rest say how an SVG shows it. A paint is empty for none, and "#rrggbb" if it is known.
  std::string_view fill{};
  std::string_view line{};
  size_t element = 0;  // A later element is painted over an earlier one.
  bool is_even_odd = false;
  bool is_alone = false;  // It is its element's only outline, so the fill covers all within it.
  bool covers_page = false;
  bool is_unsure = false;  // A rule of CSS that is not read may paint it otherwise.

  bool IsBlank() const { return fill == kWhite && line.empty(); }
};

// These are the boxes round the places of a drawing's dimensions, its text and its hatches.
struct Notes {
  Box dimensions;
  Box text;
  Box hatches;
};

struct Stroke {
  Loop edges;
  Look look;
  const Label* label;
};

class Sheet {
 public:
  Sheet(const Request& request, const Checkpoint& checkpoint);

  // Returns the unit that the request gives, or else the one that the file states. `lack` says
  // where the file would state it.
  LengthUnit ChooseUnit(std::optional<LengthUnit> stated, std::string_view lack);
  bool is_unit_given() const { return !request_.unit.empty(); }

  bool has_named_layers() const { return !request_.layers.empty(); }
  // Returns whether the request names this layer. The layer is then known to exist.
  bool IsNamed(const std::string& layer);

  // Counts an entity toward the limit. It is `depth` blocks or elements deep.
  void Visit(size_t depth);

  // Returns the box around what was drawn.
  Box Draw(Label label, const Trace& trace, const Affine& to_mm, const Look& look);
  void Record(Label label, std::string_view cause);

  // Returns a copy of the paint that lasts as long as the sheet.
  std::string_view KeepPaint(std::string paint) { return *paints_.insert(std::move(paint)).first; }

  // Returns the strokes that may be outlines. It refuses a layer that was named but never seen.
  std::vector<Stroke> TakeStrokes();

  Account Summary() const;

  const Checkpoint& checkpoint() const { return checkpoint_; }

  std::string_view format;
  double scale_mm = 0;
  Notes notes;

 private:
  using Counts = std::map<std::string_view, size_t>;  // These are by cause.
  std::pair<const Label, Counts>& RowOf(Label label);
  void CheckLayers() const;
  void RequireOneMaterial(const std::vector<Stroke>& strokes) const;

  const Request& request_;
  const Checkpoint& checkpoint_;
  ArcFitter fitter_;
  std::string_view unit_;
  std::string_view stated_unit_;
  std::set<std::string> named_layers_;       // These are in lower case.
  std::map<std::string, bool> seen_layers_;  // Each says whether it is named.
  size_t visit_count_ = 0;
  std::map<Label, Counts> counts_;
  std::set<std::string> paints_;
  std::vector<Stroke> strokes_;
};

}  // namespace mechc::drawing
