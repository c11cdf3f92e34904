#include "core/drawing/sheet.h"

#include <algorithm>
#include <array>
#include <utility>

#include <fmt/format.h>

#include "core/drawing/bounds.h"
#include "core/drawing/refusal.h"
#include "core/drawing/text.h"
#include "core/export/material_layers.h"
#include "core/rejection/names.h"
#include "core/units/units.h"

namespace mechc::drawing {
namespace {

using units::kMmPerInch;

constexpr auto kGivenUnits = std::to_array<LengthUnit>({{"mm", 1},
                                                        {"cm", 10},
                                                        {"m", 1000},
                                                        {"um", 0.001},
                                                        {"in", kMmPerInch},
                                                        {"ft", 12 * kMmPerInch},
                                                        {"mil", kMmPerInch / 1000},
                                                        {"pt", kMmPerInch / 72},
                                                        {"px", kMmPerInch / 96}});

LengthUnit UnitNamed(std::string_view name) {
  const bool is_inch = SameName(name, "inch") || SameName(name, "inches");
  if (const LengthUnit* unit = FindByName(kGivenUnits, is_inch ? "in" : name)) return *unit;
  throw Refusal(UnknownName(Scope::kSection, "drawing.unit", Reason::kUnknownName, name,
                            NamesIn(kGivenUnits)));
}

// A message lists no more than this many layers, or kinds of entity.
constexpr size_t kMostListed = 12;

}  // namespace

Sheet::Sheet(const Request& request, const Checkpoint& checkpoint)
    : request_(request),
      checkpoint_(checkpoint),
      fitter_(request.tolerance_mm.value_or(kDefaultToleranceMm)) {
  for (const std::string_view layer : request.layers) named_layers_.insert(Folded(layer));
}

LengthUnit Sheet::ChooseUnit(std::optional<LengthUnit> stated, std::string_view lack) {
  if (!stated && !is_unit_given()) {
    throw Refusal(WithChoices(
        {Scope::kSection, "drawing.unit", Reason::kMissing,
         fmt::format("drawing.unit is missing, and the {} states no unit, since {}; give one {}",
                     format, lack, kUnitOption)},
        "", NamesIn(kGivenUnits)));
  }
  const LengthUnit unit = is_unit_given() ? UnitNamed(request_.unit) : stated.value();
  unit_ = unit.name;
  if (stated) stated_unit_ = stated->name;
  return unit;
}

bool Sheet::IsNamed(const std::string& layer) {
  if (!has_named_layers()) return false;
  const auto [entry, is_new] = seen_layers_.try_emplace(layer);
  if (is_new) entry->second = named_layers_.contains(Folded(layer));
  return entry->second;
}

void Sheet::Visit(size_t depth) {
  checkpoint_();
  RequireAtMost(kMostNesting, depth, "levels of nesting");
  RequireAtMost(kMostEntities, ++visit_count_, "entities, with every copy counted");
}

Box Sheet::Draw(Label label, const Trace& trace, const Affine& to_mm, const Look& look) {
  strokes_.push_back({fitter_.EdgesOf(trace, to_mm), look, &RowOf(std::move(label)).first});
  return Bounds(strokes_.back().edges);
}

void Sheet::Record(Label label, std::string_view cause) { ++RowOf(std::move(label)).second[cause]; }

std::pair<const Label, Sheet::Counts>& Sheet::RowOf(Label label) {
  auto& row = *counts_.try_emplace(std::move(label)).first;
  RequireAtMost(kMostLabels, counts_.size(), "kinds of entity, counted on each layer");
  return row;
}

void Sheet::CheckLayers() const {
  std::set<std::string> found;
  std::vector<std::string_view> choices;
  for (const auto& [layer, is_named] : seen_layers_) {
    if (is_named) found.insert(Folded(layer));
    if (choices.size() < kMostListed) choices.push_back(Excerpt(layer));
  }
  for (const std::string_view layer : request_.layers) {
    if (found.contains(Folded(layer))) continue;
    const std::string others =
        choices.empty() ? "it has no layers with lines"
                        : fmt::format("choose from {}{}", fmt::join(Mapped(choices, Quoted), ", "),
                                      seen_layers_.size() > choices.size() ? " and more" : "");
    throw Refusal({.scope = Scope::kSection,
                   .parameter = "drawing.layers",
                   .reason = Reason::kUnknownName,
                   .message = fmt::format("drawing.layers has {}, but the {} draws nothing on such "
                                          "a layer; {}",
                                          Quoted(layer), format, others),
                   .allowed = {choices.begin(), choices.end()}});
  }
}

// Our file of a composite has no moduli, and a material inside another would be read as a hole.
void Sheet::RequireOneMaterial(const std::vector<Stroke>& strokes) const {
  std::set<std::string_view> layers;
  for (const Stroke& stroke : strokes) {
    const std::string& layer = stroke.label->layer;
    if (layer.starts_with(kMaterialLayerPrefix) && layers.size() < kMostListed)
      layers.insert(Excerpt(layer));
  }
  if (layers.size() < 2) return;
  throw Refusal({.scope = Scope::kSection,
                 .parameter = "drawing.layers",
                 .reason = Reason::kAmbiguous,
                 .message = fmt::format(
                     "drawing.layers must name one material {}, since the {} holds a composite and "
                     "not its moduli; choose from {}",
                     kLayerOption, format,
                     fmt::join(Mapped(std::vector(layers.begin(), layers.end()), Quoted), ", ")),
                 .allowed = {layers.begin(), layers.end()}});
}

std::vector<Stroke> Sheet::TakeStrokes() {
  CheckLayers();
  const bool has_sure_stroke = std::ranges::any_of(
      strokes_, [](const Stroke& each) { return each.look.doubt.empty() && !each.edges.empty(); });
  std::vector<Stroke> kept;
  for (Stroke& stroke : std::exchange(strokes_, {})) {
    if (stroke.edges.empty()) {
      Record(*stroke.label, kStray);
    } else if (has_sure_stroke && !stroke.look.doubt.empty()) {
      Record(*stroke.label, stroke.look.doubt);
    } else {
      kept.push_back(std::move(stroke));
    }
  }
  RequireOneMaterial(kept);
  return kept;
}

Account Sheet::Summary() const {
  Account account;
  account.format = format;
  account.unit = unit_;
  account.stated_unit = stated_unit_;
  account.scale_mm = scale_mm;
  for (const auto& [label, counts] : counts_) {
    for (const auto& [cause, count] : counts) {
      account.tallies.push_back({label.layer, label.kind, cause, count});
    }
  }
  if (fitter_.has_approximated()) {
    account.tolerance_mm = request_.tolerance_mm.value_or(kDefaultToleranceMm);
  }
  return account;
}

std::string LeftOut(const Account& account) {
  std::map<std::pair<std::string_view, std::string_view>, size_t> counts;
  for (const Tally& tally : account.tallies) {
    if (!tally.cause.empty()) counts[{tally.cause, tally.kind}] += tally.count;
  }
  std::vector<std::string> phrases;
  for (const auto& [key, count] : counts) {
    if (phrases.size() == kMostListed) {
      phrases.emplace_back("more");
      break;
    }
    phrases.push_back(fmt::format("{} {} ({})", count, key.second, key.first));
  }
  return fmt::to_string(fmt::join(phrases, ", "));
}

}  // namespace mechc::drawing
