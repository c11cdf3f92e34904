// Writes a part's build123d script: an assignment for each parameter, then calls for each task.
//
// Each operation has one function here, which says what Python to call. Figures, shapes, queries
// and patterns have theirs in the folder `build123d`. The variants are visited exhaustively, so a
// new one does not compile until it has its function.

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "core/script/build123d/places.h"
#include "core/script/build123d/shapes.h"
#include "core/script/scripts.h"

namespace mechc::python {
namespace {

using namespace part;

// Returns the arguments that are the items of a list.
std::string Unpacked(const std::string& list) { return fmt::format("*{}", list); }

class ScriptWriter {
 public:
  explicit ScriptWriter(const History& history)
      : history_(history),
        tasks_(TasksOf(history)),
        text_(history),
        faces_(text_),
        shapes_(text_, faces_),
        places_(text_, faces_) {}

  std::string Script() && {
    for (const Task& task : tasks_) {
      if (task.has_original) text_.Introduce(task.source->path, task.source->id);
      std::visit([&](const auto& operation) { Write(operation, task); }, task.source->operation);
    }
    if (!tasks_.empty() && history_.IsAssembly()) WriteAssembly();
    if (history_.extras.empty()) return text_.Finished(Save());
    return text_.Finished(SaveAfterExtras()) +
           "\n# The Intent's extras, which mechc has neither read nor run.\n" + history_.extras;
  }

 private:
  // The end of the script.

  void WriteAssembly() {
    const Arguments components = Mapped(history_.results, [this](size_t body) {
      return Literal(history_.bodies[body]) + ": " + text_.Body(body);
    });
    text_.SkipLine();
    text_.Assign("part", text_.Helper("assembly", {Bracketed("{", components, "}")}));
  }

  std::string Save() { return text_.Helper("save_step", {"part", "PART_NAME", "__file__"}).Text(); }

  // Extras change `part`. In an Intent of features they change the variable of the last feature
  // instead, or set `body` if there is none.
  std::string SaveAfterExtras() {
    std::string result = tasks_.empty() ? "body" : "part";
    if (!tasks_.empty() && history_.steps_path == "features") {
      result = text_.LastBody();
      text_.Assign(result, "part");
    }
    return text_.Helper("save_at_exit", {"lambda: " + result, "PART_NAME", "__file__"}).Text();
  }

  // Tools, and the faces that they leave.

  // This gives the arguments of a boolean, for a task's shape in some places.
  using ToolsAt = absl::FunctionRef<std::string(const std::string& places)>;

  std::string CopiesOf(const std::string& shape, const std::string& places) {
    if (places == kOriginalPlace) return shape;
    return Unpacked(text_.Helper("copies", {shape, places}).Text());
  }

  // Returns the arguments of a boolean for an extrude that finds its end in each place.
  std::string ExtrudesAt(const Extrude& extrude, const Task& task, const std::string& places) {
    const std::string& name = originals_[task.source];
    const std::string& body = text_.Body(task.body);
    const bool adds = std::get<Solid>(task.source->operation).boolean == Boolean::kAdd;
    const auto call = [&]() -> Call {
      if (const auto* end = std::get_if<FaceReference>(&extrude.end)) {
        return text_.Helper("extrude_to_faces", {name, faces_.Faces(*end, task.body)});
      }
      if (std::holds_alternative<Extrude::Through>(extrude.end)) {
        // An extrude that adds ends level with the body, and any other passes it.
        return text_.Helper("extrude_through", {name, body}).With("overrun", adds ? "" : "1");
      }
      return text_.Helper(adds ? "extrude_to_material" : "extrude_to_air", {name, body});
    };
    return Unpacked(call().With("places", places, kOriginalPlace).Text());
  }

  // Keeps the tools of each maker, since some are worked out from the body before the task.
  FaceWriter::Records WriteToolsOfMakers(const Places& places, ToolsAt tools_at) {
    FaceWriter::Records tools;
    for (const auto& [maker, share] : places.by_maker) {
      const std::string own = tools_at(share);
      tools[maker] = own.starts_with('*') ? Unpacked(text_.Keep("tools", own.substr(1))) : own;
    }
    return tools;
  }

  void RecordFacesFrom(const FaceWriter::Records& tools, size_t body) {
    for (const auto& [maker, own] : tools) {
      faces_.Record(*maker, body, text_.Helper("faces_from", {text_.Body(body), own}).Text());
    }
  }

  // Combines the tools with the task's body, or starts that body with them.
  void WriteBoolean(Boolean boolean, const std::string& tools, const Task& task) {
    const std::string& body = text_.Body(task.body);
    if (!started_.insert(task.body).second) {
      const bool adds_to_halves = boolean == Boolean::kAdd && halved_.contains(task.body);
      const char* function = adds_to_halves ? "unite_with_halves" : FunctionFor(boolean);
      text_.Assign(body, text_.Helper(function, {body, tools}));
    } else if (tools.starts_with('*')) {
      text_.Assign(body, text_.Helper("unite", {tools}));
    } else if (tools != body) {
      text_.Assign(body, tools);
    }
  }

  void WriteBoolean(Boolean boolean, const Places& places, ToolsAt tools_at, const Task& task) {
    const FaceWriter::Records tools = WriteToolsOfMakers(places, tools_at);
    const auto own = tools.find(task.source);
    const bool is_kept = own != tools.end() && places.by_maker.at(task.source) == places.all;
    WriteBoolean(boolean, is_kept ? own->second : tools_at(places.all), task);
    RecordFacesFrom(tools, task.body);
  }

  // Assigns a changed body, and records the faces that the change made.
  void WriteChange(const Call& change, const Task& task, size_t result) {
    const std::string& body = text_.Body(result);
    if (!faces_.IsMaker(*task.source)) return text_.Assign(body, change);
    const std::string before = text_.Keep("before", text_.Body(task.body));
    text_.Assign(body, change);
    faces_.Record(*task.source, result, text_.Helper("new_faces", {body, before}).Text());
  }

  // Writes a change that moves the body's faces but keeps their order. Its records follow them.
  void WriteFollowed(size_t body, absl::FunctionRef<void()> write) {
    if (faces_.RecordsOf(body).empty()) return write();
    const std::string before = text_.Keep("before", text_.Body(body));
    const FaceWriter::Records records = faces_.RecordsOf(body);
    write();
    for (const auto& [maker, name] : records) {
      text_.Assign(name, text_.Helper("follow_faces", {name, before, text_.Body(body)}));
    }
  }

  void ShareRecords(size_t from, size_t to) {
    for (const auto& [maker, name] : faces_.RecordsOf(from)) faces_.Record(*maker, to, name);
  }

  // Operations.

  void Write(const Solid& solid, const Task& task) {
    std::string& name = originals_[task.source];
    const Extrude* open_ended = OpenEnded(solid);
    if (task.has_original) {
      const bool is_whole_body =
          !started_.contains(task.body) && !task.is_copied_later && open_ended == nullptr;
      name = is_whole_body ? text_.Body(task.body) : text_.NewName(task.source->id, "solid");
      shapes_.Write(*task.source, name);
    }
    const auto tools_at = [&](const std::string& places) {
      return open_ended != nullptr ? ExtrudesAt(*open_ended, task, places) : CopiesOf(name, places);
    };
    WriteBoolean(solid.boolean, places_.Write(task), tools_at, task);
  }

  void Write(const Combine& combine, const Task& task) {
    const std::string& tool = text_.Body(combine.tool);
    WriteBoolean(combine.boolean, tool, task);
    ShareRecords(combine.tool, task.body);
    if (combine.keeps_tool) return;
    started_.erase(combine.tool);
    halved_.erase(combine.tool);
    faces_.Forget(combine.tool);
  }

  void Write(const Move& /*move*/, const Task& task) {
    WriteFollowed(task.body,
                  [&] { text_.WritePlacement(text_.Body(task.body), task.source->frame); });
  }

  Call HoleOf(const Hole& hole, const Step& step) {
    const Frame& frame = step.frame;
    Arguments arguments{text_.Body(step.body), text_.Of(hole.diameter)};
    if (!step.on) {
      arguments.push_back(text_.Direction(frame.z));
      return text_.WithHoleAt(text_.Helper("Hole", arguments), hole, frame);
    }
    arguments.push_back(faces_.WritePlane(*step.on, frame.offset, step.body));
    return text_.Helper("hole_on_face", arguments)
        .With("u", hole.is_centred[0] ? "" : text_.Of(frame.origin[0]))
        .With("v", hole.is_centred[1] ? "" : text_.Of(frame.origin[1]));
  }

  void Write(const Hole& hole, const Task& task) {
    const std::string& body = text_.Body(task.body);
    std::string& name = originals_[task.source];
    if (task.has_original) {
      name = text_.NewName(task.source->id, "hole");
      text_.Assign(name, text_.WithHoleSizes(HoleOf(hole, *task.source), hole));
    }
    const Places places = places_.Write(task);
    // The service does not build a part that has extras, so then the script makes this check.
    if (hole.axial_coordinate && !history_.extras.empty()) {
      const std::string axis = Literal(DirectionInWords(task.source->frame.z).substr(1));
      const Arguments arguments{body, name, axis, text_.Of(*hole.axial_coordinate)};
      text_.Add(text_.Helper("check_axial_coordinate", arguments)
                    .With("places", places.all, kOriginalPlace));
    }
    const auto call = [&](const char* function, const std::string& where) {
      return text_.Helper(function, {body, name}).With("places", where, kOriginalPlace).Text();
    };
    const FaceWriter::Records tools = WriteToolsOfMakers(
        places, [&](const std::string& share) { return Unpacked(call("hole_tools", share)); });
    text_.Assign(body, call("drill", places.all));
    RecordFacesFrom(tools, task.body);
  }

  void Write(const Blend& blend, const Task& task) {
    const std::string& body = text_.Body(task.body);
    // A shell that follows blends needs the body as it was before each of them.
    const Task* end = tasks_.data() + tasks_.size();
    const Task* next = std::find_if(&task, end, [&](const Task& later) {
      return later.body == task.body && !std::holds_alternative<Blend>(later.source->operation);
    });
    const auto* shell = next != end ? std::get_if<Shell>(&next->source->operation) : nullptr;
    if (shell != nullptr && !shell->is_outward) {
      unblended_[task.body].push_back(text_.Keep("unblended", body));
    }
    Arguments arguments{body, text_.Of(blend.size), faces_.Edges(blend.edges, task.body)};
    const char* function = blend.is_chamfer ? "chamfer_edges" : "fillet_edges";
    if (blend.second) {
      function = "chamfer_unevenly";
      arguments.push_back(faces_.Faces(blend.second->faces, task.body));
      arguments.push_back(text_.Of(blend.second->size));
    }
    WriteChange(text_.Helper(function, std::move(arguments)), task, task.body);
  }

  Call Hollowed(const Shell& shell, size_t body) {
    Arguments arguments{text_.Body(body), text_.Of(shell.thickness)};
    const std::optional<FaceQuery>& open = shell.open_faces;
    if (!shell.is_outward && (!open || IsPlainFacing(*open))) {
      return text_.Helper("hollow_out", std::move(arguments))
          .With("open_face", open ? text_.Direction(open->vector) : "");
    }
    if (open) arguments.push_back(faces_.Faces(*open, body));
    return text_.Helper(shell.is_outward ? "grow_walls" : "hollow_behind", std::move(arguments));
  }

  void Write(const Shell& shell, const Task& task) {
    const std::string unblended = List(std::exchange(unblended_[task.body], {}));
    const Call call = Hollowed(shell, task.body).With("unblended", unblended, "[]");
    // The rim of inward walls lies on the open face, so it counts for that face's makers already.
    const FaceWriter::Records records =
        shell.is_outward ? faces_.RecordsOf(task.body) : FaceWriter::Records();
    if (!shell.open_faces || (records.empty() && !faces_.IsMaker(*task.source))) {
      return WriteChange(call, task, task.body);
    }
    const std::string opened = text_.Keep("opened", faces_.Faces(*shell.open_faces, task.body));
    WriteChange(call, task, task.body);
    const auto record_rims = [&](const Step& maker, const std::string& record) {
      Call rims = text_.Helper("rims_of", {text_.Body(task.body), opened});
      faces_.Record(maker, task.body, rims.With("record", record).Text());
    };
    for (const auto& [maker, record] : records) record_rims(*maker, record);
    if (faces_.IsMaker(*task.source)) record_rims(*task.source, "");
  }

  // Returns the step's plane. If it is on a face, `side` says which way that plane looks.
  std::string WritePlane(const Step& step, const char* side) {
    if (!step.on) return text_.Plane(step.frame);
    return faces_.WritePlane(*step.on, step.frame.offset, step.body) + side;
  }

  void Write(const Split& split, const Task& task) {
    const std::string plane = WritePlane(*task.source, ".looking_out");
    const auto keep = [&](Split::Keep side) {
      constexpr std::array kSides{"above", "below", "both"};
      return text_.Helper("split_body", {text_.Body(task.body), plane, Literal(kSides.at(side))});
    };
    if (split.keep == Split::kBoth && !split.into) halved_.insert(task.body);
    if (split.into) {
      ShareRecords(task.body, *split.into);
      WriteChange(keep(Split::kAbove), task, *split.into);
      started_.insert(*split.into);
    }
    WriteChange(keep(split.into ? Split::kBelow : split.keep), task, task.body);
  }

  void Write(const FaceDraft& draft, const Task& task) {
    const std::string plane = WritePlane(*task.source, ".looking_in");
    const Call call =
        text_.Helper("draft_faces", {text_.Body(task.body), faces_.Faces(draft.faces, task.body),
                                     plane, text_.Of(draft.angle_deg)});
    WriteFollowed(task.body, [&] { WriteChange(call, task, task.body); });
  }

  // This is a pattern or a mirror of a whole body.
  void Write(const Repeat& /*repeat*/, const Task& task) {
    std::string& name = originals_[task.source];
    FaceWriter::Records& records = original_records_[task.source];
    if (task.has_original) {
      const std::string& body = text_.Body(task.body);
      name = task.is_copied_later ? text_.Keep("original", body) : body;
      for (const auto& [maker, record] : faces_.RecordsOf(task.body)) {
        records[maker] = task.is_copied_later ? text_.Keep("original_" + record, record) : record;
      }
      started_.erase(task.body);  // The original is among the copies, which start the body anew.
    }
    const Places places = places_.Write(task);
    const auto tools_at = [&](const std::string& share) { return CopiesOf(name, share); };
    WriteBoolean(Boolean::kAdd, places, tools_at, task);
    for (const auto& [maker, record] : records) {
      faces_.Record(*maker, task.body, text_.Helper("copied_faces", {record, places.all}).Text());
    }
  }

  const History& history_;
  const std::vector<Task> tasks_;
  ScriptText text_;
  FaceWriter faces_;
  ShapeWriter shapes_;
  PlaceWriter places_;
  std::set<size_t> started_;  // These bodies exist at the present task.
  std::set<size_t> halved_;   // These bodies hold both sides of a split.

  // The rest are names of the script's variables.
  std::map<const Step*, std::string> originals_;  // A step that may be copied has its shape here.
  std::map<const Step*, FaceWriter::Records> original_records_;  // A copied body has these.
  std::map<size_t, std::vector<std::string>> unblended_;
};

}  // namespace
}  // namespace mechc::python

std::string mechc::WriteBuild123d(const part::History& history) {
  return python::ScriptWriter(history).Script();
}
