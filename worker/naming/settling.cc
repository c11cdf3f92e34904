#include "worker/naming/settling.h"

#include <algorithm>
#include <map>

#include "worker/naming/face_graph.h"
#include "worker/naming/pieces.h"

namespace mechc::worker {
namespace {

void NamePiecesIn(const FaceGraph& graph, Body& body) {
  const Body before = body;
  std::map<std::string_view, std::vector<size_t>> places;
  for (size_t i = 0; i < graph.faces.size(); ++i) {
    for (const std::string& id : before.LineageOf(graph.faces[i]).ids) places[id].push_back(i);
  }
  const auto neighbour_at = [&](size_t place) {
    return Neighbour::Beside(before.LineageOf(graph.faces[place]));
  };
  const auto neighbours_of = [&](size_t place) {
    std::vector<Neighbour> all = Mapped(graph.neighbours[place], neighbour_at);
    for (const auto [first, second] : graph.CornersOf(place))
      all.push_back(Neighbour::Corner(neighbour_at(first), neighbour_at(second)));
    return all;
  };
  for (const auto& [id, holders] : places) {
    if (holders.size() == 1) continue;
    std::vector<Piece> pieces;
    for (const size_t i : holders) {
      pieces.push_back({neighbours_of(i), std::string(id), [&face = graph.faces[i]] {
                          return Piece::Place(SurfaceKeyOf(face, PartsOf(face, TopAbs_EDGE)),
                                              PlaceKeyOf(face));
                        }});
    }
    NameInTurn(pieces);
    for (size_t i = 0; i < pieces.size(); ++i)
      std::ranges::replace(body.EditLineage(graph.faces[holders[i]]).ids, id, pieces[i].id);
  }
}

}  // namespace

void NamePieces(Body& body) { NamePiecesIn(FaceGraph(body.shape()), body); }

void Settle(Body& body) {
  const FaceGraph graph(body.shape());
  NamePiecesIn(graph, body);
  const auto lineages =
      Mapped(graph.faces, [&](const TopoDS_Face& face) { return &body.EditLineage(face); });
  for (size_t i = 0; i < lineages.size(); ++i) {
    for (const size_t other : graph.neighbours[i]) lineages[i]->Meet(*lineages[other]);
  }
  for (Lineage* lineage : lineages) lineage->arrival = nullptr;
}

}  // namespace mechc::worker
