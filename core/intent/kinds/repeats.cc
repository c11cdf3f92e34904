// The kinds that do earlier steps again in new places: pattern and mirror.

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "core/history/tasks.h"
#include "core/intent/frames.h"
#include "core/intent/kinds/kinds.h"

namespace mechc::part {
namespace {

constexpr std::string_view kOffOriginal = "to keep a copy off the original";

bool CanBeRepeated(const Operation& operation) {
  return std::holds_alternative<Solid>(operation) || std::holds_alternative<Hole>(operation) ||
         std::holds_alternative<Repeat>(operation);
}

void ReadOriginal(const Value& id, const std::string& path, size_t body, Draft& draft,
                  std::vector<size_t>& of) {
  const auto* text = id.If<std::string>();
  if (text == nullptr) return draft.rejection.Add(MustBe(path, id, "the id of an earlier step"));
  const auto fault = [&](Reason reason, std::string_view what) {
    return Fault(path, reason, fmt::format("is {}, {}", Quoted(*text), what));
  };
  const std::optional<size_t> place = draft.step_ids.Find(*text);
  if (!place && draft.body_names.Find(*text)) {
    draft.rejection.Add(fault(Reason::kUnknownId,
                              "which is a body and not a step; to copy a whole body, give it as "
                              "this step's body and leave out of"));
  } else if (!place) {
    draft.step_ids.RejectUnknown(fault(Reason::kUnknownId, "which is not the id of a step"), *text,
                                 draft.rejection);
  } else if (*place >= draft.history.steps.size()) {
    draft.rejection.Add(fault(Reason::kUnknownId, "which does not come before this step"));
  } else if (!CanBeRepeated(draft.history.steps[*place].operation)) {
    draft.rejection.Add(fault(Reason::kBadValue,
                              "but must be a solid, a hole, a pattern or a mirror; leave out of to "
                              "copy the whole body"));
  } else if (std::ranges::count(of, *place) > 0) {
    draft.rejection.Add(fault(Reason::kConflict, "which is in the list already"));
  } else if (draft.moved_by.contains(*place)) {
    draft.rejection.Add(fault(
        Reason::kAmbiguous,
        fmt::format("which {} has moved since, so it has two places; repeat it before that move",
                    draft.moved_by[*place])));
  } else if (const auto& cut_at = draft.bodies[body].cut_at; cut_at.contains(*place)) {
    draft.rejection.Add(
        fault(Reason::kAmbiguous,
              fmt::format("which shaped the tool of {0}, so doing it again on this body would not "
                          "repeat that step; repeat it on its own body, before {0}",
                          cut_at.at(*place))));
  } else {
    of.push_back(*place);
  }
}

std::vector<size_t> ReadOriginals(Params& params, size_t body, Draft& draft) {
  std::vector<size_t> of;
  if (!params.Has("of")) return of;
  const std::string path = params.Path("of");
  const auto* ids = params.Raw("of").If<List>();
  if (ids == nullptr) {
    ReadOriginal(params.Raw("of"), path, body, draft, of);
  } else if (CheckCount(path, ids->size(), "ids", Between(1, kMostSteps), params.rejection)) {
    for (size_t i = 0; i < ids->size(); ++i)
      ReadOriginal((*ids)[i], Item(path, i), body, draft, of);
  }
  std::ranges::sort(of);
  return of;
}

Repeat::Offsets ReadOffsets(Params& params, bool has_original) {
  params.Exclude({"count", "axis"}, "with at");
  const std::string path = params.Path("at");
  const auto* given = params.Raw("at").If<List>();
  if (given == nullptr) {
    params.rejection.Add(MustBe(path, params.Raw("at"), "a list of [dx, dy, dz]"));
    return {};
  }
  if (!CheckCount(path, given->size(), "offsets", Between(1, kMostCopies - 1), params.rejection))
    return {};
  Repeat::Offsets list;
  // Offsets are sorted by how far they go in a direction that no grid is likely to be square to.
  const Xyz slant = Xyz{1, std::numbers::sqrt2, std::numbers::pi}.Unit();
  std::multimap<double, size_t> taken;
  for (size_t i = 0; i < given->size(); ++i) {
    const Xyz offset =
        ValueOf(list.offsets.emplace_back(params.PointAt((*given)[i], Item(path, i))));
    const auto is_there = [&](Xyz other) {
      return (other - offset).Length() < kLeastSizeMm - kToleranceMm;
    };
    const double reach = offset.Dot(slant);
    const auto end = taken.upper_bound(reach + kLeastSizeMm);
    const auto same = std::find_if(taken.lower_bound(reach - kLeastSizeMm), end, [&](auto each) {
      return is_there(ValueOf(list.offsets[each.second]));
    });
    if (params.IsSound() && has_original && is_there({})) {
      params.Reject(Item("at", i), Reason::kConflict,
                    "puts a copy on the original; list only the further copies");
    } else if (params.IsSound() && same != end) {
      params.Reject(Item("at", i), Reason::kConflict, "repeats " + Item("at", same->second));
    }
    taken.emplace(reach, i);
  }
  return list;
}

// Reads the spacing or the angle between copies, which must not be nothing.
Number ReadPitch(Params& params, std::string_view name, const Number& count) {
  Number pitch = params.Figure(name);
  if (count.value > 1 && std::abs(pitch.value) < kLeastSizeMm)
    params.AtLeast(name, pitch, kLeastSizeMm, fmt::format("in size {}", kOffOriginal));
  return pitch;
}

Repeat::Linear ReadLinear(Params& params, const Number& count) {
  Repeat::Linear row{count, ReadPitch(params, "spacing", count)};
  params.AtMost("count", count, 1 + std::floor(2 * kFarthestMm / std::abs(row.spacing.value)),
                fmt::format("to keep the row within {} mm", 2 * kFarthestMm));
  return row;
}

Repeat::Circular ReadCircular(Params& params, const Number& count) {
  Repeat::Circular ring{count, ReadPitch(params, "step_deg", count)};
  for (int copies = 1; copies < count.value && params.IsSound(); ++copies) {
    if (std::abs(std::remainder(copies * ring.step_deg.value, 360)) <= kToleranceMm)
      params.AtMost("count", count, copies,
                    fmt::format("{}; for {} round a whole turn, set step_deg to {:g}", kOffOriginal,
                                count.value, 360 / count.value));
  }
  return ring;
}

void ReadLayout(Params& params, bool has_original, Step& step) {
  auto& repeat = std::get<Repeat>(step.operation);
  const bool is_circular = params.Has("step_deg");
  if (!is_circular) params.Exclude({"about"}, "without step_deg");
  if (params.Has("at")) {
    repeat.layout = ReadOffsets(params, has_original);
    return;
  }
  if (!params.Has("count")) params.Reject("count", Reason::kMissing, "is missing");
  const Number count = params.Figure("count");
  step.frame.z =
      params.Has("axis") ? params.Direction("axis") : WorldAxis{is_circular ? 2 : 0}.AsVector();
  if (params.Has("about")) step.frame.origin = params.Point("about");
  if (is_circular) {
    repeat.layout = ReadCircular(params, count);
  } else {
    repeat.layout = ReadLinear(params, count);
  }
}

void ReadPattern(Params& params, Draft& draft, Step& step) {
  const std::vector<size_t> of = ReadOriginals(params, step.body, draft);
  const auto is_here = [&](size_t place) {
    return std::ranges::count(draft.bodies[step.body].steps, place) > 0;
  };
  step.operation = Repeat{of, {}};
  ReadLayout(params, of.empty() || std::ranges::any_of(of, is_here), step);
}

void ReadPatternOfTarget(Params& params, Draft& /*draft*/, Step& step) {
  step.operation = Repeat{};
  ReadLayout(params, /*has_original=*/true, step);
}

void ReadMirror(Params& params, Draft& draft, Step& step) {
  step.frame = ReadPlane(params);
  step.on = ReadFacePlane(params, draft);
  step.operation = Repeat{ReadOriginals(params, step.body, draft), Repeat::Reflection{}};
}

Param OriginalsParam() {
  return Param{"of",
               "These earlier solids, holes, patterns or mirrors are done again, in their order, "
               "in each new place. Left out, the whole body is copied and united.",
               Param::kStepIds}
      .Or();
}

}  // namespace

StepKind PatternKind(bool takes_of) {
  Kind kind{
      "pattern",
      takes_of ? "A pattern makes copies in a row, in a ring or at given offsets."
               : "A pattern copies its target: a feature, a hole or an earlier pattern. With no "
                 "target, it copies the whole part.",
      {Count("count", "This counts the original too. Give it with spacing or step_deg.",
             Between(1, kMostCopies))
           .Or(),
       Coordinate("spacing", "The copies lie this many mm apart along the axis.").Or(),
       Angle("step_deg", "The copies lie this many degrees apart, right-handed about the axis.",
             -360, 360)
           .Or(),
       Param{"at", "Each [dx, dy, dz] shifts one further copy from the original, in mm.",
             Param::kOffsets}
           .Or(),
       Param{"axis", "Left out, the axis is +x for spacing and +z for step_deg.", Param::kDirection}
           .Or(),
       Param{"about",
             "With step_deg, the axis passes through this point. Left out, it is [0, 0, 0].",
             Param::kPoint}
           .Or()},
      {"spacing", "step_deg", "at"}};
  if (takes_of) kind.params.insert(kind.params.begin(), OriginalsParam());
  return {std::move(kind), takes_of ? ReadPattern : ReadPatternOfTarget};
}

StepKind MirrorKind() {
  return {{"mirror", "A mirror makes one copy, reflected in a plane. The original stays.",
           Joined({OriginalsParam()}, PlaneParams())},
          ReadMirror};
}

}  // namespace mechc::part
