#include "worker/part/body.h"

#include <algorithm>

#include <BRepAlgoAPI_BooleanOperation.hxx>
#include <BRepBuilderAPI_Transform.hxx>
#include <BRepCheck_Analyzer.hxx>
#include <ShapeUpgrade_UnifySameDomain.hxx>
#include <Standard_OutOfMemory.hxx>
#include <TopTools_MapOfShape.hxx>

#include "worker/part/notices.h"

namespace mechc::worker {
namespace {

constexpr double kLeastVolumeMm3 = 1e-10;
// Well above the error of a rough volume.
constexpr double kVolumeSlack = 2e-3;

void Run(BRepAlgoAPI_BooleanOperation& boolean, BOPAlgo_Operation operation, const Shapes& objects,
         const Shapes& tools) {
  boolean.SetOperation(operation);
  boolean.SetArguments(Listed(objects));
  boolean.SetTools(Listed(tools));
  boolean.SetNonDestructive(true);
  boolean.SetCheckInverted(false);
  boolean.Build();
  if (!boolean.IsDone()) throw Unsound("it cannot combine the solids");
  if (getenv("WDEBUG")) {
    boolean.DumpWarnings(std::cerr);
  }
}

void CheckVolume(double volume, double least, double most) {
  const double slack = kVolumeSlack * most;
  if (volume < least - slack || volume > most + slack) {
    throw Unsound("it combined the solids into an impossible volume");
  }
}

}  // namespace

class Body::Boolean {
 public:
  Boolean(BOPAlgo_Operation operation, const Body& object, const std::vector<Body>& tools)
      : object_(object), tools_(tools) {
    Shapes shapes;
    for (const Body& tool : tools) {
      shapes.push_back(tool.shape_);
      tool_volume += tool.volume_;
    }
    Run(kernel_, operation, {object.shape_}, shapes);
  }

  // Unchecked, with its faces as the kernel split them.
  Body Result() {
    Body result(kernel_.Shape());
    const History history = [this](const TopoDS_Shape& face) -> auto& {
      return kernel_.Modified(face);
    };
    result.Inherit(object_, history);
    for (const Body& tool : tools_) result.Inherit(tool, history);
    return result;
  }

  // The faces of the result that came from this body.
  Shapes ImagesOf(const Body& body) {
    Shapes images;
    for (const TopoDS_Face& face : FacesOf(body.shape_)) {
      if (kernel_.IsDeleted(face)) continue;
      const TopTools_ListOfShape& pieces = kernel_.Modified(face);
      images.insert(images.end(), pieces.cbegin(), pieces.cend());
      if (pieces.IsEmpty()) images.push_back(face);
    }
    return images;
  }

  double tool_volume = 0;

 private:
  const Body& object_;
  const std::vector<Body>& tools_;
  BRepAlgoAPI_BooleanOperation kernel_;
};

Body::Body(const TopoDS_Shape& solids) : shape_(Together(PartsOf(solids, TopAbs_SOLID))) {}

Body::Body(const TopoDS_Shape& solids, const part::Step& maker) : Body(solids) {
  for (const TopoDS_Face& face : FacesOf(shape_)) makers_.Bind(face, &maker);
  Check();
  if (empty()) throw Unsound("it gave no solid");
}

// The kernel calls some broken solids done, and some that are inside out.
void Body::Check() {
  volume_ = 0;
  for (const TopoDS_Shape& solid : PartsOf(shape_, TopAbs_SOLID)) {
    if (!BRepCheck_Analyzer(solid).IsValid()) throw Unsound("its solid is not valid");
    const double volume = RoughVolume(solid);
    if (!(volume > kLeastVolumeMm3)) throw Unsound("its solid has no volume");
    volume_ += volume;
  }
}

// A face that two made is the earlier one's.
void Body::Inherit(const Body& source, const History& history) {
  for (const TopoDS_Face& face : FacesOf(source.shape_)) {
    const auto pass_to = [&](const TopoDS_Shape& heir) {
      if (!makers_.IsBound(heir)) makers_.Bind(heir, &source.MakerOf(face));
    };
    pass_to(face);
    for (const TopoDS_Shape& heir : history(face)) pass_to(heir);
  }
}

Body Body::Becoming(const TopoDS_Shape& solids, const History& history,
                    const part::Step& maker) const {
  Body result(solids);
  result.Inherit(*this, history);
  for (const TopoDS_Face& face : FacesOf(result.shape_)) {
    if (!result.makers_.IsBound(face)) result.makers_.Bind(face, &maker);
  }
  result.Check();
  if (result.empty()) throw Unsound("it gave no solid");
  return result;
}

Body Body::Copy(const gp_Trsf& move) const {
  Body copy(BRepBuilderAPI_Transform(shape_, move, /*Copy=*/true).Shape());
  copy.volume_ = volume_;
  const std::vector<TopoDS_Face> faces = FacesOf(shape_);
  const std::vector<TopoDS_Face> copies = FacesOf(copy.shape_);
  for (size_t i = 0; i < faces.size(); ++i) copy.makers_.Bind(copies.at(i), &MakerOf(faces[i]));
  return copy;
}

// Joins faces of one surface, and edges of one curve. The kernel sometimes spoils a solid in doing
// so, and may change its input, so it gets a copy and has to show the same volume.
Body Body::Tidied() const {
  Body plain = *this;
  try {
    const Body copy = Copy();
    ShapeUpgrade_UnifySameDomain unifier(copy.shape_);
    unifier.Build();
    const auto count = [](const TopoDS_Shape& shape) { return PartsOf(shape, TopAbs_EDGE).size(); };
    if (count(unifier.Shape()) < count(shape_)) {
      const Body tidy = copy.Becoming(
          unifier.Shape(),
          [&](const TopoDS_Shape& face) -> auto& { return unifier.History()->Modified(face); },
          MakerOf(FacesOf(shape_).front()));
      if (std::abs(tidy.volume_ / RoughVolume(shape_) - 1) < kVolumeSlack / 10) return tidy;
    }
  } catch (const Standard_OutOfMemory&) {
    throw;
  } catch (const Standard_Failure&) {  // NOLINT(bugprone-empty-catch): it stays as it is.
  } catch (const Unsound&) {           // NOLINT(bugprone-empty-catch)
  }
  plain.Check();
  return plain;
}

Body Body::United(const std::vector<Body>& others) const {
  Boolean fuse(BOPAlgo_FUSE, *this, others);
  Body result = fuse.Result().Tidied();
  const double largest = std::ranges::max_element(others, {}, &Body::volume_)->volume_;
  CheckVolume(result.volume_, std::max(volume_, largest), volume_ + fuse.tool_volume);
  return result;
}

Body Body::Intersected(const Body& other) const {
  const std::vector tools{other};
  Body result = Boolean(BOPAlgo_COMMON, *this, tools).Result().Tidied();
  CheckVolume(result.volume_, 0, std::min(volume_, other.volume_));
  return result;
}

Body Body::Less(const std::vector<Body>& tools, std::optional<size_t>& idle) const {
  Boolean cut(BOPAlgo_CUT, *this, tools);
  Body result = cut.Result().Tidied();
  CheckVolume(result.volume_, volume_ - cut.tool_volume, volume_);

  TopTools_MapOfShape old_faces;
  for (const TopoDS_Shape& face : cut.ImagesOf(*this)) old_faces.Add(face);
  const auto is_new = [&](const TopoDS_Shape& face) { return !old_faces.Contains(face); };
  for (size_t i = 0; i < tools.size() && !idle; ++i) {
    // One that leaves no face of its own may yet have taken a whole solid, or shared its work.
    if (std::ranges::any_of(cut.ImagesOf(tools[i]), is_new)) continue;
    if (RoughVolume(Common({shape_}, {tools[i].shape_})) <= kLeastVolumeMm3) idle = i;
  }
  return result;
}

TopoDS_Shape Common(const Shapes& some, const Shapes& others) {
  BRepAlgoAPI_BooleanOperation common;
  common.SetToFillHistory(false);
  Run(common, BOPAlgo_COMMON, some, others);
  return Together(PartsOf(common.Shape(), TopAbs_SOLID));
}

}  // namespace mechc::worker
