#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "core/section/standard/designation.h"

// What a name from another country's tables is most like. This only guides a rejection, since a
// kindred shape may have other dimensions.
namespace mechc {

// Returns the plain profile for a series that is like none of ours, such as I for UC.
std::optional<std::string_view> PlainProfileFor(const Designation& given);

// Returns a metric name of AISC's, such as W310x39, in inches and lb/ft.
std::optional<Designation> InAiscUnits(const Designation& given);

// Returns the designations to search near, such as HEB 200 for IPB 200. For most it is the given
// one.
std::vector<Designation> KindredOf(const Designation& given);

}  // namespace mechc
