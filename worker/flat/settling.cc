#include "worker/flat/settling.h"

#include <map>

#include "worker/flat/boundary.h"
#include "worker/flat/declined.h"
#include "worker/naming/pieces.h"

namespace mechc::worker::flat {
namespace {

std::vector<Neighbour> NeighboursOf(const Patchwork& face, const Stack& stack, bool is_reflected) {
  std::vector<Neighbour> all;
  for (const Ring& ring : RingsOf(face, stack, kNone)) {
    size_t before = ring.back().other;
    all.push_back(Neighbour::Beside(stack.LineageOf(before)));
    for (const Segment& segment : ring) {
      if (segment.other == before) continue;
      const Neighbour last = Neighbour::Beside(stack.LineageOf(before));
      const Neighbour next = Neighbour::Beside(stack.LineageOf(segment.other));
      all.push_back(next);
      all.push_back(is_reflected ? Neighbour::Corner(next, last) : Neighbour::Corner(last, next));
      before = segment.other;
    }
  }
  return all;
}

// A piece keeps the start of its id, which is all that its neighbours are named by.
void NamePiecesAmong(const std::vector<Patchwork>& faces, const Stack& stack, bool is_reflected) {
  absl::flat_hash_map<std::string_view, absl::InlinedVector<const Patchwork*, 1>> holders;
  for (const Patchwork& face : faces) {
    for (const std::string& id : stack.LineageOf(face.face).ids) holders[id].push_back(&face);
  }
  std::map<std::string, absl::InlinedVector<const Patchwork*, 1>> split;
  for (const auto& [id, list] : holders) {
    if (list.size() > 1) split.emplace(id, list);
  }
  for (const auto& [id, list] : split) {
    std::vector<Piece> pieces;
    for (const Patchwork* face : list) {
      pieces.push_back({NeighboursOf(*face, stack, is_reflected), id, []() -> Piece::Place {
                          throw Declined("splits a face into pieces that are alike");
                        }});
    }
    NameInTurn(pieces);
    for (size_t i = 0; i < pieces.size(); ++i)
      std::ranges::replace(stack.LineageOf(list[i]->face).ids, id, pieces[i].id);
  }
}

}  // namespace

void Settle(Stack& stack, bool is_reflected) {
  const std::vector<Patchwork> faces = stack.Regroup();
  NamePiecesAmong(faces, stack, is_reflected);
  for (const Patchwork& face : faces) {
    Lineage& own = stack.LineageOf(face.face);
    if (own.arrival == nullptr) continue;
    for (const Segment& segment : SegmentsOf(face, stack)) {
      Lineage& other = stack.LineageOf(segment.other);
      own.Meet(other);
      other.Meet(own);
    }
  }
  for (const Patchwork& face : faces) stack.LineageOf(face.face).arrival = nullptr;
}

}  // namespace mechc::worker::flat
