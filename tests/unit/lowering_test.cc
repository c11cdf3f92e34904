// Intents are lowered with no CAD kernel, and their steps, frames and tasks are inspected.

#include <random>

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "core/history/codec.h"
#include "core/history/tasks.h"
#include "core/intent/lower.h"

namespace mechc::part {
namespace {

using nlohmann::json;
using testing::ElementsAre;

Value ValueFrom(const json& given) {
  if (given.is_boolean()) return given.get<bool>();
  if (given.is_number()) return given.get<double>();
  if (given.is_string()) return given.get<std::string>();
  List list;
  Object object;
  for (const auto& [name, item] : given.items()) {
    list.push_back(ValueFrom(item));
    object.emplace_back(name, list.back());
  }
  return given.is_array() ? Value(list) : Value(object);
}

// An entry is [id, kind, params], and then its target or its body if it has one.
std::vector<Entry> EntriesFrom(const json& list) {
  std::vector<Entry> entries;
  for (const json& item : list) {
    const std::string last = item.size() > 3 ? item[3] : "";
    entries.push_back({item[0], item[1], std::get<Object>(ValueFrom(item[2])), last, last});
  }
  return entries;
}

std::optional<History> TryToLower(const Intent& intent, Rejection& rejection) {
  std::vector<Violation> warnings;
  return Lower(intent, {}, warnings, rejection);
}

History Lowered(const Intent& intent) {
  Rejection rejection;
  std::optional<History> history = TryToLower(intent, rejection);
  if (!history) throw std::runtime_error(rejection.violations().front().message);
  return *std::move(history);
}

Intent WithSteps(const std::string& list) {
  return {.steps = EntriesFrom(json::parse("[" + list + "]"))};
}

// Returns the path and the reason of the only fault.
std::string OnlyFault(const Intent& intent) {
  Rejection rejection;
  if (TryToLower(intent, rejection) || rejection.count() != 1) return "not one fault";
  const Violation& fault = rejection.violations().front();
  return fmt::format("{} {}", fault.parameter, Code(fault.reason));
}

// Each is like "bore x3", for the id of its source and the number of its instances.
std::vector<std::string> TaskNames(const History& history) {
  std::vector<std::string> names;
  for (const Task& task : TasksOf(history))
    names.push_back(fmt::format("{} x{}", task.source->id, task.instances.size()));
  return names;
}

MATCHER_P3(IsAt, x, y, z, "") { return (arg - Xyz{1.0 * x, 1.0 * y, 1.0 * z}).Length() < 1e-12; }

constexpr const char* kBall = R"(["ball", "sphere", {"radius": 9}])";
constexpr const char* kBore = R"(["bore", "hole", {"diameter": 1, "through": true}])";

TEST(Lowering, PutsThePlannersPhasesInOrder) {
  const History history = Lowered({.features = EntriesFrom(json::parse(R"([
      ["a", "sphere", {"radius": 9}], ["b", "sphere", {"radius": 5, "op": "cut"}]])")),
                                   .modifiers = EntriesFrom(json::parse(R"([
      ["whole", "fillet", {"radius": 1}],
      ["row", "pattern", {"count": 2, "spacing": 3}, "bore"],
      ["bevel", "chamfer", {"distance": 1}, "b"],
      ["bore", "hole", {"diameter": 1, "through": true}, "a"],
      ["wall", "shell", {"thickness": 1, "open_face": "none"}, "a"],
      ["grid", "pattern", {"count": 3, "spacing": 3, "axis": "y"}, "row"]])"))});
  const std::vector<std::string> order = Mapped(
      history.steps, [](const Step& step) { return fmt::format("{}@{}", step.id, step.body); });
  EXPECT_THAT(order, ElementsAre("a@1", "bore@1", "row@1", "grid@1", "wall@1", "b@2", "bevel@2",
                                 "a@0", "b@0", "whole@0"));
  EXPECT_EQ(std::get<Solid>(history.steps[5].operation).boolean, Boolean::kAdd);
  EXPECT_EQ(std::get<Combine>(history.steps[8].operation).boolean, Boolean::kCut);
  EXPECT_THAT(TaskNames(history), testing::Contains("bore x6"));
  EXPECT_FALSE(history.IsAssembly());
}

TEST(Lowering, LeavesTheBodiesThatAreNotUsedUp) {
  const History history = Lowered(WithSteps(R"(
      ["", "sphere", {"radius": 1}, "lid"], ["", "sphere", {"radius": 2}, "pin"],
      ["", "sphere", {"radius": 3}, "scrap"],
      ["", "combine", {"tool": "pin", "op": "cut", "keep": true}, " LID "],
      ["", "combine", {"tool": "scrap"}, "lid"])"));
  EXPECT_THAT(history.bodies, ElementsAre("main", "lid", "pin", "scrap"));
  EXPECT_THAT(history.results, ElementsAre(1, 2));
  EXPECT_TRUE(history.IsAssembly());
}

TEST(Lowering, RejectsAStepThatHasNothingToWorkOn) {
  const std::pair<std::string, std::string> cases[] = {
      {kBore, "steps[0].body UNKNOWN_ID"},
      {R"(["", "sphere", {"radius": 1, "op": "cut"}])", "steps[0].params.op TOUCHES_NOTHING"},
      {fmt::format(R"({}, ["", "fillet", {{"radius": 1}}, "lid"])", kBall),
       "steps[1].body UNKNOWN_ID"},
      {fmt::format(R"({}, ["", "combine", {{"tool": "main"}}])", kBall),
       "steps[1].params.tool CONFLICT"},
      {fmt::format(R"({}, ["", "combine", {{"tool": "main"}}, "b"], {})", kBall, kBore),
       "steps[2].body UNKNOWN_ID"},
      {fmt::format(R"({}, ["", "mirror", {{"of": "bore"}}], {})", kBall, kBore),
       "steps[1].params.of UNKNOWN_ID"},
      {fmt::format(
           R"({}, ["f", "fillet", {{"radius": 1}}], ["", "mirror", {{"of": ["ball", "f"]}}])",
           kBall),
       "steps[2].params.of[1] BAD_VALUE"},
      {fmt::format(R"({}, ["", "move", {{"x": 1}}], ["", "mirror", {{"of": "ball"}}])", kBall),
       "steps[2].params.of AMBIGUOUS"}};
  for (const auto& [steps, fault] : cases) EXPECT_EQ(OnlyFault(WithSteps(steps)), fault) << steps;
}

Axes PlaneFrom(const std::string& plane) {
  return AxesOf(Lowered(WithSteps(fmt::format(R"(["", "extrude", {{"distance": 1, "profile":
      {{"kind": "circle", "params": {{"radius": 1, "offset": 5, "plane": {}}}}}}}])",
                                              plane)))
                    .sketches.at(0)
                    .plane);
}

TEST(Frames, OfTheWorldPlanesFollowTheManual) {
  const Axes xz = PlaneFrom(R"("xz")");
  EXPECT_THAT(xz.origin, IsAt(0, 5, 0));
  EXPECT_THAT(xz.x, IsAt(1, 0, 0));
  EXPECT_THAT(xz.y, IsAt(0, 0, 1));
  const Axes yz = PlaneFrom(R"("yz")");
  EXPECT_THAT(yz.origin, IsAt(5, 0, 0));
  EXPECT_THAT(yz.x, IsAt(0, 1, 0));
  EXPECT_THAT(yz.y, IsAt(0, 0, 1));
}

TEST(Frames, OfATiltedPlaneHaveALevelUAndAnUphillV) {
  const Axes plane = PlaneFrom(R"({"origin": [1, 2, 3], "normal": [0, -3, 4]})");
  EXPECT_THAT(plane.origin, IsAt(1, -1, 7));
  EXPECT_THAT(plane.x, IsAt(1, 0, 0));
  EXPECT_THAT(plane.y, IsAt(0, 0.8, 0.6));
}

TEST(Frames, AreRightHandedAndSquareWhateverIsGiven) {
  std::mt19937 random(1);
  std::uniform_real_distribution<double> any(-9, 9);
  for (int trial = 0; trial < 200; ++trial) {
    const Xyz normal{any(random), any(random), any(random)};
    const Xyz u{any(random), any(random), any(random)};
    const Axes plane =
        PlaneFrom(json{{"normal", {normal.x, normal.y, normal.z}}, {"u", {u.x, u.y, u.z}}}.dump());
    const Xyz projected = u - normal * (u.Dot(normal) / normal.Dot(normal));
    EXPECT_THAT(plane.x - projected.Unit(), IsAt(0, 0, 0));
    EXPECT_THAT(plane.x.Cross(plane.y) - normal.Unit(), IsAt(0, 0, 0));
  }
}

TEST(Frames, TurnAboutTheirOwnPositionAndKeepItsFormula) {
  Intent intent = WithSteps(R"(["", "sphere", {"radius": 1, "x": "w", "rotate": [
      {"axis": "z", "angle_deg": 30}, {"axis": [1, 1, 0], "angle_deg": 5, "about": [0, 0, 2]}]}])");
  intent.parameters = {{"w", 7.0}};
  const History history = Lowered(intent);
  const std::vector<Turn>& turns = history.steps[0].frame.turns;
  ASSERT_EQ(turns.size(), 2);
  EXPECT_THAT(ValueOf(turns[0].about), IsAt(7, 0, 0));
  EXPECT_EQ(turns[0].about[0].formula, "{0}");
  EXPECT_THAT(ValueOf(turns[1].about), IsAt(0, 0, 2));
}

TEST(Queries, AreReadAsValues) {
  const History history =
      Lowered(WithSteps(fmt::format(R"({}, ["", "fillet", {{"radius": 1, "edges":
      ["Parallel Y", [0, 3, 4], {{"all": ["bottom", {{"near": [1, 2, 3]}}]}}]}}])",
                                    kBall)));
  const EdgeQuery& query = std::get<Blend>(history.steps[1].operation).edges;
  ASSERT_EQ(query.rule, EdgeQuery::kAnyOf);
  ASSERT_EQ(query.terms.size(), 3);
  EXPECT_EQ(query.terms[0].rule, EdgeQuery::kParallel);
  EXPECT_THAT(ValueOf(query.terms[0].vector), IsAt(0, 1, 0));
  EXPECT_THAT(ValueOf(query.terms[1].faces.at(0).vector), IsAt(0, 3, 4));
  EXPECT_EQ(query.terms[2].rule, EdgeQuery::kAllOf);
  EXPECT_THAT(ValueOf(query.terms[2].terms.at(0).faces.at(0).vector), IsAt(0, 0, -1));
  EXPECT_THAT(ValueOf(query.terms[2].terms.at(1).vector), IsAt(1, 2, 3));
}

TEST(Tasks, DoTheOriginalsAgainInTheirOrder) {
  const History history = Lowered(WithSteps(fmt::format(R"({}, {},
      ["twin", "mirror", {{"of": ["bore", "ball"]}}],
      ["", "pattern", {{"of": ["twin", "ball"], "count": 3, "spacing": 50}}])",
                                                        kBall, kBore)));
  EXPECT_THAT(TaskNames(history),
              ElementsAre("ball x1", "bore x1", "ball x1", "bore x1", "ball x4", "bore x4"));
}

TEST(Tasks, AreBatchedOnlyWithLikeNeighboursOnTheSameBody) {
  const History history = Lowered(WithSteps(R"(
      ["", "sphere", {"radius": 9}], ["", "sphere", {"radius": 5, "op": "cut"}],
      ["", "sphere", {"radius": 1}, "other"],
      ["", "hole", {"diameter": 1, "through": true}], ["", "hole", {"diameter": 2, "through": true}],
      ["", "fillet", {"radius": 1}], ["", "fillet", {"radius": 1}])"));
  const std::vector<Task> tasks = TasksOf(history);
  std::vector<size_t> sizes;
  for (const Batch batch : BatchesOf(tasks)) sizes.push_back(batch.size());
  EXPECT_THAT(sizes, ElementsAre(2, 1, 2, 1, 1));
}

TEST(Tasks, StopAtTheLimitOnCopiesHoweverTheyAreMade) {
  const auto grid = [](int rows) {
    return WithSteps(
        fmt::format(R"({}, {}, ["row", "pattern", {{"of": "bore", "count": 50, "spacing": 2}}],
        ["", "pattern", {{"of": "row", "count": {}, "spacing": 2, "axis": "y"}}])",
                    kBall, kBore, rows));
  };
  EXPECT_THAT(TaskNames(Lowered(grid(200))), ElementsAre("ball x1", "bore x10000"));
  EXPECT_EQ(OnlyFault(grid(201)), "steps[3].params.count OUT_OF_RANGE");

  // Each mirror doubles the body, and 2 to the power of 14 is past the limit.
  std::string mirrors = kBall;
  for (int i = 0; i < 100; ++i) mirrors += R"(, ["", "mirror", {}])";
  EXPECT_EQ(OnlyFault(WithSteps(mirrors)), "steps[14] OUT_OF_RANGE");
}

TEST(Codec, KeepsEveryKindOfStep) {
  const History history = Lowered(WithSteps(fmt::format(R"({}, {},
      ["", "extrude", {{"distance": 3, "profile": {{"kind": "circle", "params": {{"radius": 2}}}}}}, "b"],
      ["", "move", {{"rotate": {{"axis": "x", "angle_deg": 30}}}}, "b"], ["", "combine", {{"tool": "b"}}],
      ["", "pattern", {{"of": "bore", "at": [[1, 2, 3]]}}], ["", "fillet", {{"radius": 1}}],
      ["", "shell", {{"thickness": 1, "open_face": "top"}}])",
                                                        kBall, kBore)));
  const History decoded = DecodeHistory(Encode(history));
  EXPECT_EQ(TaskNames(decoded), TaskNames(history));
  EXPECT_EQ(std::get<Edge>(decoded.sketches.at(0).contours.at(0).at(0)).radius, 2);
  EXPECT_EQ(decoded.steps.at(3).frame.turns.at(0).angle_deg.value, 30);
  const auto& list =
      std::get<Repeat::Offsets>(std::get<Repeat>(decoded.steps.at(5).operation).layout);
  EXPECT_THAT(ValueOf(list.offsets.at(0)), IsAt(1, 2, 3));
  EXPECT_THAT(ValueOf(std::get<Shell>(decoded.steps.at(7).operation).open_faces.value().vector),
              IsAt(0, 0, 1));
}

}  // namespace
}  // namespace mechc::part
