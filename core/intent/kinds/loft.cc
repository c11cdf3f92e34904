// The kind of solid that is a skin through sketches.

#include "core/intent/kinds/kinds.h"

namespace mechc::part {
namespace {

// It stops one id past the limit, which is enough for the list to be rejected.
List SplitAtCommas(std::string_view text) {
  List ids;
  while (!text.empty() && ids.size() <= kMostLoftSections) {
    const std::string_view id = text.substr(0, text.find(','));
    text.remove_prefix(std::min(id.size() + 1, text.size()));
    if (!Trimmed(id).empty()) ids.emplace_back(std::string(Trimmed(id)));
  }
  return ids;
}

void CheckSections(const Loft& loft, const std::vector<Sketch>& sketches, Params& params) {
  Xyz last_rise;
  for (size_t i = 0; i < loft.sketches.size() && params.IsSound(); ++i) {
    const Sketch& sketch = sketches[loft.sketches[i]];
    const std::string name = Item("sections", i);
    if (sketch.contours.size() > 1) {
      params.Reject(name, Reason::kBadValue,
                    "has holes, which a loft cannot take; set the sketch's loops to outer");
    }
    if (i == 0) continue;
    const Sketch& before = sketches[loft.sketches[i - 1]];
    const Axes from = AxesOf(before.plane);
    const Axes to = AxesOf(sketch.plane);
    const bool is_parallel = !before.on && !sketch.on && from.z.IsParallelTo(to.z);
    const Xyz rise = is_parallel ? to.z * to.z.Dot(to.origin - from.origin) : Xyz();
    if (is_parallel && rise.Length() < kLeastSizeMm - kToleranceMm) {
      params.Reject(name, Reason::kBadValue,
                    "lies in the plane of the section before it; give their sketches different "
                    "offsets");
    } else if (rise.Dot(last_rise) < 0) {
      params.Reject(name, Reason::kCrossesItself,
                    "turns back; list the sections in the order of their offsets");
    }
    last_rise = rise;
  }
}

Solid::Shape ReadLoft(Params& params, Draft& draft, Boolean /*boolean*/) {
  Sketches& sketches = draft.sketches;
  Loft loft{.sketches = {}, .is_ruled = params.Flag("ruled")};
  const std::string path = params.Path("sections");
  const Value& given = params.Raw("sections");
  const auto* text = given.If<std::string>();
  const List split = text != nullptr ? SplitAtCommas(*text) : List();
  const List* ids = text != nullptr ? &split : given.If<List>();
  if (ids == nullptr) {
    params.rejection.Add(MustBe(path, given, "a list of sketches or their ids"));
    return loft;
  }
  if (!CheckCount(path, ids->size(), "sketches", Between(2, kMostLoftSections), params.rejection)) {
    return loft;
  }
  for (size_t i = 0; i < ids->size(); ++i) {
    const auto place = sketches.UseProfile((*ids)[i], text != nullptr ? path : Item(path, i));
    if (place) loft.sketches.push_back(*place);
  }
  if (loft.sketches.size() == ids->size()) CheckSections(loft, sketches.used(), params);
  return loft;
}

}  // namespace

StepKind LoftKind() {
  return {
      {"loft",
       "A loft is a skin through sketches, with the least twist.",
       {{"sections", "These are the sketches, in order. Their ids may also be joined by commas.",
         Param::kSketches},
        Flag("ruled",
             "If true, the skin runs straight from each sketch to the next. If false, it is "
             "smooth.",
             false)}},
      ReadSolid<ReadLoft>};
}

}  // namespace mechc::part
