#include "core/section/composite/build.h"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "core/rejection/names.h"
#include "core/section/composite/bodies.h"
#include "core/section/composite/pieces.h"
#include "core/section/custom/figures.h"
#include "core/section/custom/finish.h"
#include "core/section/custom/gaps.h"

namespace mechc::custom {
namespace {

// The straps' parameters may have their defaults, so that `resolved` can be sent back.
void RejectStraps(const Specification& spec, const Drawing& drawing, Rejection& rejection) {
  const auto reject = [&](Scope scope, std::string_view name, Reason reason) {
    rejection.Add({scope, std::string(name), reason,
                   fmt::format("{} is set but a composite has no straps; leave it out, and draw "
                               "any strap as a solid of its own material",
                               name)});
  };
  if (!drawing.channels.empty()) reject(Scope::kCustom, "channels", Reason::kConflict);
  if (spec.values.strap != &kDefaultStrap)
    reject(Scope::kSection, "strap", Reason::kUnusedParameter);
  for (const size_t i : {kStrapWidth, kStrapThickness, kBundleCount, kClearance, kEdgeClearance}) {
    const Parameter& parameter = spec.profile->parameters[i];
    const double usual = parameter.default_value ? *parameter.default_value
                                                 : parameter.default_rule.apply(spec.values);
    if (spec.values[i] != usual) reject(Scope::kParams, parameter.name, Reason::kUnusedParameter);
  }
}

// An assembly lays the pieces over each other. Its sheets are the pieces, then one for the fillers
// of each piece, and last one for all the voids, which keep their slits from being filled.
class Assembly {
 public:
  Assembly(const Drawing& drawing, const std::vector<Ring>& figures,
           const std::vector<SolidPiece>& pieces, const Checkpoint& checkpoint)
      : pieces_(pieces),
        patchwork_(SidesOfSheets(drawing, figures, checkpoint), checkpoint),
        stacking_(PatchesOfPieces(), Mapped(pieces, &SolidPiece::material), checkpoint),
        owners_(Owners()) {}

  // The overlap's sheets are figures of the drawing.
  std::optional<Overlap> FindOverlap() const {
    const std::optional<Overlap> found = stacking_.FindOverlap();
    if (!found) return std::nullopt;
    return Overlap{pieces_[found->sheet].FigureAt(found->place),
                   pieces_[found->other].FigureAt(found->place), found->place};
  }

  // Returns the rings of one material, or of all. Their sides' figures are pieces.
  std::vector<Ring> RingsOf(std::optional<size_t> material = {}) const {
    return patchwork_.RingsAround([&](size_t patch) {
      const std::optional<size_t> owner = owners_[patch];
      return !owner || !material || pieces_[*owner].material == material ? owner : std::nullopt;
    });
  }

 private:
  size_t void_sheet() const { return 2 * pieces_.size(); }

  // A gap is filled by the piece whose corners it lies between, as a stem grows to meet a flange.
  std::vector<Side> Fillers(const std::vector<Side>& sides, const Checkpoint& checkpoint) const {
    Box around;
    std::set<std::pair<size_t, Point>> corners;
    for (const Side& side : sides) {
      around.Include(Bounds({side.edge}));
      corners.insert({{side.figure, side.edge.from}, {side.figure, side.edge.to}});
    }
    const auto corner_count = [&](const Side& face) {
      return corners.count({face.figure, face.edge.from}) +
             corners.count({face.figure, face.edge.to});
    };
    constexpr size_t kSidesOfAFiller = 4;  // The first and the third lie on the two pieces.
    std::vector<Side> fillers = GapFillers(sides, WidestGap(around), checkpoint);
    for (size_t i = 0; i < fillers.size(); i += kSidesOfAFiller) {
      const size_t owner = std::ranges::max(fillers[i], fillers[i + 2], {}, corner_count).figure;
      for (Side& side : std::span(fillers).subspan(i, kSidesOfAFiller)) {
        side.figure = pieces_.size() + owner;
      }
    }
    return fillers;
  }

  std::vector<Side> SidesOfSheets(const Drawing& drawing, const std::vector<Ring>& figures,
                                  const Checkpoint& checkpoint) const {
    std::vector<Side> sides;
    const auto add = [&](const Loop& loop, size_t sheet) {
      for (const Edge& edge : loop) sides.push_back({edge, sheet, Cover{.solids = 1}});
    };
    for (size_t piece = 0; piece < pieces_.size(); ++piece) {
      for (const Loop& loop : pieces_[piece].loops) add(loop, piece);
    }
    sides = Welded(std::move(sides), checkpoint, Coincident::kKeep);
    const std::vector<Side> fillers = Fillers(sides, checkpoint);
    if (fillers.empty()) return sides;
    sides.insert(sides.end(), fillers.begin(), fillers.end());
    for (size_t figure = 0; figure < figures.size(); ++figure) {
      if (drawing.IsVoid(figure)) add(LoopOf(figures[figure]), void_sheet());
    }
    return Welded(std::move(sides), checkpoint, Coincident::kKeep);
  }

  std::vector<Patch> PatchesOfPieces() const {
    return Mapped(patchwork_.patches(), [&](Patch patch) {
      std::erase_if(patch.sheets, [&](size_t sheet) { return sheet >= pieces_.size(); });
      return patch;
    });
  }

  // Returns the piece that each patch belongs to.
  std::vector<std::optional<size_t>> Owners() const {
    std::vector<std::optional<size_t>> owners;
    for (const Patch& patch : patchwork_.patches()) {
      std::optional<size_t>& owner = owners.emplace_back(stacking_.TopOf(owners.size()));
      if (owner || patch.sheets.empty() || patch.sheets.back() == void_sheet()) continue;
      owner = patch.sheets.front() - pieces_.size();
    }
    return owners;
  }

  const std::vector<SolidPiece>& pieces_;
  Patchwork patchwork_;
  Stacking stacking_;
  std::vector<std::optional<size_t>> owners_;
};

// Returns a drawing that only names each piece, after the first solid that drew it.
Drawing NamesOfPieces(const Drawing& drawing, const std::vector<SolidPiece>& pieces) {
  const auto name = [&](const SolidPiece& piece) {
    const auto rank = [&](const Side& side) {
      return std::pair(drawing.IsVoid(side.figure), side.figure);
    };
    return drawing.Path(std::ranges::min(piece.sharp.front(), {}, rank).figure);
  };
  return {.paths = Mapped(pieces, name)};
}

std::vector<Region> RegionsOf(const Assembly& assembly, const Materials& materials,
                              const Drawing& names, Rejection& rejection,
                              const Checkpoint& checkpoint) {
  std::vector<Region> regions;
  for (const SolidMaterial& material : materials.used) {
    const std::vector<Ring> rings = assembly.RingsOf(regions.size());
    if (rings.empty()) {
      rejection.Add(
          {Scope::kCustom, "solids", Reason::kEmptySection,
           fmt::format("solids leave nothing of {}, since other materials displace it all",
                       Quoted(material.name))});
      return {};
    }
    Region& region = regions.emplace_back(material);
    for (const SharpShape& body : BodiesOf(names, {rings}, rejection, checkpoint)) {
      for (const Ring& ring : body.rings) region.loops.push_back(LoopOf(ring));
    }
    if (!rejection.empty()) return {};
  }
  return regions;
}

// Checks the walls of each body of the whole, whose corners are rounded already.
std::optional<FinishedShape> WholeOf(const Assembly& assembly, Specification spec,
                                     const Drawing& names, Rejection& rejection,
                                     const Checkpoint& checkpoint) {
  spec.values[kFillet] = spec.values[kCornerRadius] = 0;
  std::optional<FinishedShape> whole;
  for (const SharpShape& body : BodiesOf(names, {assembly.RingsOf()}, rejection, checkpoint)) {
    std::optional<FinishedShape> finished = Finish(names, body, spec, {}, rejection, checkpoint);
    if (!finished) return std::nullopt;
    if (!whole) {
      whole = std::move(finished);
      continue;
    }
    whole->shape.other_outlines.push_back(std::move(finished->shape.outline));
    std::ranges::move(finished->shape.bores, std::back_inserter(whole->shape.bores));
    whole->thinnest = std::min(whole->thinnest, finished->thinnest);
  }
  return whole;
}

}  // namespace

std::optional<Section> BuildComposite(const Specification& spec, const Drawing& drawing,
                                      Rejection& rejection, const Checkpoint& checkpoint) try {
  RejectStraps(spec, drawing, rejection);
  const Materials materials = MaterialsOf(drawing, rejection);
  const std::vector<Ring> figures = FiguresOf(drawing, rejection, checkpoint);
  if (!rejection.empty()) return std::nullopt;
  const auto pieces = PiecesOf(drawing, figures, materials, spec, rejection, checkpoint);
  if (!rejection.empty()) return std::nullopt;

  const Assembly assembly(drawing, figures, pieces, checkpoint);
  if (const std::optional<Overlap> overlap = assembly.FindOverlap()) {
    rejection.Add(OverlapFault(drawing, *overlap));
    return std::nullopt;
  }
  const Drawing names = NamesOfPieces(drawing, pieces);
  std::optional<FinishedShape> whole = WholeOf(assembly, spec, names, rejection, checkpoint);
  if (!whole) return std::nullopt;
  std::vector<Region> regions = RegionsOf(assembly, materials, names, rejection, checkpoint);
  if (!rejection.empty()) return std::nullopt;
  Report report = MeasureSection(spec.values, {}, whole->shape, whole->thinnest);
  return Section{.resolved = spec,
                 .channels = {},
                 .shape = std::move(whole->shape),
                 .report = std::move(report),
                 .regions = std::move(regions)};
} catch (const TooIntricate& fault) {
  rejection.Add(TooManySides(fault));
  return std::nullopt;
}

}  // namespace mechc::custom
