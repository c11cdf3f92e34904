// Fillets or chamfers edges, and checks that the kernel made what was asked for.

#include <algorithm>
#include <utility>

#include <BRepAlgoAPI_Section.hxx>
#include <BRepFilletAPI_MakeChamfer.hxx>
#include <BRepFilletAPI_MakeFillet.hxx>
#include <TopTools_DataMapOfShapeListOfShape.hxx>
#include <TopTools_MapOfShape.hxx>
#include <fmt/format.h>

#include "worker/checks/blend_faces.h"
#include "worker/checks/contours.h"
#include "worker/io/notices.h"
#include "worker/kernel/extent.h"
#include "worker/kernel/refit.h"
#include "worker/kernel/search.h"
#include "worker/ops/ops.h"
#include "worker/query/edges.h"

namespace mechc::worker {
namespace {

std::string SizePath(const part::Step& step, bool is_chamfer) {
  return step.path + (is_chamfer ? ".params.distance" : ".params.radius");
}

const char* TaskOf(bool is_chamfer) {
  return is_chamfer ? "chamfer these edges" : "fillet these edges";
}

// Rejects a blend that no size would mend.
Rejected AtAnySize(const part::Step& step, bool is_chamfer, double size, const std::string& cause) {
  Rejected rejected(SizePath(step, is_chamfer), Reason::kCannotBeMade,
                    fmt::format("is {}, but the CAD kernel cannot {} at any size: {}", size,
                                TaskOf(is_chamfer), cause));
  rejected.violation.value = size;
  return rejected;
}

// The kernel drops a hole or a boss that stands wholly within the strip that a blend replaces. Only
// a face that touches the blended edges may go.
void CheckNoneSwallowed(BRepFilletAPI_LocalOperation& maker, const std::vector<TopoDS_Face>& faces,
                        const TopoDS_Shape& blended) {
  TopTools_IndexedMapOfShape ends;
  for (int contour = 1; contour <= maker.NbContours(); ++contour) {
    for (int i = 1; i <= maker.NbEdges(contour); ++i)
      TopExp::MapShapes(maker.Edge(contour, i), TopAbs_VERTEX, ends);
  }
  TopTools_IndexedMapOfShape kept;
  TopExp::MapShapes(blended, TopAbs_FACE, kept);
  const auto is_kept = [&](const TopoDS_Shape& face) { return kept.Contains(face); };
  const auto is_end = [&](const TopoDS_Shape& corner) { return ends.Contains(corner); };
  for (const TopoDS_Face& face : faces) {
    const TopTools_ListOfShape& heirs = maker.Modified(face);
    if (is_kept(face) || std::any_of(heirs.cbegin(), heirs.cend(), is_kept)) continue;
    if (std::ranges::none_of(PartsOf(face, TopAbs_VERTEX), is_end)) throw Unsound("it lost a face");
  }
}

void AddEdge(const TopoDS_Edge& edge, const TopTools_ListOfShape& /*sides*/, const BlendSize& size,
             BRepFilletAPI_MakeFillet& maker) {
  maker.Add(size.size, edge);
}

void AddEdge(const TopoDS_Edge& edge, const TopTools_ListOfShape& sides, const BlendSize& size,
             BRepFilletAPI_MakeChamfer& maker) {
  if (size.measured.IsEmpty()) return maker.Add(size.size, edge);
  const TopoDS_Shape& measured =
      size.measured.Contains(sides.First()) ? sides.First() : sides.Last();
  maker.Add(size.size, size.other_size, edge, TopoDS::Face(measured));
}

// Returns the places in the body of the faces that a chamfer's first distance is measured on.
std::vector<size_t> MeasuredFaces(const Body& body, const part::FaceQuery& query,
                                  const std::vector<Crease>& creases, const Asker& asker) {
  const std::vector<TopoDS_Face> faces = SelectSome(body, query, asker);
  for (const Crease& crease : creases) {
    const auto count = std::ranges::count_if(faces, [&](const TopoDS_Face& face) {
      return face.IsSame(crease.one) || face.IsSame(crease.other);
    });
    if (count == 1) continue;
    throw Rejected(
        asker.path, count == 0 ? Reason::kTouchesNothing : Reason::kAmbiguous,
        fmt::format("selects {} of the edge that runs {}, but must select one side of each edge",
                    count == 0 ? "neither side" : "both sides", InWords(TightBounds(crease.edge))));
  }
  const std::vector<TopoDS_Face> all = FacesOf(body.shape());
  return Mapped(faces, [&](const TopoDS_Face& face) -> size_t {
    return std::ranges::find(all, face) - all.begin();
  });
}

// This works solid by solid, since the kernel takes far longer over several at once.
template <typename Maker>
Body BlendedBy(const Body& body, const std::vector<Crease>& creases, const BlendSize& size,
               const part::Step& step) {
  constexpr bool kIsChamfer = std::is_same_v<Maker, BRepFilletAPI_MakeChamfer>;
  const Shapes all_edges = PartsOf(body.shape(), TopAbs_EDGE);
  TopTools_MapOfShape chosen;
  for (const Crease& crease : creases) chosen.Add(all_edges[crease.place]);

  Shapes solids = PartsOf(body.shape(), TopAbs_SOLID);
  TopTools_DataMapOfShapeListOfShape history;
  for (TopoDS_Shape& solid : solids) {
    Shapes edges = PartsOf(solid, TopAbs_EDGE);
    std::erase_if(edges, [&](const TopoDS_Shape& edge) { return !chosen.Contains(edge); });
    if (edges.empty()) continue;
    Maker maker(solid);
    const Ancestors sides = FacesAround(solid, TopAbs_EDGE);
    for (const TopoDS_Shape& edge : edges)
      AddEdge(TopoDS::Edge(edge), sides.FindFromKey(edge), size, maker);
    if (const std::optional<std::string> fault = ContourFault(maker, edges))
      throw AtAnySize(step, kIsChamfer, size.size, *fault);
    const std::vector<TopoDS_Face> faces = FacesOf(solid);
    const TopoDS_Shape sharp = std::exchange(solid, maker.Shape());
    for (const TopoDS_Face& face : faces) history.Bind(face, maker.Modified(face));
    CheckNoneSwallowed(maker, faces, solid);
    const auto check = [&] {
      CheckBlendFaces(maker, sharp, kIsChamfer, size, /*allows_disc=*/false);
      return true;
    };
    if (UnlessUnsound(check)) continue;
    // At a shallow corner, the kernel does not trim the two blends to where they cross.
    RefitStrayEdges(solid);
    CheckBlendFaces(maker, sharp, kIsChamfer, size, /*allows_disc=*/true);
  }
  const auto heirs = [&](const TopoDS_Shape& face) -> const TopTools_ListOfShape& {
    return history.IsBound(face) ? history(face) : Body::Unchanged(face);
  };
  return body.Becoming(Together(solids), heirs, step);
}

// The kernel trims only the faces beside an edge, so a blend may pass through any other, such as
// the inside of a thin wall. Its own check for that is too slow, and faults sound blends.
void CheckClear(const Body& body, const part::Step& step) {
  const std::vector<TopoDS_Face> faces = FacesOf(body.shape());
  std::vector<Bnd_Box> boxes(faces.size());
  for (size_t i = 0; i < faces.size(); ++i) boxes[i] = LooseBounds(faces[i]);
  const Ancestors at_corner = FacesAround(body.shape(), TopAbs_VERTEX);

  for (size_t i = 0; i < faces.size(); ++i) {
    if (&body.MakerOf(faces[i]) != &step) continue;
    TopTools_MapOfShape neighbours;
    for (const TopoDS_Shape& corner : PartsOf(faces[i], TopAbs_VERTEX)) {
      for (const TopoDS_Shape& face : at_corner.FindFromKey(corner)) neighbours.Add(face);
    }
    Shapes near;
    for (size_t j = 0; j < faces.size(); ++j) {
      const bool is_done = j < i && &body.MakerOf(faces[j]) == &step;
      if (!is_done && !boxes[i].IsOut(boxes[j]) && !neighbours.Contains(faces[j]))
        near.push_back(faces[j]);
    }
    if (near.empty()) continue;
    BRepAlgoAPI_Section section(faces[i], Together(near), /*PerformNow=*/false);
    section.SetNonDestructive(true);
    section.Build();
    if (!section.IsDone() || !PartsOf(section.Shape(), TopAbs_EDGE).empty())
      throw Unsound("it passes through a face");
  }
}

// On convex edges a blend only takes material, and on concave ones it only adds.
void CheckSense(const Body& before, const Body& after, const std::vector<Crease>& creases) {
  const double gain = after.rough_volume() / before.rough_volume() - 1;
  const auto convex = static_cast<size_t>(std::ranges::count(creases, true, &Crease::is_convex));
  constexpr double kRoughError = 1e-4;
  if ((convex == creases.size() && gain > kRoughError) || (convex == 0 && gain < -kRoughError)) {
    throw Unsound("its volume changed the wrong way");
  }
  if (PartsOf(after.shape(), TopAbs_SOLID).size() != PartsOf(before.shape(), TopAbs_SOLID).size()) {
    throw Unsound("it lost a solid");
  }
}

}  // namespace

void Apply(const part::Blend& blend, const Work& work) {
  const part::Step& step = work.step;
  const Body& body =
      work.piece.unblended
          .emplace_back(work.piece.body,
                        std::max(blend.size.value, blend.second ? blend.second->size.value : 0))
          .body;
  const std::vector<Crease> creases =
      Select(body, blend.edges, {work.model.history, step.path + ".params.edges"});
  const std::vector<size_t> measured =
      blend.second ? MeasuredFaces(body, blend.second->faces, creases,
                                   {work.model.history, step.path + ".params.face"})
                   : std::vector<size_t>();
  const auto blended_at = [&](const Body& copy, BlendSize size) {
    const std::vector<TopoDS_Face> faces = FacesOf(copy.shape());
    for (const size_t place : measured) size.measured.Add(faces[place]);
    Body blended = blend.is_chamfer
                       ? BlendedBy<BRepFilletAPI_MakeChamfer>(copy, creases, size, step)
                       : BlendedBy<BRepFilletAPI_MakeFillet>(copy, creases, size, step);
    CheckSense(body, blended, creases);
    for (const Body& piece : HasHalves(body) ? blended.Solids() : std::vector{blended})
      CheckClear(piece, step);
    return blended;
  };
  const std::string path = SizePath(step, blend.is_chamfer);
  const Purpose purpose{.task = TaskOf(blend.is_chamfer),
                        .way_out = "select fewer edges, or do it before the steps that crowd them"};
  try {
    work.piece.body =
        AtSizeOrReject(body, blend.size.value, path, purpose, [&](const Body& copy, double size) {
          return blended_at(copy, {size, blend.second ? blend.second->size.value : size});
        });
  } catch (const Rejected& rejected) {
    // If no first distance works, the second is at fault.
    if (!blend.second || rejected.violation.limit) throw;
    work.piece.body = AtSizeOrReject(body, blend.second->size.value, path + "_2", purpose,
                                     [&](const Body& copy, double size) {
                                       return blended_at(copy, {blend.size.value, size});
                                     });
  }
}

}  // namespace mechc::worker
