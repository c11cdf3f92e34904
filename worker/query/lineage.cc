#include "worker/query/lineage.h"

#include <algorithm>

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

void Lineage::Merge(const Lineage& other) {
  const bool is_settled = (!makers.empty() && arrival == nullptr) || other.arrival == nullptr;
  const part::Step* latest = std::max(arrival, other.arrival);
  changed_by = std::max({changed_by, other.changed_by, makers.empty() ? nullptr : latest});
  arrival = is_settled ? nullptr : latest;
  AppendNew(other.makers, makers);
  AppendNew(other.ids, ids);
}

}  // namespace mechc::worker
