#include "worker/naming/roles.h"

#include <algorithm>
#include <map>
#include <set>

#include <BRepAdaptor_Surface.hxx>
#include <fmt/format.h>

#include "core/history/ids.h"
#include "worker/kernel/face_finder.h"
#include "worker/naming/face_graph.h"

namespace mechc::worker {
namespace {

bool IsNamed(const Body& body, const TopoDS_Shape& face) {
  return !body.LineageOf(face).ids.empty();
}

std::string_view OriginOfFace(const Body& body, const TopoDS_Shape& face) {
  return part::OriginOf(body.LineageOf(face).ids.front());
}

}  // namespace

void NameFaces(Body& body, const part::Step& maker,
               const std::function<std::string(const TopoDS_Face&)>& role_of) {
  std::vector<std::pair<TopoDS_Face, std::string>> roles;
  for (const TopoDS_Face& face : FacesOf(body.shape())) {
    if (!IsNamed(body, face)) roles.emplace_back(face, role_of(face));
  }
  for (const auto& [face, role] : roles) {
    if (!role.empty()) body.EditLineage(face).ids = {part::FaceId(maker, role)};
  }
}

void NameAtLandmarks(Body& body, const part::Step& maker, const std::vector<Landmark>& landmarks,
                     const gp_Trsf& place) {
  const FaceFinder finder(body.shape());
  const auto is_new = [&](const TopoDS_Face& face) { return !IsNamed(body, face); };
  for (const auto& [point, role] : landmarks) {
    if (const std::optional<size_t> found = finder.At(point.Transformed(place), is_new))
      body.EditLineage(finder.faces[*found]).ids = {part::FaceId(maker, role)};
  }
}

void InheritIds(Body& body, const Body& source) {
  const FaceFinder finder(source.shape());
  for (const TopoDS_Face& face : FacesOf(body.shape())) {
    if (const std::optional<size_t> same = finder.At(PointWithin(face).Location()))
      body.EditLineage(face).ids = source.LineageOf(finder.faces[*same]).ids;
  }
}

void NameBands(Body& blended, const part::Step& maker, const Body& sharp,
               const std::vector<Crease>& creases) {
  const auto id_of = [](const Body& body, const TopoDS_Face& face) -> std::string_view {
    return body.LineageOf(face).ids.front();
  };
  std::multimap<std::string_view, const Crease*> by_side;
  for (const Crease& crease : creases) by_side.emplace(id_of(sharp, crease.one), &crease);

  const FaceGraph graph(blended.shape());
  NameFaces(blended, maker, [&](const TopoDS_Face& band) -> std::string {
    std::set<std::string_view> sides;
    for (const size_t i : graph.neighbours[graph.PlaceOf(band)]) {
      const std::vector<std::string>& ids = blended.LineageOf(graph.faces[i]).ids;
      sides.insert(ids.begin(), ids.end());
    }
    std::vector<const Crease*> between;
    for (const std::string_view side : sides) {
      for (auto [each, end] = by_side.equal_range(side); each != end; ++each) {
        if (sides.contains(id_of(sharp, each->second->other))) between.push_back(each->second);
      }
    }
    if (between.empty()) return "";
    const Crease* nearest = std::ranges::min(between, {}, [&](const Crease* crease) {
      return between.size() == 1 ? 0 : DistanceTo(crease->edge, PointWithin(band).Location());
    });
    return "edge-" +
           part::TagOf(part::EdgeId(id_of(sharp, nearest->one), id_of(sharp, nearest->other)));
  });
}

void NameWalls(Body& hollowed, const part::Step& maker, const Body& whole, double thickness) {
  const FaceFinder finder(whole.shape());
  NameFaces(hollowed, maker, [&](const TopoDS_Face& wall) -> std::string {
    const gp_Ax1 out = PointWithin(wall);
    const auto source = finder.At(out.Location().Translated(gp_Vec(out.Direction()) * -thickness));
    return source ? "wall-" + part::TagOf(whole.LineageOf(finder.faces[*source]).ids.front()) : "";
  });
}

void NameTheRest(Body& body, const part::Step& maker) {
  const auto is_named = [&](const TopoDS_Face& face) { return IsNamed(body, face); };
  if (std::ranges::all_of(FacesOf(body.shape()), is_named)) return;
  const FaceGraph graph(body.shape());
  const auto role_by = [](const TopoDS_Face& face, const std::set<std::string_view>& neighbours) {
    const int type = BRepAdaptor_Surface(face, /*R=*/false).GetType();
    return "face-" + part::TagOf(fmt::format("{} {}", type, fmt::join(neighbours, " ")));
  };
  for (bool has_grown = true; has_grown;) {
    has_grown = false;
    NameFaces(body, maker, [&](const TopoDS_Face& face) -> std::string {
      std::set<std::string_view> named;
      for (const size_t i : graph.neighbours[graph.PlaceOf(face)]) {
        if (is_named(graph.faces[i])) named.insert(OriginOfFace(body, graph.faces[i]));
      }
      has_grown |= !named.empty();
      return named.empty() ? "" : role_by(face, named);
    });
  }
  NameFaces(body, maker, [&](const TopoDS_Face& face) { return role_by(face, {}); });
}

}  // namespace mechc::worker
