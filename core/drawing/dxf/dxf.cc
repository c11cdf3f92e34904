#include "core/drawing/dxf/dxf.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "core/drawing/dxf/document.h"
#include "core/drawing/refusal.h"
#include "core/rejection/names.h"

namespace mechc::drawing {
namespace {

// Returns the unit for a value of $INSUNITS. Those of astronomy and surveying count as none.
std::optional<LengthUnit> StatedUnit(int code) {
  static const std::map<int, LengthUnit> units{
      {1, {"in", 25.4}},      {2, {"ft", 304.8}},    {4, {"mm", 1}},       {5, {"cm", 10}},
      {6, {"m", 1000}},       {8, {"uin", 25.4e-6}}, {9, {"mil", 0.0254}}, {10, {"yd", 914.4}},
      {12, {"nm", 0.000001}}, {13, {"um", 0.001}},   {14, {"dm", 100}}};
  const auto unit = units.find(code);
  return unit != units.end() ? std::optional(unit->second) : std::nullopt;
}

class DxfPainter {
 public:
  // This is what the entities of a block take from the INSERT that places it.
  struct Context {
    Affine to_mm;
    const Entity* layer_giver = nullptr;  // An entity on layer 0 takes the layer of this one.
    bool is_dashed = false;
    bool is_frozen = false;
    size_t depth = 0;
  };

  DxfPainter(const DxfDocument& document, Sheet& sheet)
      : document_(document),
        sheet_(sheet),
        has_model_(std::ranges::any_of(document.entities, [](const Entity& each) {
          return !each.is_on_paper && each.role != Entity::kNote;
        })) {}

  void Draw(const std::vector<Entity>& entities, const Context& context) {
    for (const Entity& entity : entities) Draw(entity, context);
  }

 private:
  void Draw(const Entity& entity, const Context& context) {
    sheet_.Visit(context.depth);
    const bool takes_layer = entity.layer == "0" && context.layer_giver != nullptr;
    const Entity& giver = takes_layer ? *context.layer_giver : entity;
    const Label label{giver.layer, entity.type};
    if (entity.is_on_paper && context.depth == 0 && has_model_)
      return sheet_.Record(label, kPaperSpace);
    if (entity.role == Entity::kNote) {
      PlaceNote(entity, context);
      return sheet_.Record(label, kAnnotation);
    }
    if (entity.is_invisible) return sheet_.Record(label, kHidden);

    const Layer& layer = LayerOf(giver);
    const Context inner{.to_mm = context.to_mm,
                        .layer_giver = &giver,
                        .is_dashed = IsDashed(entity, layer, context),
                        .is_frozen = context.is_frozen || layer.is_frozen,
                        .depth = context.depth + 1};
    const std::optional<Flaw> flaw = FlawOf(entity);
    if (entity.role == Entity::kInsert && !flaw) return DrawCopies(entity, inner);

    if (sheet_.has_named_layers()) {
      if (!sheet_.IsNamed(giver.layer)) return sheet_.Record(label, kOtherLayer);
    } else if (layer.is_off || inner.is_frozen) {
      return sheet_.Record(label, kHidden);
    } else if (giver.layer_key == "defpoints") {
      return sheet_.Record(label, kAnnotation);
    }
    if (flaw) {
      Refuse(Reason::kBadFile,
             fmt::format("has an entity {} on line {} that {}; mend it, or choose other layers "
                         "than {} {}",
                         entity.type, entity.line, flaw->what, Quoted(giver.layer), kLayerOption));
    }
    sheet_.Draw(label, entity.geometry.trace, context.to_mm * entity.geometry.plane,
                {.doubt = inner.is_dashed ? kDashed : ""});
  }

  void PlaceNote(const Entity& note, const Context& context) {
    if (IsEmpty(note.note_bounds)) return;
    const auto [low, high] = note.note_bounds;
    for (const Point corner : {low, Point{high.x, low.y}, high, Point{low.x, high.y}}) {
      const Point place = context.to_mm(corner);
      if (note.type == "DIMENSION") sheet_.notes.dimensions.Include(place);
      if (note.type == "TEXT" || note.type == "MTEXT") sheet_.notes.text.Include(place);
      if (note.type == "HATCH") sheet_.notes.hatches.Include(place);
    }
  }

  void DrawCopies(const Entity& insert, const Context& context) {
    const Placing& placing = insert.geometry.placing.value();
    const Block& block = document_.blocks.at(insert.block_key);
    Context copy = context;
    for (int row = 0; row < placing.rows; ++row) {
      for (int column = 0; column < placing.columns; ++column) {
        if (row > 0 || column > 0) sheet_.Visit(context.depth);
        const Point offset{column * placing.spacing.x, row * placing.spacing.y};
        copy.to_mm = context.to_mm * placing.frame * Affine::Move(offset) * placing.scale *
                     Affine::Move(-block.base);
        Draw(block.entities, copy);
      }
    }
  }

  std::optional<Flaw> FlawOf(const Entity& entity) const {
    if (entity.role == Entity::kUnreadable) {
      return Flaw{"is not made of lines, arcs, ellipses or splines, as it would be if exploded"};
    }
    if (entity.role == Entity::kInsert) {
      const auto block = document_.blocks.find(entity.block_key);
      if (block == document_.blocks.end() || block->second.is_external) {
        return Flaw{
            fmt::format("places the block {}, which is not in the file", Quoted(entity.block_key))};
      }
    }
    return entity.geometry.flaw;
  }

  const Layer& LayerOf(const Entity& entity) const {
    static const Layer plain;
    const auto layer = document_.layers.find(entity.layer_key);
    return layer != document_.layers.end() ? layer->second : plain;
  }

  bool IsDashed(const Entity& entity, const Layer& layer, const Context& context) const {
    if (entity.line_type_key == "byblock") return context.is_dashed;
    const bool is_by_layer = entity.line_type_key.empty() || entity.line_type_key == "bylayer";
    const std::string& key = is_by_layer ? layer.line_type_key : entity.line_type_key;
    if (const auto type = document_.is_dashed.find(key); type != document_.is_dashed.end()) {
      return type->second;
    }
    // A file may use the standard line types without defining them.
    constexpr std::array kStandard{"center", "dash", "divide", "dot", "hidden", "phantom"};
    return std::ranges::any_of(kStandard, [&](const char* name) { return key.starts_with(name); });
  }

  const DxfDocument& document_;
  Sheet& sheet_;
  bool has_model_;  // If model space has no lines, paper space is read.
};

}  // namespace

void DrawDxf(std::string_view text, Sheet& sheet) {
  const DxfDocument document = ParseDxf(text, sheet.checkpoint());
  sheet.format = "DXF";
  const double mm =
      sheet
          .ChooseUnit(StatedUnit(document.unit_code),
                      document.unit_code == 0 ? "$INSUNITS is 0 or missing"
                                              : fmt::format("$INSUNITS is {}", document.unit_code))
          .mm;
  sheet.scale_mm = mm;
  DxfPainter(document, sheet).Draw(document.entities, {.to_mm = Affine::Scale(mm, mm)});
}

}  // namespace mechc::drawing
