#include "worker/kernel/combination.h"

#include <algorithm>
#include <ranges>

#include <BOPAlgo_Builder.hxx>
#include <BRepAlgoAPI_BooleanOperation.hxx>
#include <BRep_Tool.hxx>
#include <TopTools_MapOfShape.hxx>

#include "worker/checks/probe.h"
#include "worker/io/notices.h"
#include "worker/kernel/cells.h"
#include "worker/kernel/intersector.h"
#include "worker/kernel/isolation.h"
#include "worker/kernel/quarters.h"
#include "worker/kernel/refit.h"
#include "worker/kernel/second_core.h"
#include "worker/kernel/tidy.h"
#include "worker/kernel/transforms.h"

namespace mechc::worker {
namespace {

// This share is well above the error of a rough volume.
constexpr double kVolumeSlack = 1e-2;

class KernelBoolean {
 public:
  // Points nearer than `fuzz` are taken for one.
  KernelBoolean(BOPAlgo_Operation operation, const Shapes& objects, const Shapes& tools,
                double fuzz = 0)
      : crossings_(Joined(objects, tools), fuzz), kernel_(crossings_) {
    const SecondCore second_core(Together(Joined(objects, tools)));
    kernel_.SetRunParallel(SecondCore::IsInUse());
    kernel_.SetOperation(operation);
    kernel_.SetArguments(Listed(objects));
    kernel_.SetTools(Listed(tools));
    kernel_.SetCheckInverted(false);
    kernel_.Build();
    if (!kernel_.IsDone()) throw Unsound("it cannot combine the solids");
  }

  const TopoDS_Shape& shape() { return kernel_.Shape(); }

  Body Result(const std::vector<const Body*>& sources) {
    Body plain(
        shape(),
        sources, [this](const TopoDS_Shape& face) -> auto& { return kernel_.Modified(face); });
    // A face that the boolean has not changed is the very face of its source.
    const Shapes sound = PartsOf(Together(Mapped(sources, &Body::shape)), TopAbs_FACE);
    if (auto tidy = UnlessUnsound([&] { return Tidied(plain, sound); }); tidy && *tidy)
      return **tidy;
    plain.Check(sound);
    return plain;
  }

  std::shared_ptr<const Cells> CellsOf(const TopoDS_Shape& object, const Shapes& tools) const {
    if (kernel_.HasWarnings() || PartsOf(Together(tools), TopAbs_SOLID).size() < 2) return nullptr;
    return std::make_shared<Cells>(kernel_.Operation() == BOPAlgo_CUT, object, tools,
                                   kernel_.Builder()->Images());
  }

  // Returns the faces of the result that came from this body.
  Shapes ImagesOf(const Body& body) {
    Shapes images;
    for (const TopoDS_Face& face : FacesOf(body.shape())) {
      if (kernel_.IsDeleted(face)) continue;
      const TopTools_ListOfShape& pieces = kernel_.Modified(face);
      images.insert(images.end(), pieces.cbegin(), pieces.cend());
      if (pieces.IsEmpty()) images.push_back(face);
    }
    return images;
  }

 private:
  static Shapes Joined(Shapes some, const Shapes& others) {
    Append(others, some);
    return some;
  }

  Intersector crossings_;
  BRepAlgoAPI_BooleanOperation kernel_;
};

bool IsPossible(double volume, BOPAlgo_Operation operation, const Body& object,
                const std::vector<Body>& tools) {
  const double own = object.rough_volume();
  double largest = 0;
  double sum = 0;
  for (const Body& tool : tools) {
    largest = std::max(largest, tool.rough_volume());
    sum += tool.rough_volume();
  }
  const auto is_between = [volume](double least, double most) {
    return volume >= least - kVolumeSlack * most && volume <= most * (1 + kVolumeSlack);
  };
  if (operation == BOPAlgo_FUSE) return is_between(std::max(own, largest), own + sum);
  return operation == BOPAlgo_CUT ? is_between(own - sum, own) : is_between(0, std::min(own, sum));
}

std::optional<size_t> FirstIdle(KernelBoolean& cut, const Body& object,
                                const std::vector<Body>& tools, const Body& result) {
  TopTools_MapOfShape old_faces;
  for (const TopoDS_Shape& face : cut.ImagesOf(object)) old_faces.Add(face);
  const auto is_new = [&](const TopoDS_Shape& face) { return !old_faces.Contains(face); };
  for (size_t i = 0; i < tools.size(); ++i) {
    // A tool that leaves no face of its own may yet have taken a whole solid, or shared its work.
    if (std::ranges::any_of(cut.ImagesOf(tools[i]), is_new)) continue;
    const double shared = RoughVolume(Common({object.shape()}, {tools[i].shape()}));
    if (shared <= kLeastVolumeMm3) return i;
    if (object.rough_volume() - result.rough_volume() < shared / 2)
      throw Unsound("it missed a cut");
  }
  return std::nullopt;
}

// One way to put a boolean to the kernel.
struct Recipe {
  double fuzz = 0;
  // The tools move this far. That is well under the fuzz, so faces that coincide still do.
  double nudge = 0;
  bool is_swapped = false;
};

// Faces that touch or coincide are what trouble the kernel, and a little fuzz often mends that.
constexpr auto kFuzzyRecipes = std::to_array<Recipe>({{.fuzz = 1e-5}, {.fuzz = 2e-4}});

// A body and its mirror image cross exactly on each other's edges, which a nudge undoes.
constexpr auto kLastRecipes =
    std::to_array<Recipe>({{.fuzz = 1e-5, .nudge = 2e-6, .is_swapped = true},
                           {.fuzz = 1e-4, .nudge = 2e-5},
                           {.fuzz = 2e-4, .nudge = -4e-5, .is_swapped = true}});

// Each tool moves its own way, and none along an axis.
std::vector<Body> Nudged(std::vector<Body> tools, double by) {
  for (double turn = 0; Body & tool : tools) {
    turn += 2.4;
    tool = tool.Copy(Shift(gp_Dir(std::cos(turn), std::sin(turn), 0.9).XYZ() * by));
  }
  return tools;
}

// The kernel may leave a new edge far from its faces, and merely widen its tolerance.
Body WithNewEdgesTrue(const Body& result, const TopoDS_Shape& inputs) {
  constexpr double kLooseMm = 1e-3;
  const auto tolerance = [](const TopoDS_Shape& shape) {
    return BRep_Tool::MaxTolerance(shape, TopAbs_EDGE);
  };
  if (tolerance(result.shape()) < std::max(kLooseMm, 2 * tolerance(inputs))) return result;
  const auto refitted = [&] {
    Body copy = result.Copy();
    RefitStrayEdges(copy.shape());
    copy.Check();
    return copy;
  };
  return UnlessUnsound(refitted).value_or(result);
}

struct Combination {
  BOPAlgo_Operation operation;
  const Body& object;
  const std::vector<Body>& tools;
  bool seeks_idle = false;

  Remainder By(const Recipe& recipe) const {
    const std::vector<Body> nudged =
        Nudged(recipe.nudge == 0 ? std::vector<Body>() : tools, recipe.nudge);
    const std::vector<Body>& used = nudged.empty() ? tools : nudged;
    const Shapes shapes = Mapped(used, &Body::shape);
    std::vector sources{&object};
    for (const Body& tool : used) sources.push_back(&tool);
    KernelBoolean boolean =
        recipe.is_swapped ? KernelBoolean(operation == BOPAlgo_CUT ? BOPAlgo_CUT21 : operation,
                                          shapes, {object.shape()}, recipe.fuzz)
                          : KernelBoolean(operation, {object.shape()}, shapes, recipe.fuzz);
    const Body result = boolean.Result(sources);
    // Where the kernel has failed once, its next result is likelier to be wrong.
    const int thoroughness = recipe.fuzz > 0 ? 6 : 1;
    if (!IsPossible(result.rough_volume(), operation, object, used) ||
        !AgreesAlongLines(operation, object.shape(), shapes, result.shape(), thoroughness)) {
      throw Unsound("it combined the solids wrongly");
    }
    return {WithNewEdgesTrue(result, Together({object.shape(), Together(shapes)})),
            seeks_idle ? FirstIdle(boolean, object, used, result) : std::nullopt,
            recipe.fuzz == 0 ? boolean.CellsOf(object.shape(), shapes) : nullptr};
  }

  bool IsSmallUnion() const {
    return operation == BOPAlgo_FUSE && tools.size() > 1 && tools.size() < 5;
  }

  // Each union is then tried again by itself, so one that fails does not undo the others.
  Remainder OneByOne() const {
    Body united = object;
    for (const Body& tool : tools | std::views::reverse)
      united = Combined(operation, united, {tool}).body;
    return {united, std::nullopt};
  }

  // The kernel is surer of a round face that goes only a little way round.
  Remainder ByQuarters() const {
    const auto quartered = [](const Body& body) { return InQuarters(body); };
    return Combination{operation, quartered(object), Mapped(tools, quartered), seeks_idle}.By(
        {.fuzz = 1e-5});
  }

  std::optional<Remainder> ByFirstOf(std::span<const Recipe> recipes) const {
    for (const Recipe& recipe : recipes) {
      if (auto result = UnlessUnsound([&] { return By(recipe); })) return result;
    }
    return std::nullopt;
  }
};

}  // namespace

// Isolated work is one of several methods, so it gives up early.
Remainder Combined(BOPAlgo_Operation operation, const Body& object, const std::vector<Body>& tools,
                   bool seeks_idle) {
  const Combination combination{operation, object, tools, seeks_idle};
  std::optional<Remainder> plain = UnlessUnsound([&] { return combination.By({}); });
  if (!plain && combination.IsSmallUnion() && !IsIsolated())
    plain = UnlessUnsound([&] { return combination.OneByOne(); });
  if (!plain) plain = combination.ByFirstOf(kFuzzyRecipes);
  if (plain) return *std::move(plain);
  std::optional<Remainder> result;
  if (!IsIsolated()) {
    result = combination.ByFirstOf(kLastRecipes);
    if (!result) result = UnlessUnsound([&] { return combination.ByQuarters(); });
  }
  if (!result) {
    throw Unsound(
        "it cannot combine these solids soundly; if their faces or edges just touch, move one a "
        "little");
  }
  NoteConstructed();
  return *std::move(result);
}

TopoDS_Shape Common(const Shapes& some, const Shapes& others) {
  return Together(PartsOf(KernelBoolean(BOPAlgo_COMMON, some, others).shape(), TopAbs_SOLID));
}

}  // namespace mechc::worker
