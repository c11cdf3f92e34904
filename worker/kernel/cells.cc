#include "worker/kernel/cells.h"

#include <algorithm>
#include <map>
#include <set>

#include <BRep_Tool.hxx>
#include <TopTools_DataMapOfShapeInteger.hxx>
#include <TopTools_MapOfShape.hxx>
#include <boost/pending/disjoint_sets.hpp>

#include "worker/kernel/integrals.h"
#include "worker/kernel/tidy.h"

namespace mechc::worker {
namespace {

// Returns each two patches that share an edge, as their places in the list.
std::vector<std::pair<size_t, size_t>> AdjoiningIn(const auto& patches, bool across_seams) {
  NCollection_DataMap<TopoDS_Shape, std::vector<size_t>, TopTools_ShapeMapHasher> along;
  std::vector<std::pair<size_t, size_t>> pairs;
  for (size_t i = 0; i < patches.size(); ++i) {
    for (const TopoDS_Shape& edge : PartsOf(patches[i].face, TopAbs_EDGE)) {
      if (!across_seams && BRep_Tool::IsClosed(TopoDS::Edge(edge), patches[i].face)) continue;
      if (!along.IsBound(edge)) along.Bind(edge, {});
      for (const size_t other : along(edge)) pairs.emplace_back(other, i);
      along(edge).push_back(i);
    }
  }
  return pairs;
}

}  // namespace

Cells::Cells(bool cuts, const TopoDS_Shape& object, const Shapes& tools,
             const TopTools_DataMapOfShapeListOfShape& images)
    : cuts_(cuts), object_(object), images_(images), changed_(1) {
  for (const TopoDS_Shape& solid : PartsOf(object, TopAbs_SOLID)) Append(PiecesOf(solid), kept_);
  TopTools_MapOfShape filled;
  for (const TopoDS_Shape& cell : kept_) filled.Add(cell);
  TopExp::MapShapes(Together(tools), TopAbs_SOLID, tools_);
  for (int turn = 1; turn <= tools_.Size(); ++turn) {
    Shapes& changed = changed_.emplace_back();
    for (const TopoDS_Shape& cell : PiecesOf(tools_(turn))) {
      if (cuts ? filled.Remove(cell) : filled.Add(cell)) changed.push_back(cell);
    }
  }
  std::erase_if(kept_, [&](const TopoDS_Shape& cell) { return !filled.Contains(cell); });
}

Shapes Cells::PiecesOf(const TopoDS_Shape& shape) const {
  const TopTools_ListOfShape* pieces = images_.Seek(shape);
  return pieces != nullptr ? Shapes(pieces->cbegin(), pieces->cend()) : Shapes{shape};
}

std::optional<double> Cells::ChangeBy(const TopoDS_Shape& solids) const {
  double volume = 0;
  for (const TopoDS_Shape& solid : PartsOf(solids, TopAbs_SOLID)) {
    if (!tools_.Contains(solid)) return std::nullopt;
    for (const TopoDS_Shape& cell : changed_[tools_.FindIndex(solid)]) {
      const double own = MassPropertiesOf(cell).volume;
      if (!(own > 0)) return std::nullopt;
      volume += own;
    }
  }
  return cuts_ ? -volume : volume;
}

// A piece is on the skin from when the cell on one side of it is cleared until the other is.
std::vector<Cells::Patch> Cells::Patches() const {
  NCollection_DataMap<TopoDS_Shape, std::pair<int, int>, TopTools_ShapeMapHasher> turns;
  const auto note = [&](const Shapes& cells, int turn) {
    for (const TopoDS_Shape& cell : cells) {
      for (const TopoDS_Face& face : FacesOf(cell)) {
        const auto* known = turns.Seek(face);
        turns.Bind(face, {known != nullptr ? known->second : 0, turn});
      }
    }
  };
  for (int turn = 1; turn <= tools_.Size(); ++turn) note(changed_[turn], turn);
  note(kept_, kNever);

  std::vector<Patch> patches;
  for (int turn = 0; turn <= tools_.Size(); ++turn) {
    for (const TopoDS_Face& whole : FacesOf(turn == 0 ? object_ : tools_(turn))) {
      for (const TopoDS_Shape& piece : PiecesOf(whole)) {
        const auto* span = turns.Seek(piece);
        if (span != nullptr && span->first == turn && span->second > turn)
          patches.push_back({TopoDS::Face(piece), whole, turn, span->second});
      }
    }
  }
  return patches;
}

// A face's id changes when it is split, and then depends on its neighbours at that time. A merged
// face keeps the ids of parts of it that are later cut away.
bool Cells::KeepsItsIds(const std::vector<Patch>& sheet) {
  std::set<int> turns;
  bool is_merged = false;
  bool shrinks = false;
  for (const Patch& patch : sheet) {
    turns.insert({patch.from, patch.until});
    is_merged |= !patch.whole.IsSame(sheet.front().whole);
    shrinks |= patch.until != kNever;
  }
  if (is_merged && shrinks) return false;
  turns.erase(kNever);
  const auto pairs = AdjoiningIn(sheet, /*across_seams=*/false);
  const auto is_whole_after = [&](int turn) {
    const auto is_there = [turn](const Patch& patch) {
      return patch.from <= turn && turn < patch.until;
    };
    auto count = std::ranges::count_if(sheet, is_there);
    boost::disjoint_sets_with_storage<> sets(sheet.size());
    for (const auto& [one, other] : pairs) {
      if (!is_there(sheet[one]) || !is_there(sheet[other]) ||
          sets.find_set(one) == sets.find_set(other))
        continue;
      sets.union_set(one, other);
      --count;
    }
    return count <= 1;
  };
  // The last turn to change it may split it, since its neighbours then stay.
  if (!is_merged) turns.erase(std::prev(turns.end()));
  return std::ranges::all_of(turns, is_whole_after);
}

bool Cells::CutAsInTurn() const {
  if (std::any_of(changed_.begin() + 1, changed_.end(), std::mem_fn(&Shapes::empty))) return false;
  // A sheet is the patches of one face, and of any faces that it may be merged with.
  const std::vector<Patch> patches = Patches();
  boost::disjoint_sets_with_storage<> sets(patches.size());
  for (size_t i = 1; i < patches.size(); ++i) {
    if (patches[i].whole.IsSame(patches[i - 1].whole)) sets.union_set(i - 1, i);
  }
  for (const auto& [one, other] : AdjoiningIn(patches, /*across_seams=*/true)) {
    if (sets.find_set(one) != sets.find_set(other) &&
        MayShareSurface(patches[one].face, patches[other].face))
      sets.union_set(one, other);
  }
  std::map<size_t, std::vector<Patch>> sheets;
  for (size_t i = 0; i < patches.size(); ++i) sheets[sets.find_set(i)].push_back(patches[i]);
  return std::ranges::all_of(sheets, [](const auto& entry) { return KeepsItsIds(entry.second); });
}

}  // namespace mechc::worker
