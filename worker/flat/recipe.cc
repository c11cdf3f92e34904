#include "worker/flat/recipe.h"

#include "core/geometry/arcs.h"

namespace mechc::worker::flat {

void ForEachFigure(const Action& action, const gp_Trsf& move,
                   absl::FunctionRef<void(const Action&, const Figure&, const gp_Trsf&)> visit) {
  const Shape& shape = *action.shape;
  for (const Action::Place& place : action.places) {
    const gp_Trsf whole = move * place.move * shape.place;
    if (const auto* prism = std::get_if<Prism>(&shape.form)) {
      visit(action, prism->figure, whole);
    } else if (const auto* drill = std::get_if<Drill>(&shape.form)) {
      visit(action, drill->wall, whole);
      if (drill->mouth) visit(action, *drill->mouth, whole);
    } else {
      for (const Action* inner : std::get<Recipe>(shape.form)) ForEachFigure(*inner, whole, visit);
    }
  }
}

bool IsAlongWorldAxis(const gp_Trsf& to_plan) {
  return to_plan.Value(3, 1) == 1 || to_plan.Value(3, 2) == 1 || to_plan.Value(3, 3) == 1;
}

Loop Projected(const Figure& figure, const gp_Trsf& move) {
  const Point x{move.Value(1, 1), move.Value(2, 1)};
  const Point y{move.Value(1, 2), move.Value(2, 2)};
  const Point origin{move.Value(1, 4), move.Value(2, 4)};
  Loop edges =
      Placed(figure.edges, [&](Point point) { return origin + x * point.x + y * point.y; });
  if (Cross(x, y) < 0) {
    for (Edge& edge : edges) std::swap(edge.from, edge.to);
  }
  return edges;
}

}  // namespace mechc::worker::flat
