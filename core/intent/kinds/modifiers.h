#pragma once

#include "core/intent/params.h"

namespace mechc::part {

// A pattern is read as a Repeat of one, whatever its target turns out to be.
using ModifierKind = KindWith<decltype(Modifier::action)(Params&)>;
const std::vector<ModifierKind>& ModifierKinds();

// Nothing if its kind is not known.
std::optional<Modifier> ReadModifier(const Entry& entry, size_t index, Variables& variables,
                                     Rejection& rejection);

}  // namespace mechc::part
