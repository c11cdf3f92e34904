// A fin profile is a pinwheel. Each limb runs along a side of a regular polygon and past its end.

#include <algorithm>

#include "core/section/catalogue.h"

namespace mechc::profiles {
namespace {

enum : size_t { kBore = kFirstOwnParameter, kFin };

// The core is the regular polygon that the limbs' centrelines form.
struct Core {
  Core(int sides, double bore, const Strip& strip)
      : angle(180 - 360.0 / sides),
        inradius((bore + strip.thickness) / 2),
        side(2 * inradius * Tan(180.0 / sides)),
        root(side + strip.thickness / 2 * Tan(angle / 2)) {}

  double angle;  // This is the interior angle.
  double inradius;
  double side;
  double root;  // This is the distance from a limb's start to where its fin stands clear.
};

template <int kSides>
Smallest SmallestFin(const Values& values) {
  const Strip strip(values);
  const Core core(kSides, values[kBore], strip);
  return std::max<Smallest>(
      {strip.Butt(core.angle) + strip.ChannelToTip() - core.root, Smallest::kStrap},
      {strip.thickness, Smallest::kLimb});
}

template <int kSides>
Layout LayOut(const Values& values) {
  const Strip strip(values);
  const Core core(kSides, values[kBore], strip);
  Layout layout{.extras = {values[kFin], core.side, values[kBore]}};
  Polygon centrelines;
  Point previous = Direction(-360.0 / kSides);
  for (int limb = 0; limb < kSides; ++limb) {
    const Point along = Direction(limb * 360.0 / kSides);
    const Point start = -Left(along) * core.inradius - along * (core.side / 2);
    centrelines.push_back(start);
    layout.outline.push_back(strip.Crotch(start, previous, along));
    strip.AddLimb(start, along, core.root + values[kFin], layout);
    previous = along;
  }
  layout.bore = strip.BoreWithin(centrelines);
  return layout;
}

template <int kSides>
Profile Fins(std::string_view family, std::string_view name, std::string_view description) {
  return {.family = family,
          .name = name,
          .description = description,
          .parameters = CommonParametersAnd(
              {{.name = "bore_mm",
                .unit = "mm",
                .description = "The diameter of the largest circle in the bore, in mm.",
                .min = kSmallestBoreMm,
                .max = 200,
                .default_value = 5},
               Size("fin_mm", "The length of each fin from its root to its tip, in mm.",
                    SmallestFin<kSides>)}),
          .extras = {{"FIN_LENGTH_MM", "From the root of each fin to its tip"},
                     {"FIN_CORE_SIDE_MM", "Side of the polygon of centrelines"},
                     {"FIN_BORE_MM", "Diameter of the largest circle in the bore"},
                     WebExtra("FIN_WEB_MM")},
          .lay_out = LayOut<kSides>};
}

}  // namespace

Profile ThreeFin() {
  return Fins<3>("3x", "Three-Fin",
                 "A pinwheel around a triangular bore, the bottom fin toward +x");
}

Profile FourFin() {
  return Fins<4>("4x", "Four-Fin", "A pinwheel around a square bore, the bottom fin toward +x");
}

}  // namespace mechc::profiles
