#pragma once

#include <algorithm>
#include <iterator>
#include <set>
#include <string>

#include <fmt/format.h>

// Answers the rules that queries for faces and for edges share: any of, all of and not.
namespace mechc::worker {

// These are the places of some faces or edges in a list of them all.
using Picks = std::set<size_t>;

inline Picks AllPicks(size_t count) {
  Picks all;
  for (size_t i = 0; i < count; ++i) all.insert(all.end(), i);
  return all;
}

Picks Where(const Picks& among, const auto& fits) {
  Picks picks;
  std::ranges::copy_if(among, std::inserter(picks, picks.end()), fits);
  return picks;
}

// `picker.Pick(term, path, among)` answers each of the query's terms.
template <typename Query>
Picks PickByTerms(const auto& picker, const Query& query, const std::string& path, Picks among) {
  if (query.rule == Query::kNot) {
    const Picks others = picker.Pick(query.terms.front(), path + ".not", among);
    return Where(among, [&](size_t i) { return !others.contains(i); });
  }
  if (query.rule == Query::kAnyOf) {
    Picks picks;
    for (size_t i = 0; i < query.terms.size(); ++i)
      picks.merge(picker.Pick(query.terms[i], fmt::format("{}[{}]", path, i), among));
    return picks;
  }
  // The terms with a point come last, so that the other terms can settle their ties.
  for (const bool is_near : {false, true}) {
    for (size_t i = 0; i < query.terms.size(); ++i) {
      if ((query.terms[i].rule == Query::kNear) == is_near)
        among = picker.Pick(query.terms[i], fmt::format("{}.all[{}]", path, i), among);
    }
  }
  return among;
}

}  // namespace mechc::worker
