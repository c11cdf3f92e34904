#include "worker/naming/edge_ids.h"

#include <algorithm>
#include <functional>
#include <map>
#include <set>
#include <span>

#include <BRep_Tool.hxx>
#include <TopTools_DataMapOfShapeInteger.hxx>
#include <TopoDS_Vertex.hxx>
#include <boost/pending/disjoint_sets.hpp>
#include <fmt/format.h>

#include "core/history/ids.h"

namespace mechc::worker {
namespace {

// Returns the sets of edges that hang together.
std::vector<Shapes> Unbroken(const Shapes& edges) {
  boost::disjoint_sets_with_storage<> sets(edges.size());
  TopTools_DataMapOfShapeInteger first_at;
  for (size_t i = 0; i < edges.size(); ++i) {
    for (const TopoDS_Shape& vertex : PartsOf(edges[i], TopAbs_VERTEX)) {
      if (!first_at.IsBound(vertex)) first_at.Bind(vertex, static_cast<int>(i));
      sets.union_set(i, static_cast<size_t>(first_at(vertex)));
    }
  }
  std::map<size_t, Shapes> by_root;
  for (size_t i = 0; i < edges.size(); ++i) by_root[sets.find_set(i)].push_back(edges[i]);
  return Mapped(by_root, [](const auto& entry) { return entry.second; });
}

// Calls `visit` with each run of neighbouring items that have the same key.
template <typename Item>
void ForEachRun(std::span<Item> items, const auto& key_of, const auto& visit) {
  for (size_t first = 0, end = 0; first < items.size(); first = end) {
    while (end < items.size() && key_of(items[end]) == key_of(items[first])) ++end;
    visit(items.subspan(first, end - first));
  }
}

class EdgeNamer {
 public:
  EdgeNamer(const FaceGraph& graph, const Body& body, bool gives_all_ids)
      : graph_(graph),
        lineages_(
            Mapped(graph.faces, [&](const TopoDS_Face& face) { return &body.LineageOf(face); })),
        gives_all_ids_(gives_all_ids) {}

  std::vector<NamedEdge> Named() {
    std::vector<NamedEdge> edges = Unnamed();
    std::vector<NamedEdge*> by_id;
    for (NamedEdge& edge : edges) {
      for (const std::string& one : IdsOf(edge.faces[0])) {
        for (const std::string& other : IdsOf(edge.faces[1]))
          edge.ids.push_back(part::EdgeId(one, other));
      }
      by_id.push_back(&edge);
    }
    const auto id_of = [](const NamedEdge* edge) -> std::string_view { return edge->ids.front(); };
    std::ranges::sort(by_id, {},
                      [&](const NamedEdge* edge) { return std::pair(id_of(edge), edge); });
    ForEachRun(std::span(by_id), id_of, [this](std::span<NamedEdge*> between) {
      if (gives_all_ids_ || between.size() > 1) TellApart(between);
    });
    ForEachRun(std::span(edges), std::mem_fn(&NamedEdge::faces),
               [](std::span<NamedEdge> run) { std::ranges::sort(run, {}, &NamedEdge::ids); });
    return edges;
  }

 private:
  std::span<const std::string> IdsOf(size_t face) const {
    const std::span<const std::string> ids = lineages_[face]->ids;
    return gives_all_ids_ ? ids : ids.first(1);
  }

  std::string_view OriginAt(size_t face) const { return part::OriginOf(IdsOf(face).front()); }

  // The edges are in the order of their faces. Each one's parts run as they do in the face whose id
  // comes first.
  std::vector<NamedEdge> Unnamed() const {
    using Meeting = std::pair<std::array<size_t, 2>, const FaceGraph::Side*>;
    std::vector<Meeting> meetings;
    for (size_t own = 0; own < graph_.faces.size(); ++own) {
      for (const FaceGraph::Side& side : graph_.sides[own]) {
        for (const size_t other : graph_.FacesAlong(side)) {
          if (IdsOf(own).front() < IdsOf(other).front() && !BRep_Tool::Degenerated(side.edge))
            meetings.push_back({{std::min(own, other), std::max(own, other)}, &side});
        }
      }
    }
    std::ranges::sort(meetings);
    std::vector<NamedEdge> edges;
    edges.reserve(meetings.size());
    ForEachRun(std::span(meetings), std::mem_fn(&Meeting::first), [&](std::span<Meeting> run) {
      const std::array<size_t, 2>& faces = run.front().first;
      Shapes between =
          Mapped(run, [](const Meeting& meeting) -> TopoDS_Shape { return meeting.second->edge; });
      if (between.size() == 1) return edges.push_back({faces, std::move(between)});
      for (Shapes& parts : Unbroken(between)) edges.push_back({faces, std::move(parts)});
    });
    return edges;
  }

  // Returns the other faces at which the edge starts, and then those at which it ends.
  std::string EndsOf(const NamedEdge& edge) const {
    std::array<std::set<std::string_view>, 2> ends;
    for (const TopoDS_Shape& each : edge.parts) {
      std::array<TopoDS_Vertex, 2> vertices;
      TopExp::Vertices(TopoDS::Edge(each), vertices[0], vertices[1], /*CumOri=*/true);
      for (const size_t end : {0, 1}) {
        for (const TopoDS_Shape& face : at_vertex_.FindFromKey(vertices.at(end))) {
          const size_t place = graph_.PlaceOf(face);
          if (std::ranges::count(edge.faces, place) == 0) ends.at(end).insert(OriginAt(place));
        }
      }
    }
    return fmt::format("{} to {}", fmt::join(ends[0], " "), fmt::join(ends[1], " "));
  }

  // Edges between the same faces are told apart by their ends, or else by their order on the later
  // face. So the rims of a cross hole are in the order that it was drilled.
  void TellApart(std::span<NamedEdge*> between) {
    if (at_vertex_.IsEmpty())
      at_vertex_ = FacesAround(Together({graph_.faces.begin(), graph_.faces.end()}), TopAbs_VERTEX);
    const std::string id = between.front()->ids.front();
    std::map<std::string, std::vector<NamedEdge*>> by_ends;
    for (NamedEdge* edge : between) by_ends[EndsOf(*edge)].push_back(edge);
    const auto place_of = [&](NamedEdge* edge) {
      const size_t face = std::ranges::max(edge->faces, {}, [&](size_t i) {
        return std::pair(lineages_[i]->makers.front(), OriginAt(i));
      });
      return std::tuple(SurfaceKeyOf(graph_.faces[face], edge->parts),
                        PlaceKeyOf(Together(edge->parts)), edge);
    };
    for (auto& [ends, alike] : by_ends) {
      if (alike.size() > 1) {
        auto places = Mapped(alike, place_of);
        std::ranges::sort(places);
        alike = Mapped(places, [](const auto& place) { return std::get<NamedEdge*>(place); });
      }
      for (size_t i = 0; i < alike.size(); ++i) {
        std::vector<std::string>& ids = alike[i]->ids;
        ids.push_back(part::IdOfPiece(id, fmt::format("{} {} of {}", ends, i, alike.size())));
        if (between.size() > 1) std::swap(ids.front(), ids.back());
      }
    }
  }

  const FaceGraph& graph_;
  std::vector<const Lineage*> lineages_;
  bool gives_all_ids_;
  Ancestors at_vertex_;  // This is empty until some edges must be told apart.
};

}  // namespace

std::vector<NamedEdge> NamedEdgesOf(const TopoDS_Shape& solids, const Body& body) {
  const FaceGraph graph(solids);
  return EdgeNamer(graph, body, /*gives_all_ids=*/true).Named();
}

std::vector<NamedEdge> ReportedEdgesOf(const FaceGraph& graph, const Body& body) {
  return EdgeNamer(graph, body, /*gives_all_ids=*/false).Named();
}

}  // namespace mechc::worker
