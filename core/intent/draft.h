#pragma once

#include <set>

#include "core/intent/sketches.h"
#include "core/rejection/name_index.h"

// A history while it is being written, with the names that its later steps may refer to.
namespace mechc::part {

struct Draft {
  // What the steps so far have done with a body.
  struct BodyState {
    bool exists = false;
    std::string used_up_by{};     // This is the path of the last combine that used it up.
    std::vector<size_t> steps{};  // These steps have shaped it.
    // For each step of a tool that cut or intersected it, this is the path of that combine.
    std::map<size_t, std::string> cut_at{};
    std::set<size_t> makers{};  // These steps may have made its faces.
  };

  Draft(const std::vector<Entry>& listed_sketches, const Inputs& all_inputs,
        Variables& all_variables, Rejection& all_faults);

  // Returns the body with this name, if it exists now. Otherwise it rejects `path`.
  std::optional<size_t> ExistingBody(const std::string& name, const std::string& path);

  // Returns the body with this name, which is the main one if the name is empty. It may be new.
  size_t BodyNamed(const std::string& name, const std::string& path);

  const Inputs& inputs;
  Variables& variables;
  Rejection& rejection;
  Sketches sketches;
  History history;
  std::vector<Violation> warnings;
  std::set<std::string_view> used_inputs;
  size_t drawing_count = 0;

  // Only `steps` can refer to steps and bodies, so features and modifiers leave these alone.
  bool has_steps = false;
  size_t present_body = kMainBody;  // The step that is being read works on this body.
  bool reads_body = false;          // This becomes true if a body shapes or places that step.
  bool selects_by_id = false;       // This becomes true if that step names a face or an edge.
  NameIndex step_ids;
  NameIndex body_names;
  std::vector<BodyState> bodies;
  std::map<size_t, std::string> moved_by;  // For a step, this is the path of a later move of it.
};

// The reader fills in the step's frame and its operation.
using StepKind = KindWith<void(Params&, Draft&, Step&)>;

// Reads an entry of a kind in `table`. Returns nothing if its kind is not there.
std::optional<Step> ReadStep(const Entry& entry, Step step, const std::vector<StepKind>& table,
                             Draft& draft);

// Rejects a first solid that cuts or intersects. `noun` is what the Intent calls a step.
void RequireAdd(const Step& first, std::string_view noun, Rejection& rejection);

}  // namespace mechc::part
