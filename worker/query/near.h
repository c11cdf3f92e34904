#pragma once

#include <optional>
#include <string>

#include <Bnd_Box.hxx>
#include <gp_Pnt.hxx>

// Rejects the points that cannot select one nearest edge or face.
namespace mechc::worker {

// A point may lie outside the target's bounding box by as much as the box's diagonal. `on_edge`
// selects the same as the point. mechc-design reads it from the end of the message, to rewrite a
// stored run.
void RejectIfFar(const gp_Pnt& point, const std::string& path, const Bnd_Box& bounds,
                 const std::optional<gp_Pnt>& on_edge = {});

// Each of `middles` selects one of the `things`, such as "edges", that are equally near the point.
[[noreturn]] void RejectTie(const gp_Pnt& point, const std::string& path, std::string_view things,
                            const std::vector<gp_Pnt>& middles);

}  // namespace mechc::worker
