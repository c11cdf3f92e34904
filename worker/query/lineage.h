#pragma once

#include <string>
#include <vector>

#include "core/history/tasks.h"

// Where a face came from. The steps lie in one vector, so the later of two has the higher address.
namespace mechc::worker {

struct Lineage {
  // Counts the step as one more maker, which is now at work on the face.
  void Credit(const part::Step& maker);

  // Makes it the face of a copy, by patterns and mirrors.
  void CountAsCopy(const part::Instance& instance);

  // Makes it a face that a step is bringing from another body. If that body is kept, it keeps the
  // face's own ids too.
  void ArriveBy(const part::Step& combine, bool is_kept);

  // Adds the lineage of another face that has become part of this one. The older comes first.
  void Merge(const Lineage& other);

  // Where two faces meet that did not arrive together, the later arrival has trimmed them both.
  void Meet(const Lineage& neighbour);

  // A copied or merged face has several makers, and a merged one several ids. A report gives the
  // first of each. A new face has no id until its step has named it.
  std::vector<const part::Step*> makers{};
  std::vector<std::string> ids{};
  const part::Step* changed_by = nullptr;
  // This step is bringing the face into its body. It is null once the face is settled there.
  const part::Step* arrival = nullptr;
};

}  // namespace mechc::worker
