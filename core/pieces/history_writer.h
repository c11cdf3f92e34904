#pragma once

#include <string>
#include <vector>

#include "core/frame/space.h"
#include "core/geometry/rectangle.h"
#include "core/history/history.h"

// Writes the history of a piece that no Intent describes. Each call adds one step to the body that
// was last started.
//
//   HistoryWriter writer;
//   writer.StartBody("L1");
//   writer.Add({plane, outline, 0, 20});
//   writer.Drill(mouth, 3.4, 5);
//   part::History history = std::move(writer).Finish();
namespace mechc::pieces {

using frame::Axes;
using frame::Xyz;

// A tool starts this far outside the material, so that none of its faces lies on one of the body's.
inline constexpr double kOvershootMm = 0.2;

// An outline on the axes' x and y, swept between two values of their z.
struct Prism {
  Axes axes;
  Loop outline;  // It runs counter-clockwise.
  double from, to;
  double grow = 0;       // The outline is first offset outward by this much.
  double draft_deg = 0;  // The sides lean in by this much, on the way from `from` to `to`.
};

// A flat patch of a piece's skin. The axes are at its middle, with x along the text and z outward.
struct LabelPatch {
  Axes axes;
  Point size;
  double depth;
};

class HistoryWriter {
 public:
  HistoryWriter() { history_.bodies.clear(); }

  void StartBody(const std::string& name);

  void Add(const Prism& prism) { Extrude(prism, part::Boolean::kAdd); }
  void Cut(const Prism& prism) { Extrude(prism, part::Boolean::kCut); }
  void Add(part::Polyhedron shape) { Combine(std::move(shape), part::Boolean::kAdd); }
  void Cut(part::Polyhedron shape) { Combine(std::move(shape), part::Boolean::kCut); }

  // Drills from the axes' origin, against their z.
  void Drill(const Axes& mouth, double diameter, double depth);
  void Engrave(const std::string& text, const LabelPatch& patch);
  void Move(Xyz offset);

  part::History Finish() && { return std::move(history_); }

 private:
  void Extrude(const Prism& prism, part::Boolean boolean);
  void Extrude(part::Sketch sketch, const Axes& axes, double from, double to, double draft_deg,
               part::Boolean boolean);
  void Combine(part::Solid::Shape shape, part::Boolean boolean, Xyz origin = {});
  void Do(part::Operation operation, Xyz origin);

  part::History history_;
};

// Returns the solid between two rings of as many corners. Both run counter-clockwise, seen from the
// top.
part::Polyhedron Frustum(const std::vector<Xyz>& base, const std::vector<Xyz>& top);

}  // namespace mechc::pieces
