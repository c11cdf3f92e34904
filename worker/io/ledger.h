#pragma once

#include <map>

#include "worker/once.h"
#include "worker/workpiece.h"

// Keeps account of how much each step changes the volume of all the bodies together.
namespace mechc::worker {

// These are the changes so far, by the path of each step. The last step's own is still to be worked
// out, since it is what they leave of the finished part's volume.
struct VolumeChanges {
  std::map<std::string, double> by_path{};
  std::string last_path{};
};

class Ledger {
 public:
  // Puts all that has changed in the bodies, since the last record, down to this step.
  void Record(const part::Step& step, const std::vector<Workpiece>& pieces);

  // Records one add or cut on `stock`, whose tools may come from several steps. Each step gets what
  // its tools would change after those before them. That is kept in the share of its last tool.
  void RecordShared(const Body& stock, part::Boolean boolean, const Copies& tools,
                    const std::vector<Once<double>>& shares, const std::vector<Workpiece>& pieces);

  // Records the first steps together, given what each of them changed.
  void RecordAll(const std::map<const part::Step*, double>& changes,
                 const std::vector<Workpiece>& pieces);

  // Moves the change between two states of a body from one step's account to another's.
  void Reassign(const part::Step& from, const part::Step& to, const Body& before,
                const Body& after);

  const VolumeChanges& changes() const { return changes_; }

 private:
  struct Entry {
    TopoDS_Shape shape;
    Once<double> volume{};
  };

  std::vector<Entry> entries_;  // These are the bodies as they were at the last record.
  double total_ = 0;            // This was their volume at the record before that.
  VolumeChanges changes_;
};

}  // namespace mechc::worker
