#include "core/drawing/svg/svg.h"

#include <algorithm>

#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include "core/drawing/bounds.h"
#include "core/drawing/refusal.h"
#include "core/drawing/svg/colours.h"
#include "core/drawing/svg/shapes.h"
#include "core/drawing/svg/styles.h"
#include "core/drawing/svg/values.h"
#include "core/drawing/text.h"
#include "core/rejection/names.h"

namespace mechc::drawing {
namespace {

constexpr double kEndless = Box::kFar;

Box ImageOf(const Box& box, const Affine& map) {
  Box image;
  for (const Point corner : {box.min, box.max}) image.Include(map(corner));
  return image;
}

// Returns the box that the traces run round once they are mapped, if that is all that they do.
std::optional<Box> AsUprightBox(const std::vector<Trace>& traces, const Affine& map) {
  if (traces.size() != 1) return std::nullopt;
  Box box;
  double area = 0;
  for (const Piece& piece : traces.front()) {
    const Edge* edge = std::get_if<Edge>(&piece);
    if (edge == nullptr) return std::nullopt;
    box.Include(map(edge->from));
    area += Cross(map(edge->from), map(edge->to)) / 2;
  }
  const bool is_filled = std::abs(std::abs(area) - box.Size().x * box.Size().y) < kGapMm * kGapMm;
  return is_filled ? std::optional(box) : std::nullopt;
}

// This is what an element takes from those around it.
struct Inherited {
  Affine to_mm;
  Point viewport;
  Box clip{{-kEndless, -kEndless}, {kEndless, kEndless}};
  const Element* clipper = nullptr;  // This element has a mask or a clip that is not a box.
  std::string layer{};
  bool is_named = false;
  bool is_undisplayed = false;
  // These are in lower case, and empty where nothing sets them.
  std::string visibility{};
  std::string fill{};
  std::string fill_opacity{};
  std::string fill_rule{};
  std::string stroke{};
  std::string dashes{};
  size_t depth = 0;
};

bool IsSet(std::string_view value) { return !value.empty() && value != "none"; }

std::string FillOf(const Inherited& state) {
  std::string_view opacity = state.fill_opacity;
  if (TakeNumber(opacity) == 0.0) return "";
  return PlainPaint(state.fill.empty() ? "black" : state.fill);
}

class SvgPainter {
 public:
  SvgPainter(const Element& root, Sheet& sheet) : root_(root), sheet_(sheet) { Index(root); }

  void DrawRoot() {
    const std::optional<Box> view = ViewBoxOf(root_);
    const Point size{LengthIn(root_, "width", 0).value_or(0),
                     LengthIn(root_, "height", 0).value_or(0)};
    const Box page = view.value_or(Box{{}, size});
    const std::optional<LengthUnit> across = UnitIn(root_, "width");
    const LengthUnit unit = sheet_.ChooseUnit(across ? across : UnitIn(root_, "height"),
                                              "its width and height are in pixels, or are missing");
    Point scale{unit.mm, unit.mm};
    if (!sheet_.is_unit_given()) scale = PixelsPerUnit(view, size) * kMmPerPixel;
    sheet_.scale_mm = scale.x;
    // The corner of the viewBox is ignored, so that the drawing keeps its own origin.
    const Inherited inherited{.to_mm = Affine::Scale(scale.x, -scale.y), .viewport = page.Size()};
    page_ = ImageOf(page, inherited.to_mm);
    Draw(root_, inherited);
  }

 private:
  void Index(const Element& element) {
    if (const std::string_view id = element["id"]; !id.empty()) ids_.emplace(id, &element);
    if (element.name == "style") styles_.Add(element);
    for (const Element& child : element.children) Index(child);
  }

  Point PixelsPerUnit(const std::optional<Box>& view, Point size) const {
    // Before version 0.92, Inkscape had 90 pixels to the inch, where CSS has 96.
    const std::string_view version = root_["inkscape:version"];
    const bool is_old = version.starts_with("0.4") || version.starts_with("0.91");
    if (!view) return Point{1, 1} * (is_old ? 96.0 / 90 : 1);
    if (size.x <= 0) size.x = size.y * view->Size().x / view->Size().y;
    if (size.y <= 0) size.y = size.x * view->Size().y / view->Size().x;
    if (size.x <= 0) RefuseElement(root_, "has no positive width or height");
    const Affine map = ViewportMap(root_, *view, size);
    return {map.x.x, map.y.y};
  }

  // `user` is the use element that refers to this one, if there is such.
  void Draw(const Element& element, Inherited state, const Element* user = nullptr) {
    Visit(element, state.depth++);
    const std::string& name = element.name;
    if (name == "text" || name == "flowRoot" || name == "image" || name == "foreignObject") {
      return sheet_.Record({state.layer, name}, kAnnotation);
    }
    const bool is_viewport = (name == "svg" && &element != &root_) || (name == "symbol" && user);
    const bool is_group = name == "g" || name == "a" || name == "switch" || &element == &root_;
    // Any other element, such as a definition, draws nothing where it stands.
    if (!is_viewport && !is_group && name != "use" && !IsShape(element)) return;

    Inherit(element, state);
    if (IsShape(element)) return DrawShape(element, state);
    if (name == "use") return DrawUse(element, state);
    if (is_viewport) EnterViewport(element, user, state);
    for (const Element& child : element.children) {
      const bool is_conditional = child.attributes.contains("requiredExtensions");
      if (name == "switch" && is_conditional) {
        Visit(child, state.depth);
        continue;
      }
      Draw(child, state);
      if (name == "switch" && child.name != "title" && child.name != "desc") break;
    }
  }

  // An element is read again for each copy, so its text counts toward a limit each time.
  void Visit(const Element& element, size_t depth) {
    sheet_.Visit(depth);
    for (const auto& [name, value] : element.attributes) byte_count_ += name.size() + value.size();
    RequireAtMost(kMostBytes, byte_count_, "bytes of attributes, with every copy counted");
  }

  void Inherit(const Element& element, Inherited& state) {
    Properties own = styles_.Of(element);
    if (const auto property = GeometryPropertyIn(element, own)) {
      RefuseElement(
          element,
          fmt::format("has the CSS property {}, which is not read; use attributes", *property));
    }
    state.to_mm = state.to_mm * TransformOf(element);
    const auto take = [&](const char* property, std::string& value) {
      const std::string given = absl::AsciiStrToLower(own[property]);
      if (!given.empty() && given != "inherit") value = given;
    };
    take("visibility", state.visibility);
    take("fill", state.fill);
    take("fill-opacity", state.fill_opacity);
    take("fill-rule", state.fill_rule);
    take("stroke", state.stroke);
    take("stroke-dasharray", state.dashes);

    std::string_view opacity = own["opacity"];
    const bool is_hidden =
        absl::AsciiStrToLower(own["display"]) == "none" || TakeNumber(opacity) == 0.0;
    // A layer that is named is read even if it is switched off.
    if (!EnterLayer(element, state) && is_hidden) state.is_undisplayed = true;
    if (IsSet(own["mask"])) state.clipper = &element;
    if (IsSet(own["clip-path"])) Clip(element, own["clip-path"], state);
  }

  // Inkscape marks its layers, and other programs write each as a named group in the root. Returns
  // whether the element is a layer that the request names.
  bool EnterLayer(const Element& element, Inherited& state) {
    constexpr size_t kDepthInRoot = 2;
    const bool is_layer = element["inkscape:groupmode"] == "layer" || state.depth == kDepthInRoot;
    if (element.name != "g" || !is_layer) return false;
    bool is_named = false;
    for (const std::string_view attribute : {"id", "data-name", "inkscape:label"}) {
      if (element[attribute].empty()) continue;
      RequireAtMost(kMostNameBytes, element[attribute].size(), "bytes in one name");
      state.layer = element[attribute];
      is_named = sheet_.IsNamed(state.layer) || is_named;
    }
    state.is_named = state.is_named || is_named;
    return is_named;
  }

  const Element* Referent(std::string_view reference) const {
    const auto found = reference.starts_with('#') ? ids_.find(reference.substr(1)) : ids_.end();
    return found != ids_.end() ? found->second : nullptr;
  }

  // Many programs clip a whole drawing to its page, which is harmless if it cuts nothing.
  void Clip(const Element& element, std::string_view url, Inherited& state) {
    url.remove_prefix(std::min(url.size(), url.find('#')));
    const Element* clip = Referent(url.substr(0, url.find_first_of("'\")")));
    std::optional<Box> box;
    if (clip != nullptr && clip->children.size() == 1 && IsShape(clip->children.front()) &&
        (*clip)["clipPathUnits"] != "objectBoundingBox") {
      const Element& shape = clip->children.front();
      Visit(*clip, state.depth);
      Visit(shape, state.depth);
      box = AsUprightBox(TracesOf(shape, state.viewport, /*closes_all=*/true),
                         state.to_mm * TransformOf(*clip) * TransformOf(shape));
    }
    if (!box) {
      state.clipper = &element;
      return;
    }
    state.clip = {{std::max(state.clip.min.x, box->min.x), std::max(state.clip.min.y, box->min.y)},
                  {std::min(state.clip.max.x, box->max.x), std::min(state.clip.max.y, box->max.y)}};
  }

  static void MoveToCorner(const Element& element, Inherited& state) {
    state.to_mm =
        state.to_mm * Affine::Move({LengthIn(element, "x", state.viewport.x).value_or(0),
                                    LengthIn(element, "y", state.viewport.y).value_or(0)});
  }

  static void EnterViewport(const Element& element, const Element* user, Inherited& state) {
    const auto extent = [&](std::string_view attribute, double whole) {
      const auto given = user != nullptr ? LengthIn(*user, attribute, whole) : std::nullopt;
      return given.value_or(LengthIn(element, attribute, whole).value_or(whole));
    };
    MoveToCorner(element, state);
    state.viewport = {extent("width", state.viewport.x), extent("height", state.viewport.y)};
    if (const std::optional<Box> view = ViewBoxOf(element)) {
      state.to_mm = state.to_mm * ViewportMap(element, *view, state.viewport);
      state.viewport = view->Size();
    }
  }

  void DrawUse(const Element& use, Inherited& state) {
    const Element* referent = Referent(use["href"]);
    if (referent != nullptr) {
      MoveToCorner(use, state);
      Draw(*referent, state, &use);
    } else if (!IsLeftOut(use, state)) {
      RefuseElement(use, fmt::format("refers to {}, which is not in the file", Shown(use["href"])));
    }
  }

  bool IsLeftOut(const Element& element, const Inherited& state) {
    const bool is_elsewhere = sheet_.has_named_layers() && !state.is_named;
    const bool is_hidden = state.is_undisplayed || state.visibility == "hidden" ||
                           state.visibility == "collapse" ||
                           (state.fill == "none" && state.stroke == "none");
    if (!is_elsewhere && !is_hidden) return false;
    sheet_.Record({state.layer, element.name}, is_elsewhere ? kOtherLayer : kHidden);
    return true;
  }

  void DrawShape(const Element& shape, const Inherited& state) {
    if (IsLeftOut(shape, state)) return;
    if (state.clipper != nullptr) {
      RefuseElement(*state.clipper, "has a mask or a clip, which is not read; apply or release it");
    }
    const bool is_stroked = IsSet(state.stroke);
    const std::vector<Trace> traces =
        TracesOf(shape, state.viewport, /*closes_all=*/IsSet(state.fill) && !is_stroked);
    Look look{.fill = sheet_.KeepPaint(FillOf(state)),
              .line = sheet_.KeepPaint(PlainPaint(state.stroke)),
              .element = ++shape_count_,
              .is_even_odd = state.fill_rule == "evenodd",
              .is_alone = traces.size() == 1,
              .covers_page = CoversPage(traces, state),
              .is_unsure = styles_.has_unread_paint()};
    std::string_view dashes = state.dashes;
    const bool is_dashed = IsSet(dashes) && !(TakeNumber(dashes) == 0.0 && dashes.empty());
    if (is_dashed && is_stroked && !IsSet(state.fill)) look.doubt = kDashed;
    const bool is_clear = look.fill.empty() && !is_stroked;
    if (look.covers_page && (look.IsBlank() || is_clear)) look.doubt = kBackground;

    for (const Trace& trace : traces) {
      const Box drawn = sheet_.Draw({state.layer, shape.name}, trace, state.to_mm, look);
      if (Holds(state.clip, drawn)) continue;
      RefuseElement(shape, "is cut by a clip, which is not read; apply or release it");
    }
  }

  bool CoversPage(const std::vector<Trace>& traces, const Inherited& state) const {
    const std::optional<Box> box = AsUprightBox(traces, state.to_mm);
    return box && page_.Size().x > 0 && Holds(*box, page_);
  }

  const Element& root_;
  Sheet& sheet_;
  Styles styles_;
  Box page_;
  std::map<std::string_view, const Element*> ids_;
  size_t shape_count_ = 0;
  size_t byte_count_ = 0;
};

}  // namespace

void DrawSvg(std::string_view text, bool is_utf8, Sheet& sheet) {
  const Element root = ParseXml(text, is_utf8);
  if (root.name != "svg") {
    Refuse(Reason::kBadFile,
           fmt::format("is neither a DXF nor an SVG: its root element is {}", Shown(root.name)));
  }
  sheet.format = "SVG";
  SvgPainter(root, sheet).DrawRoot();
}

}  // namespace mechc::drawing
