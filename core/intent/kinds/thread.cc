// The kind of solid that is a threaded rod.

#include <algorithm>

#include <fmt/format.h>

#include "core/intent/kinds/kinds.h"
#include "core/intent/screws.h"

namespace mechc::part {
namespace {

void ReadThreadSize(Params& params, Thread& thread) {
  if (params.Has("size")) {
    params.Exclude({"pitch"}, "with a size, such as M8x1");
    const Screw screw = ReadScrew(params).value_or(Screw{});
    thread.diameter = Number::Constant(screw.diameter_mm);
    thread.pitch = Number::Constant(screw.pitch_mm);
    return;
  }
  if (params.Has("diameter") && !params.Has("pitch"))
    params.Reject("pitch", Reason::kMissing, "is missing, to go with diameter");
  thread.diameter = params.Figure("diameter");
  thread.pitch = params.Figure("pitch");
  params.AtMost("pitch", thread.pitch, thread.diameter.value / 2, "to leave the rod a core");
}

Solid::Shape ReadThread(Params& params, Draft& draft, Boolean boolean) {
  Thread thread{.diameter = {},
                .pitch = {},
                .length = params.Figure("length"),
                .axis = params.Direction("axis"),
                .clearance = params.Figure("clearance"),
                .lead_in = params.Figure("lead_in"),
                .is_left_handed = params.Flag("left_handed")};
  ReadThreadSize(params, thread);
  const double diameter = thread.diameter.value;
  params.AtMost("length", thread.length, kMostHelixTurns * thread.pitch.value,
                fmt::format("to keep within {} turns", kMostHelixTurns));
  params.AtMost("clearance", thread.clearance, diameter / 8, "to leave the rod a core");
  params.AtMost("lead_in", thread.lead_in, std::min(diameter / 4, thread.length.value / 2),
                "to keep within a quarter of the diameter and half of the length");
  draft.reads_body |= boolean == Boolean::kCut && thread.lead_in.value > 0;
  return thread;
}

}  // namespace

StepKind ThreadKind() {
  return {
      {"thread",
       "This is a rod with the basic 60 degree thread, with its base at [x, y, z]. Added, it is "
       "a screw. Cut, it taps a hole. At its base a crest is centred on +x, or on +y if its "
       "axis is x, so a screw fits a hole whose base is a whole number of pitches away.",
       {Param{"size", "This is a standard size, such as M8, M8x1, #6-32 or 1/4-20.", Param::kText}
            .Or(),
        Size("diameter", "This is its major diameter, in mm. Give this and pitch, or size.").Or(),
        Param{.name = "pitch",
              .description = "Its crests lie this many mm apart.",
              .range = {0.1, 1000}}
            .Or(),
        Size("length", "This is its length along its axis, in mm."),
        Param{"axis", "It runs this way from its base.", Param::kDirection}.Or("+z"),
        Allowance("clearance", "A screw's radius shrinks by this many mm, and a hole's grows."),
        Allowance("lead_in",
                  "A screw's far end, or each open end of a hole, has a 45 degree chamfer of "
                  "this many mm."),
        Flag("left_handed", "If true, the thread is left-handed.", false)},
       {"size", "diameter"}},
      ReadSolid<ReadThread>};
}

}  // namespace mechc::part
