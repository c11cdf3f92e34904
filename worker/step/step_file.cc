#include "worker/step/step_file.h"

#include <algorithm>
#include <cmath>

#include <BRepBuilderAPI_Copy.hxx>
#include <BRepClass3d.hxx>
#include <BRep_Tool.hxx>
#include <NCollection_DataMap.hxx>
#include <ShapeCustom.hxx>
#include <TopoDS_Iterator.hxx>
#include <TopoDS_Shell.hxx>

#include "worker/io/notices.h"
#include "worker/kernel/quarters.h"
#include "worker/step/exact_faces.h"
#include "worker/step/geometry.h"
#include "worker/step/loops.h"

namespace mechc::worker {
namespace {

using step::Ref;

template <typename Item>
using ByShape = NCollection_DataMap<TopoDS_Shape, Item, TopTools_ShapeMapHasher>;

template <typename Item>
Item& EntryFor(const TopoDS_Shape& shape, ByShape<Item>& map) {
  Item* known = map.ChangeSeek(shape);
  return known != nullptr ? *known : *map.Bound(shape, {});
}

// Gives a file's uncertainty from the tolerances of its vertices and edges. A reader heals at that
// size, so it follows their mean and not the worst of them.
class Uncertainty {
 public:
  void Include(double tolerance) {
    sum_ += tolerance;
    ++count_;
  }

  // Returns a round number, such as 1e-7, 2e-7 or 5e-7.
  double Millimetres() const {
    const double most = 1.5 * sum_ / count_;
    double round = step::kLeastUncertaintyMm;
    for (const double divisor : {1e7, 1e6, 1e5, 1e4, 1e3, 1e2, 1e1}) {
      for (const double digit : {1, 2, 5}) {
        if (digit / divisor <= most) round = digit / divisor;
      }
    }
    return round;
  }

 private:
  double sum_ = 0;
  int count_ = 0;
};

// Writes one shell. Shells share no entities, even where the kernel's do.
class ShellWriter {
 public:
  ShellWriter(StepStyle style, step::Writer& writer, Uncertainty& uncertainty)
      : style_(style), writer_(writer), uncertainty_(uncertainty) {}

  // An edge holds its pcurves on both of its faces, so all the surfaces come before any edge.
  Ref Add(const TopoDS_Shape& shell) {
    constexpr size_t kUsualFaceBytes = 1500;
    writer_.Reserve(shell.NbChildren() * kUsualFaceBytes);
    edges_.ReSize(3 * shell.NbChildren());
    vertices_.ReSize(2 * shell.NbChildren());
    std::vector<Patch> patches;
    for (TopoDS_Iterator face(shell); face.More(); face.Next())
      patches.push_back(AddPatch(TopoDS::Face(face.Value())));
    return writer_.Shell(Mapped(patches, [&](const Patch& patch) { return AddFace(patch); }));
  }

 private:
  // A face whose surface is written. Its loops keep it on their left, seen along STEP's normal.
  struct Patch {
    Ref surface;
    std::vector<EdgeLoop> loops;
    bool is_normal_outward;
  };

  struct EdgeEntities {
    Ref edge;
    std::vector<Ref> pcurves;
    Ref last_surface;  // The surface of the last pcurve.
    bool is_seam = false;
  };

  Patch AddPatch(const TopoDS_Face& face) {
    const StepSurface surface =
        AddSurface(face, style_.quartered != StepStyle::kNone && !style_.has_pcurves, writer_);
    Patch patch{surface.entity, LoopsOf(face),
                (face.Orientation() == TopAbs_FORWARD) != surface.IsReversed()};
    const bool has_pcurves = style_.has_pcurves && NeedsPcurves(face);
    for (EdgeLoop& loop : patch.loops) {
      if (has_pcurves && !EnclosesNothing(loop)) AddPcurves(loop, face, surface);
      if (!surface.IsReversed()) continue;
      std::ranges::reverse(loop);
      for (TopoDS_Edge& edge : loop) edge.Reverse();
    }
    return patch;
  }

  void AddPcurves(const EdgeLoop& loop, const TopoDS_Face& face, const StepSurface& surface) {
    const TopoDS_Face forward = TopoDS::Face(face.Oriented(TopAbs_FORWARD));
    for (const TopoDS_Edge& edge : loop) {
      EdgeEntities& entities = EntryFor(edge, edges_);
      if (entities.pcurves.size() == 2) continue;  // STEP allows no more, where a shell is pinched.
      entities.is_seam = entities.last_surface.number == surface.entity.number;
      entities.last_surface = surface.entity;
      entities.pcurves.push_back(AddPcurve(edge, forward, surface, writer_));
    }
  }

  Ref AddFace(const Patch& patch) {
    const auto add_bound = [&](const EdgeLoop& loop) {
      if (EnclosesNothing(loop)) {
        return writer_.VertexBound(VertexFor(TopExp::FirstVertex(loop.front())),
                                   patch.is_normal_outward);
      }
      const auto use = [&](const TopoDS_Edge& edge) {
        return step::EdgeUse{EdgeFor(edge), edge.Orientation() == TopAbs_FORWARD};
      };
      return writer_.Bound(Mapped(loop, use), patch.is_normal_outward);
    };
    return writer_.Face(patch.surface, Mapped(patch.loops, add_bound), patch.is_normal_outward);
  }

  Ref EdgeFor(const TopoDS_Edge& edge) {
    EdgeEntities& entities = EntryFor(edge, edges_);
    if (entities.edge) return entities.edge;
    uncertainty_.Include(BRep_Tool::Tolerance(edge));
    const Ref from = VertexFor(TopExp::FirstVertex(edge));
    const Ref to = VertexFor(TopExp::LastVertex(edge));
    Ref curve = AddCurve(edge, writer_);
    if (!entities.pcurves.empty())
      curve = writer_.WithPcurves(curve, entities.pcurves, entities.is_seam);
    return entities.edge = writer_.Edge(from, to, curve);
  }

  Ref VertexFor(const TopoDS_Vertex& vertex) {
    Ref& entity = EntryFor(vertex, vertices_);
    if (entity) return entity;
    uncertainty_.Include(BRep_Tool::Tolerance(vertex));
    return entity = writer_.Vertex(writer_.Point(ForStep(BRep_Tool::Pnt(vertex).XYZ())));
  }

  StepStyle style_;
  step::Writer& writer_;
  Uncertainty& uncertainty_;
  ByShape<EdgeEntities> edges_;
  ByShape<Ref> vertices_;
};

step::Product AddProduct(const TopoDS_Shape& solids, std::string_view name, StepStyle style,
                         step::Writer& writer, Uncertainty& uncertainty) {
  const auto add_shell = [&](const TopoDS_Shape& shell) {
    return ShellWriter(style, writer, uncertainty).Add(shell);
  };
  step::Product product{name};
  for (const TopoDS_Shape& solid : PartsOf(solids, TopAbs_SOLID)) {
    const Shapes shells = PartsOf(solid, TopAbs_SHELL);
    const TopoDS_Shape outer =
        shells.size() == 1 ? shells.front() : BRepClass3d::OuterShell(TopoDS::Solid(solid));
    if (outer.IsNull()) throw Unsound("it left a solid with no outside");
    const Ref skin = add_shell(outer);
    std::vector<Ref> voids;
    for (const TopoDS_Shape& shell : shells) {
      if (!shell.IsSame(outer)) voids.push_back(add_shell(shell.Reversed()));
    }
    product.solids.push_back(writer.Solid(name, skin, voids));
  }
  return product;
}

TopoDS_Shape InStyle(const TopoDS_Shape& solids, StepStyle style) {
  TopoDS_Shape shape = solids;
  if (style.fits_offsets) {
    shape = ShapeCustom::ConvertToBSpline(BRepBuilderAPI_Copy(shape), /*extrMode=*/false,
                                          /*revolMode=*/false, /*offsetMode=*/true);
  }
  if (style.quartered == StepStyle::kSpheres) return WithSpheresInQuarters(shape);
  return style.quartered == StepStyle::kRoundFaces ? InQuarters(shape) : shape;
}

}  // namespace

std::string WriteStep(const TopoDS_Shape& solids, const StepNames& names, StepStyle style) {
  const TopoDS_Shape shape = InStyle(solids, style);
  step::Writer writer(names.root);
  Uncertainty uncertainty;
  step::Product root{names.root};
  if (names.components.empty()) root = AddProduct(shape, names.root, style, writer, uncertainty);
  TopoDS_Iterator component(shape);
  for (const std::string& name : names.components) {
    root.components.push_back(AddProduct(component.Value(), name, style, writer, uncertainty));
    component.Next();
  }
  return std::move(writer).Finish(root, uncertainty.Millimetres());
}

}  // namespace mechc::worker
