#include "core/sketch/gear.h"

#include "core/geometry/arcs.h"

namespace mechc::part {
namespace {

constexpr double kDedendum = 1.25;
constexpr double kLeastFeature = 0.01;  // This share of a module is too little to draw.
constexpr int kSpansPerCurve = 10;

// The flank on the clockwise side of the tooth that points along +x.
class Flank {
 public:
  explicit Flank(const GearSizes& gear)
      : module_(gear.module),
        half_pitch_angle_(std::numbers::pi / gear.teeth),
        pressure_(Radians(gear.pressure_angle_deg)),
        pitch_(gear.module * gear.teeth / 2),
        base_(pitch_ * std::cos(pressure_)),
        half_thickness_angle_(half_pitch_angle_ / 2 - gear.backlash / (2 * pitch_)) {}

  double tip() const { return pitch_ + module_; }
  double root() const { return pitch_ - kDedendum * module_; }
  double pitch() const { return pitch_; }

  // Returns the angle from the middle of the tooth to its involute, at this radius.
  double InvoluteAngle(double radius) const {
    const double roll = Leg(radius, base_) / base_;
    return half_thickness_angle_ + std::tan(pressure_) - pressure_ - (roll - std::atan(roll));
  }

  // Returns the curves from the root to the tip.
  Contour Curves() const {
    const double rack_tip = pitch_ - module_;
    const double neck = std::sqrt(rack_tip * pitch_);
    const auto involute = [this](double radius) { return InvoluteAngle(radius); };
    const auto trochoid = [this](double radius) { return TrochoidAngle(radius); };
    double foot = std::max(base_, root());
    Contour curves;
    if (neck < base_ - kLeastFeature * module_) {
      foot = EndOfUndercut();
      curves.emplace_back(Sampled(trochoid, rack_tip, neck, foot));
    }
    curves.emplace_back(Sampled(involute, base_, foot, tip()));
    if (curves.size() == 2) std::get<Spline>(curves.front()).poles.back() = StartOf(curves.back());
    const Point low = StartOf(curves.front());
    if (Length(low) > root() + kLeastFeature * module_)
      curves.insert(curves.begin(), Edge{Unit(low) * root(), low});
    return curves;
  }

 private:
  static double Leg(double hypotenuse, double other) {
    return std::sqrt(std::max(0.0, hypotenuse * hypotenuse - other * other));
  }

  // The same for the path of the corner of a rack's tooth, which reaches one module deep.
  double TrochoidAngle(double radius) const {
    const double rack_tip = pitch_ - module_;
    const double aside = Leg(radius, rack_tip);
    return half_thickness_angle_ + (module_ * std::tan(pressure_) + aside) / pitch_ -
           std::atan(aside / rack_tip);
  }

  double EndOfUndercut() const {
    double inner = base_;
    double outer = pitch_;
    for (int i = 0; i < 50; ++i) {
      const double middle = (inner + outer) / 2;
      (TrochoidAngle(middle) < InvoluteAngle(middle) ? inner : outer) = middle;
    }
    return outer;
  }

  // The points are evenly spaced by the length of their tangents to the circle that the curve
  // starts from, so they are closest where it bends most.
  static Spline Sampled(const auto& angle_at, double start_radius, double from, double to) {
    Polygon points;
    for (int i = 0; i <= kSpansPerCurve; ++i) {
      const double leg =
          std::lerp(Leg(from, start_radius), Leg(to, start_radius), 1.0 * i / kSpansPerCurve);
      const double radius = std::hypot(start_radius, leg);
      points.push_back(Direction(-Degrees(angle_at(radius))) * radius);
    }
    return SplineThrough(points);
  }

  double module_, half_pitch_angle_, pressure_, pitch_, base_, half_thickness_angle_;
};

Point Mirrored(Point point) { return {point.x, -point.y}; }

Edge ArcAboutOrigin(Point from, Point to) {
  return {from, to, {}, Length(from), AngleFrom(from, to)};
}

}  // namespace

double MostBacklash(const GearSizes& gear) {
  const Flank flank(gear);
  const double spare =
      2 * flank.InvoluteAngle(flank.tip()) - kLeastFeature * gear.module / flank.tip();
  return std::min(gear.backlash + spare * flank.pitch(), gear.module / 2);
}

Contour GearOutline(const GearSizes& gear) {
  Contour tooth = Flank(gear).Curves();
  Contour other_flank = ReversedContour(tooth);
  for (Curve& curve : other_flank) {
    if (auto* spline = std::get_if<Spline>(&curve)) {
      for (Point& pole : spline->poles) pole = Mirrored(pole);
    } else {
      curve = Edge{Mirrored(StartOf(curve)), Mirrored(EndOf(curve))};
    }
  }
  tooth.emplace_back(ArcAboutOrigin(EndOf(tooth.back()), StartOf(other_flank.front())));
  tooth.insert(tooth.end(), other_flank.begin(), other_flank.end());

  const auto turned = [&](int i) {
    return Placed(tooth, {}, 360.0 * (i % gear.teeth) / gear.teeth);
  };
  Contour outline;
  for (int i = 0; i < gear.teeth; ++i) {
    for (Curve& curve : turned(i)) outline.push_back(std::move(curve));
    outline.emplace_back(ArcAboutOrigin(EndOf(outline.back()), StartOf(turned(i + 1).front())));
  }
  return outline;
}

}  // namespace mechc::part
