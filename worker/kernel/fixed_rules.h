#pragma once

#include <array>
#include <numbers>

#include <boost/math/quadrature/gauss.hpp>

#include "core/geometry/point.h"

// Rules of integration for integrands of a known degree, which need no estimate of their error.
namespace mechc::worker {

inline constexpr double kWholeTurn = 2 * std::numbers::pi;

struct RulePoint {
  double share;
  double weight;
};

// This Gauss-Legendre rule integrates a polynomial of degree 5 from 0 to 1.
inline constexpr std::array<RulePoint, 3> kLineRule{{
    {0.5 - 0.3872983346207416885, 5.0 / 18},  // The offset is the square root of 0.15.
    {0.5, 8.0 / 18},
    {0.5 + 0.3872983346207416885, 5.0 / 18},
}};

// This Gauss-Jacobi rule integrates x times a polynomial of degree 3 from 0 to 1.
inline constexpr double kRootOfSix = std::numbers::sqrt2 * std::numbers::sqrt3;
inline constexpr std::array<RulePoint, 2> kFanRule{{
    {(6 - kRootOfSix) / 10, (9 - kRootOfSix) / 36},
    {(6 + kRootOfSix) / 10, (9 + kRootOfSix) / 36},
}};

inline Point CosAndSin(double radians) { return {std::cos(radians), std::sin(radians)}; }

inline bool IsWholeTurn(double sweep) { return std::abs(std::abs(sweep) - kWholeTurn) < 1e-13; }

// Integrates a polynomial of degree 5 in the cosine and the sine of an angle. It calls `visit` with
// those two and a weight. Six even steps are exact for a whole turn. Any other sweep takes ten
// Gauss points for each quarter turn, since antiderivatives would lose digits on a short arc.
void ForEachAngle(double start, double sweep, const auto& visit) {
  if (IsWholeTurn(sweep)) {
    constexpr double kSine = std::numbers::sqrt3 / 2;
    for (const Point angle : {Point{1, 0}, Point{0.5, kSine}, Point{-0.5, kSine}}) {
      visit(angle, sweep / 6);
      visit(-angle, sweep / 6);
    }
    return;
  }
  using Gauss = boost::math::quadrature::gauss<double, 10>;
  constexpr double kWidestPiece = 1.01 * kWholeTurn / 4;
  const int pieces = static_cast<int>(std::abs(sweep) / kWidestPiece) + 1;
  const double half = sweep / pieces / 2;
  for (int piece = 0; piece < pieces; ++piece) {
    const double middle = start + half * (2 * piece + 1);
    for (size_t i = 0; i < Gauss::abscissa().size(); ++i) {
      for (const double side : {-half, half})
        visit(CosAndSin(middle + side * Gauss::abscissa()[i]), half * Gauss::weights()[i]);
    }
  }
}

}  // namespace mechc::worker
