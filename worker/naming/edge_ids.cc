#include "worker/naming/edge_ids.h"

#include <algorithm>
#include <map>
#include <set>

#include <BRep_Tool.hxx>
#include <TopTools_DataMapOfShapeInteger.hxx>
#include <TopoDS_Vertex.hxx>
#include <boost/pending/disjoint_sets.hpp>
#include <fmt/format.h>

#include "core/history/ids.h"
#include "worker/naming/face_graph.h"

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

class EdgeNamer {
 public:
  EdgeNamer(const TopoDS_Shape& solids, const Body& body)
      : solids_(solids),
        body_(body),
        graph_(solids),
        at_vertex_(FacesAround(solids, TopAbs_VERTEX)) {}

  std::vector<NamedEdge> Named() const {
    std::vector<NamedEdge> edges = Unnamed();
    std::map<std::string, std::vector<NamedEdge*>> by_faces;
    for (NamedEdge& edge : edges) {
      for (const std::string& one : IdsOf(edge.faces[0])) {
        for (const std::string& other : IdsOf(edge.faces[1]))
          edge.ids.push_back(part::EdgeId(one, other));
      }
      by_faces[edge.ids.front()].push_back(&edge);
    }
    for (const auto& [id, between] : by_faces) TellApart(id, between);
    std::ranges::sort(edges, {},
                      [](const NamedEdge& edge) { return std::tie(edge.faces, edge.ids); });
    return edges;
  }

 private:
  const std::vector<std::string>& IdsOf(size_t face) const {
    return body_.LineageOf(graph_.faces[face]).ids;
  }

  std::string_view OriginAt(size_t face) const { return part::OriginOf(IdsOf(face).front()); }

  // Each edge's parts run as they do in the face whose id comes first.
  std::vector<NamedEdge> Unnamed() const {
    const Ancestors around = FacesAround(solids_, TopAbs_EDGE);
    std::map<std::array<size_t, 2>, Shapes> by_faces;
    for (size_t own = 0; own < graph_.faces.size(); ++own) {
      for (const TopoDS_Shape& edge : PartsOf(graph_.faces[own], TopAbs_EDGE)) {
        if (BRep_Tool::Degenerated(TopoDS::Edge(edge))) continue;
        for (const TopoDS_Shape& face : around.FindFromKey(edge)) {
          const size_t other = graph_.PlaceOf(face);
          if (IdsOf(own).front() < IdsOf(other).front())
            by_faces[{std::min(own, other), std::max(own, other)}].push_back(edge);
        }
      }
    }
    std::vector<NamedEdge> edges;
    for (const auto& [faces, between] : by_faces) {
      for (Shapes& parts : Unbroken(between)) edges.push_back({faces, std::move(parts)});
    }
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
  void TellApart(const std::string& id, const std::vector<NamedEdge*>& between) const {
    std::map<std::string, std::vector<NamedEdge*>> by_ends;
    for (NamedEdge* edge : between) by_ends[EndsOf(*edge)].push_back(edge);
    const auto place_of = [&](const NamedEdge* edge) {
      const size_t face = std::ranges::max(edge->faces, {}, [&](size_t i) {
        return std::pair(&body_.MakerOf(graph_.faces[i]), OriginAt(i));
      });
      return std::pair(SurfaceKeyOf(graph_.faces[face], edge->parts),
                       PlaceKeyOf(Together(edge->parts)));
    };
    for (auto& [ends, alike] : by_ends) {
      std::ranges::stable_sort(alike, {}, place_of);
      for (size_t i = 0; i < alike.size(); ++i) {
        std::vector<std::string>& ids = alike[i]->ids;
        ids.push_back(part::IdOfPiece(id, fmt::format("{} {} of {}", ends, i, alike.size())));
        if (between.size() > 1) std::swap(ids.front(), ids.back());
      }
    }
  }

  const TopoDS_Shape& solids_;
  const Body& body_;
  FaceGraph graph_;
  Ancestors at_vertex_;
};

}  // namespace

std::vector<NamedEdge> NamedEdgesOf(const TopoDS_Shape& solids, const Body& body) {
  return EdgeNamer(solids, body).Named();
}

}  // namespace mechc::worker
