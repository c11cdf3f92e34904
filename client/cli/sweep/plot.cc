#include "client/cli/sweep/plot.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>
#include <set>

#include <absl/strings/str_replace.h>
#include <fmt/format.h>

#include "client/cli/figure.h"

namespace mechc::cli::sweep {
namespace {

using Dots = std::vector<Plot::Dot>;

// The page and the plot's edges on it, in pixels.
constexpr double kWidth = 900;
constexpr double kHeight = 620;
constexpr double kLeft = 90;
constexpr double kRight = 740;
constexpr double kTop = 96;
constexpr double kBottom = 560;

// An axis has a margin that is a share of its range, and at least a share of its greatest value.
constexpr double kMarginOfRange = 0.03;
constexpr double kLeastMargin = 0.005;
constexpr double kUsualSteps = 6;  // An axis has about this many steps between its ticks.

constexpr std::array kColours{"#4e79a7", "#f28e2b", "#59a14f", "#b07aa1", "#9c755f",
                              "#e15759", "#76b7b2", "#edc948", "#ff9da7", "#8c8c8c"};
constexpr const char* kLineStyle = R"(fill="none" stroke="black" stroke-width="1.5")";

// Maps a figure to pixels, between round numbers that leave a margin about its range.
class Scale {
 public:
  Scale(const std::vector<Dots>& series, const std::optional<Plot::Dot>& baseline,
        float Plot::Dot::*figure, double from_px, double to_px)
      : from_px_(from_px) {
    double least = baseline ? (*baseline).*figure : std::numeric_limits<double>::infinity();
    double most = baseline ? least : 0;
    for (const Dots& dots : series) {
      for (const Plot::Dot& dot : dots) {
        least = std::min<double>(least, dot.*figure);
        most = std::max<double>(most, dot.*figure);
      }
    }
    // Every stiffness is 0 if the member is in pieces and has no strap.
    const double margin =
        most > 0 ? std::max(kMarginOfRange * (most - least), kLeastMargin * most) : 1;
    const double rough = (most - least + 2 * margin) / kUsualSteps;
    const double decade = std::pow(10, std::floor(std::log10(rough)));
    const double leading = rough / decade;
    // The step is rounded to 1, 2 or 5 times a power of ten.
    step_ = decade * (leading < 1.5 ? 1 : leading < 3.5 ? 2 : leading < 7.5 ? 5 : 10);
    first_ = std::max(0.0, std::floor((least - margin) / step_));
    steps_ = std::ceil((most + margin) / step_) - first_;
    px_per_step_ = (to_px - from_px) / steps_;
  }

  double operator()(double value) const {
    return from_px_ + (value / step_ - first_) * px_per_step_;
  }

  std::vector<double> Ticks() const {
    std::vector<double> ticks;
    for (int i = 0; i <= steps_; ++i) ticks.push_back((first_ + i) * step_);
    return ticks;
  }

 private:
  double from_px_;
  double step_;
  double first_;  // The first tick, counted in steps from 0.
  double steps_;
  double px_per_step_;
};

struct Pixel {
  double x;
  double y;
};

struct Frame {
  Scale x;
  Scale y;

  Pixel Of(const Plot::Dot& dot) const { return {x(dot.mass), y(dot.stiffness)}; }

  // Keeps one dot in each cell of this size, so that the file stays small however many there are.
  std::vector<Pixel> Thinned(const Dots& dots, double cell_px) const {
    std::set<std::pair<double, double>> cells;
    std::vector<Pixel> pixels;
    for (const Plot::Dot& dot : dots) {
      const Pixel at = Of(dot);
      if (cells.emplace(std::floor(at.x / cell_px), std::floor(at.y / cell_px)).second)
        pixels.push_back(at);
    }
    return pixels;
  }
};

std::string Text(Pixel at, const std::string& text, std::string_view style = "") {
  return fmt::format("<text x=\"{:.1f}\" y=\"{:.1f}\" {}>{}</text>\n", at.x, at.y, style,
                     absl::StrReplaceAll(text, {{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}}));
}

std::string Circle(Pixel at, double radius) {
  return fmt::format("<circle cx=\"{:.1f}\" cy=\"{:.1f}\" r=\"{}\"/>\n", at.x, at.y, radius);
}

std::string Line(const std::vector<Pixel>& pixels) {
  std::string points;
  for (const Pixel& at : pixels) points += fmt::format("{:.1f},{:.1f} ", at.x, at.y);
  return fmt::format("<polyline points=\"{}\"/>\n", points);
}

std::string Group(std::string_view name, std::string_view style, const std::string& content) {
  return fmt::format("<g class=\"{}\" {}>\n{}</g>\n", name, style, content);
}

std::string Fill(size_t series) {
  return fmt::format("fill=\"{}\"", kColours[series % kColours.size()]);
}

std::string Ring(Pixel at) { return Circle(at, 6) + Circle(at, 9); }

std::string CrossMark(Pixel at) {
  return Line({{at.x - 6, at.y - 6}, {at.x + 6, at.y + 6}}) +
         Line({{at.x - 6, at.y + 6}, {at.x + 6, at.y - 6}});
}

std::string Axes(const Frame& frame, const std::string& stiffness_name) {
  std::string grid;
  std::string masses;
  std::string stiffnesses;
  for (const double tick : frame.x.Ticks()) {
    grid += Line({{frame.x(tick), kTop}, {frame.x(tick), kBottom}});
    masses += Text({frame.x(tick), kBottom + 20}, Significant(tick));
  }
  for (const double tick : frame.y.Ticks()) {
    grid += Line({{kLeft, frame.y(tick)}, {kRight, frame.y(tick)}});
    stiffnesses += Text({kLeft - 8, frame.y(tick) + 4}, Significant(tick));
  }
  const std::string names =
      Text({(kLeft + kRight) / 2, kBottom + 46}, "Mass with the straps, g/m") +
      Text({-(kTop + kBottom) / 2, 22}, stiffness_name + ", N m\u00b2",
           "transform=\"rotate(-90)\"");
  return Group("grid", R"(fill="none" stroke="#ddd")", grid) +
         Group("axes", R"(fill="none" stroke="#444")",
               Line({{kLeft, kTop}, {kLeft, kBottom}, {kRight, kBottom}})) +
         Group("x-ticks", R"(text-anchor="middle")", masses) +
         Group("y-ticks", R"(text-anchor="end")", stiffnesses) +
         Group("axis-names", R"(text-anchor="middle" font-size="14")", names);
}

std::string Headings(const Goal& goal, const Beam& winner) {
  const double turn_deg = winner.turned.turn_deg;
  const std::string turn =
      turn_deg > 0 ? fmt::format(". The best is turned by {} degrees.", Figure(turn_deg)) : "";
  const std::string strap =
      winner.design.strap != nullptr ? "strap=" + winner.design.StrapName() + " " : "";
  const std::string span = goal.span ? " Span: " + goal.span->InWords() : "";
  return Text({kLeft, 30},
              fmt::format("Best by {}: {}, {} N m\u00b2 at {} g/m", goal.RankInWords(),
                          winner.design.Name(), Significant(goal.StiffnessOf(winner)),
                          Significant(winner.mass_g_m)),
              R"(font-size="17" font-weight="bold")") +
         Text({kLeft, 54}, strap + TypedSettings(winner.design) + span) +
         Text({kLeft, 74}, "Limits: " + goal.LimitsInWords() + turn);
}

std::string Legend(const std::vector<const v1::Profile*>& profiles, const std::vector<Dots>& series,
                   bool has_baseline) {
  std::string legend;
  Pixel at{kRight + 34, kTop + 10};
  const auto add = [&](std::string_view style, const std::string& mark, const std::string& name) {
    legend += Group("key", style, mark) + Text({at.x + 18, at.y + 4}, name);
    at.y += 24;
  };
  add(kLineStyle, Ring(at), "Best");
  add(kLineStyle, Line({{at.x - 11, at.y}, {at.x + 11, at.y}}) + Circle(at, 3.5), "Pareto front");
  if (has_baseline) add(kLineStyle, CrossMark(at), "Best, no strap");
  for (size_t i = 0; i < series.size(); ++i) {
    if (!series[i].empty()) add(Fill(i), Circle(at, 5), profiles[i]->name());
  }
  return Group("legend", "", legend);
}

}  // namespace

Plot::Dot Plot::DotOf(const Beam& beam) const {
  return {static_cast<float>(beam.mass_g_m), static_cast<float>(goal_.StiffnessOf(beam))};
}

void Plot::Add(const Beam& beam) {
  dots_[std::ranges::find(profiles_, beam.design.profile) - profiles_.begin()].push_back(
      DotOf(beam));
}

std::string Plot::Svg(const Tally& tally) const {
  const Beam winner = tally.Best().front();
  std::optional<Dot> baseline;
  if (const JudgedBeam* shell = tally.baseline(); shell != nullptr && shell->verdict.Passes()) {
    baseline = DotOf(shell->beam);
  }
  const Frame frame{Scale(dots_, baseline, &Dot::mass, kLeft, kRight),
                    Scale(dots_, baseline, &Dot::stiffness, kBottom, kTop)};
  std::string content = Headings(goal_, winner) + Axes(frame, goal_.StiffnessInWords(winner)) +
                        Legend(profiles_, dots_, baseline.has_value());
  for (size_t i = 0; i < dots_.size(); ++i) {
    std::string circles;
    for (const Pixel at : frame.Thinned(dots_[i], 4)) circles += Circle(at, 2.8);
    content += Group("points", Fill(i), circles);
  }

  Dots front_dots;
  for (const Beam& beam : tally.Front()) front_dots.push_back(DotOf(beam));
  std::string front_marks = Line(frame.Thinned(front_dots, 1));
  for (const Pixel at : frame.Thinned(front_dots, 12)) front_marks += Circle(at, 3.5);
  content += Group("front", kLineStyle, front_marks);
  content += Group("winner", kLineStyle, Ring(frame.Of(DotOf(winner))));
  if (baseline) content += Group("baseline", kLineStyle, CrossMark(frame.Of(*baseline)));

  return fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" font-family="sans-serif" font-size="13">
<title>Stiffness against mass</title>
<rect width="{0}" height="{1}" fill="white"/>
{2}</svg>
)",
                     kWidth, kHeight, content);
}

}  // namespace mechc::cli::sweep
