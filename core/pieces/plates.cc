#include "core/pieces/plates.h"

#include <algorithm>

#include "core/geometry/box.h"

namespace mechc::pieces {
namespace {

// This is left between the pieces, and round the edge of the bed if they fit so.
constexpr double kRoomForBrimMm = 5;
constexpr double kPitchShare = 1.2;

Point FootprintOf(const Piece& piece) { return {piece.pose.size.x, piece.pose.size.y}; }

auto FilamentOf(const Piece& piece) {
  return std::pair(piece.material.name, piece.material.density_g_cm3);
}

struct Plate {
  std::vector<Plates::Spot> spots;
  Box taken;
};

// Sets the pieces in rows, in their order.
std::vector<Plate> InRows(std::span<const Piece> pieces, const std::vector<size_t>& order,
                          Point size) {
  std::vector<Plate> plates;
  Point next;
  for (const size_t i : order) {
    const Point footprint = FootprintOf(pieces[i]);
    if (next.x > 0 && next.x + footprint.x > size.x)
      next = {0, std::ceil(plates.back().taken.max.y + kRoomForBrimMm)};
    if (plates.empty() || (next.y > 0 && next.y + footprint.y > size.y) ||
        FilamentOf(pieces[i]) != FilamentOf(pieces[plates.back().spots.back().piece])) {
      plates.emplace_back();
      next = {};
    }
    plates.back().spots.push_back({i, next});
    plates.back().taken.Include(next + footprint);
    next.x += std::ceil(footprint.x + kRoomForBrimMm);
  }
  return plates;
}

}  // namespace

Plates PlatesOf(std::span<const Piece> pieces, const Bed& bed) {
  std::vector<size_t> order;
  double area = 0;
  double widest = 0;
  for (size_t i = 0; i < pieces.size(); ++i) {
    if (!pieces[i].IsPrinted()) continue;
    order.insert(order.end(), pieces[i].uses.size(), i);
    const Point room = FootprintOf(pieces[i]) + Point{kRoomForBrimMm, kRoomForBrimMm};
    area += room.x * room.y * static_cast<double>(pieces[i].uses.size());
    widest = std::max(widest, room.x);
  }
  std::ranges::sort(order, {}, [&](size_t i) {
    return std::tuple(FilamentOf(pieces[i]), -FootprintOf(pieces[i]).y, i);
  });

  const Point edges{2 * kRoomForBrimMm, 2 * kRoomForBrimMm};
  const std::vector<Plate> filled = InRows(
      pieces, order,
      bed ? Point{bed->x, bed->y} - edges : Point{std::max(widest, std::sqrt(area)), kUnbounded});
  Box largest;
  for (const Plate& plate : filled) largest.Include(plate.taken.max + edges);
  const Point size = bed ? Point{bed->x, bed->y} : largest.max;

  Plates plates{{}, static_cast<int>(filled.size())};
  const int columns = static_cast<int>(std::ceil(std::sqrt(plates.count)));
  for (int place = 0; const Plate& plate : filled) {
    const auto [row, column] = std::div(place++, columns);
    const Point margin = (size - plate.taken.max) / 2;
    const Point origin{
        column * std::ceil(size.x * kPitchShare) + std::max(0.0, std::floor(margin.x)),
        row * std::ceil(size.y * kPitchShare) + std::max(0.0, std::floor(margin.y))};
    for (const auto& [piece, corner] : plate.spots)
      plates.spots.push_back({piece, origin + corner});
  }
  return plates;
}

}  // namespace mechc::pieces
