#include "worker/query/lineage.h"

#include <algorithm>

#include "core/history/ids.h"

namespace mechc::worker {
namespace {

template <typename Item>
void AppendNew(const std::vector<Item>& items, std::vector<Item>& list) {
  for (const Item& item : items) {
    if (std::ranges::find(list, item) == list.end()) list.push_back(item);
  }
}

}  // namespace

void Lineage::Credit(const part::Step& maker) {
  AppendNew({&maker}, makers);
  changed_by = arrival = &maker;
}

void Lineage::CountAsCopy(const part::Instance& instance) {
  for (const part::Copy& copy : instance) {
    Credit(*copy.repeat);
    for (std::string& id : ids) id = part::IdOfCopy(id, *copy.repeat, copy.number);
  }
}

void Lineage::ArriveBy(const part::Step& combine, bool is_kept) {
  arrival = &combine;
  if (!is_kept) return;
  for (std::string& id : ids) id = part::IdOfCopy(id, combine, 1);
}

void Lineage::Merge(const Lineage& other) {
  const bool is_settled = (!makers.empty() && arrival == nullptr) || other.arrival == nullptr;
  const part::Step* latest = std::max(arrival, other.arrival);
  changed_by = std::max({changed_by, other.changed_by, makers.empty() ? nullptr : latest});
  arrival = is_settled ? nullptr : latest;
  const bool is_other_older =
      !ids.empty() && !other.ids.empty() &&
      std::tie(other.makers.front(), other.ids.front()) < std::tie(makers.front(), ids.front());
  if (is_other_older) {
    AppendNew(std::exchange(makers, other.makers), makers);
    AppendNew(std::exchange(ids, other.ids), ids);
  } else {
    AppendNew(other.makers, makers);
    AppendNew(other.ids, ids);
  }
}

void Lineage::Meet(const Lineage& neighbour) {
  if (neighbour.arrival != arrival) changed_by = std::max({changed_by, arrival, neighbour.arrival});
}

}  // namespace mechc::worker
