#include "worker/flat/idle.h"

#include <ranges>

#include "worker/flat/declined.h"

namespace mechc::worker::flat {
namespace {

bool HasIdleCopy(const Effect& effect, const std::vector<Blocks>& lasting) {
  if (!effect.task->repeats.empty() && std::ranges::any_of(lasting, &Blocks::empty)) return true;
  if (effect.copies.empty()) return false;
  Space changed;
  changed.Add(lasting.front());
  return std::ranges::any_of(effect.copies, [&](const Blocks& copy) {
    return std::ranges::none_of(copy, [&](const Block& block) { return changed.Meets(block); });
  });
}

}  // namespace

std::vector<Effect> IdleAmong(std::vector<Effect> batch) {
  std::vector<Effect> idle;
  Space decided;  // Later tools fill or clear this.
  for (Effect& effect : batch | std::views::reverse) {
    const std::vector<Blocks> lasting =
        Mapped(effect.changes, [&](const Blocks& change) { return decided.Outside(change); });
    if (HasIdleCopy(effect, lasting))
      throw Declined("has a copy that changes nothing", effect.task);
    if (lasting.size() == 1 && lasting.front().empty() && !effect.task->is_copied_later) {
      idle.push_back(std::move(effect));
    } else if (&effect != &batch.front()) {
      decided.Add(effect.reach);
    }
  }
  return idle;
}

}  // namespace mechc::worker::flat
