#include "core/pieces/plates.h"

#include <algorithm>

namespace mechc::pieces {
namespace {

constexpr double kBetweenPiecesMm = 5;
constexpr double kPitchShare = 1.2;

Point FootprintOf(const Piece& piece) { return {piece.pose.size.x, piece.pose.size.y}; }

}  // namespace

// The pieces are set in rows, the deepest first.
Plates PlatesOf(std::span<const Piece> pieces, const Bed& bed) {
  std::vector<size_t> order;
  double area = 0;
  for (size_t i = 0; i < pieces.size(); ++i) {
    if (!pieces[i].IsPrinted()) continue;
    order.insert(order.end(), pieces[i].uses.size(), i);
    const Point room = FootprintOf(pieces[i]) + Point{kBetweenPiecesMm, kBetweenPiecesMm};
    area += room.x * room.y * static_cast<double>(pieces[i].uses.size());
  }
  std::ranges::sort(order, {}, [&](size_t i) { return std::pair(-FootprintOf(pieces[i]).y, i); });

  const Point size = bed ? Point{bed->x, bed->y} : Point{std::sqrt(area), kUnbounded};
  Plates plates;
  std::vector<int> plate_of_spot;
  Point next;
  double next_row = 0;
  for (const size_t i : order) {
    const Point footprint = FootprintOf(pieces[i]);
    if (next.x > 0 && next.x + footprint.x > size.x) next = {0, next_row};
    if (plates.count == 0 || (next.y > 0 && next.y + footprint.y > size.y)) {
      ++plates.count;
      next = {};
      next_row = 0;
    }
    plates.spots.push_back({i, next});
    plate_of_spot.push_back(plates.count - 1);
    next.x += std::ceil(footprint.x + kBetweenPiecesMm);
    next_row = std::max(next_row, next.y + std::ceil(footprint.y + kBetweenPiecesMm));
  }
  if (plates.count <= 1) return plates;

  const int columns = static_cast<int>(std::ceil(std::sqrt(plates.count)));
  for (size_t i = 0; i < plates.spots.size(); ++i) {
    const auto [row, column] = std::div(plate_of_spot[i], columns);
    plates.spots[i].corner =
        plates.spots[i].corner +
        Point{column * std::ceil(size.x * kPitchShare), row * std::ceil(size.y * kPitchShare)};
  }
  return plates;
}

}  // namespace mechc::pieces
