#include "worker/sketch/profile.h"

#include <algorithm>

#include <BRepCheck_Analyzer.hxx>
#include <BRepExtrema_DistShapeShape.hxx>
#include <BRepPrimAPI_MakePrism.hxx>
#include <Geom_Ellipse.hxx>
#include <fmt/format.h>

#include "worker/io/notices.h"
#include "worker/kernel/booleans.h"
#include "worker/kernel/extent.h"
#include "worker/kernel/search.h"
#include "worker/kernel/surfaces.h"
#include "worker/kernel/transforms.h"
#include "worker/sketch/contours.h"
#include "worker/sketch/offset.h"

namespace mechc::worker {
namespace {

using Chains = std::vector<Chain>;

Chains ChainsOfAll(const std::vector<TopoDS_Face>& faces) {
  Chains chains;
  for (const TopoDS_Face& face : faces) Append(ChainsOf(face), chains);
  return chains;
}

// The material stays to the left unless the move reflects it.
Chains MovedChains(const Chains& chains, const gp_Trsf& move, bool reflects = false) {
  return Mapped(chains, [&](const Chain& chain) {
    const Chain moved =
        Mapped(chain, [&](const Link& link) { return Link::DownCast(link->Transformed(move)); });
    return reflects ? Backward(moved) : moved;
  });
}

struct Outline {
  Chains chains;
  NamedSides sides;
};

// Makes the outline of each kind of figure, in the sketch's u and v.
class Outliner {
 public:
  // If `is_seen_from_behind`, lettering is mirrored so that it reads rightly.
  Outliner(const part::Step& user, const Model& model, bool is_seen_from_behind)
      : user_(user), model_(model), is_seen_from_behind_(is_seen_from_behind) {}

  const Outline& Of(const part::Sketch& sketch) {
    if (const auto known = outlines_.find(&sketch); known != outlines_.end()) return known->second;
    const auto outline_of = [&](const auto& figure) { return Named(Of(figure, sketch), sketch); };
    Outline outline = std::visit(outline_of, sketch.figure);
    if (sketch.grow.value != 0)
      outline = Grown(outline, sketch.grow.value, 1, ParamPath(sketch, "grow"));
    return outlines_[&sketch] = std::move(outline);
  }

 private:
  static std::string ParamPath(const part::Sketch& sketch, std::string_view name) {
    const bool is_faces = std::holds_alternative<part::BodyFaces>(sketch.figure);
    return fmt::format("{}{}.{}", sketch.path, is_faces ? "" : ".params", name);
  }

  // A path and a combination name their own sides.
  static Outline Named(Outline outline, const part::Sketch& /*sketch*/) { return outline; }
  static Outline Named(const Chains& chains, const part::Sketch& sketch) {
    return {chains, SidesOf(sketch, chains)};
  }

  // The outline moves by `share` of the size that the param at `path` has.
  static Outline Grown(const Outline& outline, double size, double share, const std::string& path) {
    const Chains& chains = outline.chains;
    const auto grown = [&](double each) {
      Chains result = OffsetChains(chains, each * share);
      const std::vector<TopoDS_Face> faces = FacesWithin(result);
      if (faces.empty() || !BRepCheck_Analyzer(Together({faces.begin(), faces.end()})).IsValid())
        throw Unsound("it leaves no sound outline");
      return result;
    };
    if (std::optional<Chains> result = UnlessUnsound([&] { return grown(size); }))
      return {*result, Offsetting(*result, outline.sides, size * share, /*is_stroke=*/share < 1)};
    const Shapes wires =
        Mapped(chains, [](const Chain& chain) -> TopoDS_Shape { return ClosedWire(chain); });
    RejectSize({size, path, "leave an outline that has an area and does not just touch itself",
                "draw the outline at its final size", Together(wires)},
               {{[&](double smaller) { return grown(smaller), Body(); }}});
  }

  static Chains Of(const auto& /*figure*/, const part::Sketch& sketch) {
    return ChainsOf(FaceOf(sketch.contours, std::nullopt));
  }

  static Outline Of(const part::PathFigure& path, const part::Sketch& sketch) {
    Chain chain = ChainOf(sketch.contours.front());
    if (!path.width) return Named(Chains{chain}, sketch);
    const Chain back = Backward(chain);
    const bool is_ring = chain.front()->StartPoint().IsEqual(chain.back()->EndPoint(), kSameMm);
    const NamedSides sides = SidesOf(sketch, {chain});
    if (!is_ring) Append(back, chain);
    return Grown({is_ring ? Chains{chain, back} : Chains{chain}, sides}, path.width->value, 0.5,
                 ParamPath(sketch, "width"));
  }

  static Chains Of(const part::Ellipse& ellipse, const part::Sketch& sketch) {
    const double along_u = ellipse.width.value / 2;
    const double along_v = ellipse.height.value / 2;
    const gp_Ax2 axes(gp::Origin(), gp::DZ(), along_u >= along_v ? gp::DX() : gp::DY());
    const Handle(Geom_Curve) curve =
        new Geom_Ellipse(axes, std::max(along_u, along_v), std::min(along_u, along_v));
    return MovedChains({{new Geom_TrimmedCurve(curve, 0, 2 * M_PI)}}, PlaceOf(sketch));
  }

  Chains Of(const part::Lettering& text, const part::Sketch& sketch) const {
    std::vector<TopoDS_Face> marks;
    gp_Trsf scale;
    scale.SetScale(gp::Origin(), text.height.value);
    for (const std::vector<Contour>& letter : text.letters)
      Append(FacesWithin(MovedChains(Mapped(letter, ChainOf), scale)), marks);
    const gp_Trsf flip = Rotation(gp::OY(), is_seen_from_behind_ ? M_PI : 0);
    return MovedChains(UnionOfMarks(marks), PlaceOf(sketch) * flip, is_seen_from_behind_);
  }

  Chains Of(const part::BodyFaces& /*figure*/, const part::Sketch& sketch) const {
    const std::vector<TopoDS_Face>& faces = model_.seats.at(&sketch)->faces;
    const Chains chains = MovedChains(
        ChainsOfAll(faces), PlacementOf(AxesOf(sketch.plane)).Inverted(), is_seen_from_behind_);
    return faces.size() == 1 ? chains : UnionOfMarks(FacesWithin(chains));
  }

  Outline Of(const part::Combination& combination, const part::Sketch& sketch) {
    NamedSides sources;
    int count = 0;
    const auto slab = [&](size_t place) {
      const Outline& outline = Of(model_.history.sketches[place]);
      ++count;
      for (const auto& [link, name] : outline.sides) {
        sources.push_back({Link::DownCast(link->Transformed(PlaceOf(sketch))),
                           fmt::format("{}.{}", count, name)});
      }
      return SlabOf(FacesWithin(outline.chains));
    };
    const auto rejected = [&](std::string_view list, size_t i, Reason reason,
                              std::string_view what) {
      return Rejected(fmt::format("{}[{}]", ParamPath(sketch, list), i), reason, what);
    };
    Body whole = UnionOf(Mapped(combination.add, slab));
    for (size_t i = 0; i < combination.cut.size(); ++i) {
      auto [rest, idle, cells, removed] = Less(whole, {slab(combination.cut[i])});
      if (idle) throw rejected("cut", i, Reason::kTouchesNothing, "cuts nothing from the sketch");
      if (rest.empty())
        throw rejected("cut", i, Reason::kEmptySolid, "leaves nothing of the sketch");
      whole = std::move(rest);
    }
    for (size_t i = 0; i < combination.intersect.size(); ++i) {
      whole = Intersected(whole, slab(combination.intersect[i]));
      if (whole.empty())
        throw rejected("intersect", i, Reason::kEmptySolid, "leaves nothing of the sketch");
    }
    const Chains chains = MovedChains(TopOf(whole), PlaceOf(sketch));
    return {chains, Inheriting(chains, sources)};
  }

  // Faces are combined as slabs under z = 0, since the booleans of solids are the ones with checks.
  Body SlabOf(const std::vector<TopoDS_Face>& faces) const {
    return {BRepPrimAPI_MakePrism(Together({faces.begin(), faces.end()}), gp_Vec(0, 0, -1)), user_};
  }

  static Chains TopOf(const Body& slab) {
    std::vector<TopoDS_Face> faces = FacesOf(slab.shape());
    std::erase_if(faces, [](const TopoDS_Face& face) { return !LiesIn(face, gp::OZ()); });
    return ChainsOfAll(faces);
  }

  // Only the faces that touch another go through a boolean.
  Chains UnionOfMarks(const std::vector<TopoDS_Face>& marks) const {
    const auto boxes = Mapped(marks, [](const TopoDS_Face& mark) { return LooseBounds(mark); });
    std::vector<bool> touches(marks.size());
    for (size_t i = 0; i < marks.size(); ++i) {
      for (size_t j = 0; j < i; ++j) {
        if (!boxes[i].IsOut(boxes[j]) &&
            BRepExtrema_DistShapeShape(marks[i], marks[j]).Value() < kLevelMm)
          touches[i] = touches[j] = true;
      }
    }
    Chains chains;
    std::vector<Body> touching;
    for (size_t i = 0; i < marks.size(); ++i) {
      if (touches[i]) {
        touching.push_back(SlabOf({marks[i]}));
      } else {
        Append(ChainsOf(marks[i]), chains);
      }
    }
    if (!touching.empty()) Append(TopOf(UnionOf(touching)), chains);
    return chains;
  }

  const part::Step& user_;
  const Model& model_;
  bool is_seen_from_behind_;
  std::map<const part::Sketch*, Outline> outlines_;
};

}  // namespace

std::vector<Landmark> Profile::Caps(const std::string& role) const {
  return Mapped(faces, [&](const TopoDS_Face& face) {
    return Landmark{PointWithin(face).Location(), role};
  });
}

std::vector<Landmark> Profile::Sides() const {
  return Mapped(curves, [](const NamedSide& side) { return Landmark{side.Point(), side.name}; });
}

Profile ProfileOf(const part::Sketch& sketch, const part::Step& user, const Model& model,
                  std::optional<Point> zero) {
  const auto* path = std::get_if<part::PathFigure>(&sketch.figure);
  if (!sketch.contours.empty() && sketch.grow.value == 0 && (path == nullptr || !path->width)) {
    const TopoDS_Face face = FaceOf(sketch.contours, zero);
    if (path != nullptr && !BRepCheck_Analyzer(face).IsValid())
      throw Rejected(sketch.path + ".params.segments", Reason::kCrossesItself, "crosses itself");
    return {{face}, SidesOf(sketch, ChainsOf(face))};
  }
  const bool is_seen_from_behind = sketch.on && ToXyz(sketch.up).Dot(ToXyz(sketch.plane.z)) < 0;
  auto [chains, sides] = Outliner(user, model, is_seen_from_behind).Of(sketch);
  for (Chain& chain : chains) {
    for (Link& link : chain) link = zero ? WithAnglesFrom(link, {zero->x, zero->y, 0}) : link;
  }
  return {FacesWithin(chains), std::move(sides)};
}

}  // namespace mechc::worker
