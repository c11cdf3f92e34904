#include "core/pieces/joint.h"

#include <fmt/format.h>

#include "core/pieces/hull.h"

namespace mechc::pieces {
namespace {

// Each block's back lies at least this far behind the plane of every other's.
constexpr double kMarginMm = 1;
constexpr double kFootMm = 4;
constexpr double kFlangeMm = 12;
constexpr double kFlangeHoleMm = 4.5;
// Joints whose corners agree within this are alike.
constexpr double kAlikeMm = 0.001;

// Returns the least setback of `port` that puts the back of `other` behind its own. A member that
// could be lifted into the port takes up the room that it is lifted through.
double SetbackPast(const Port& port, const Port& other) {
  Box taken = other.face;
  if (other.socket && (!port.socket || port.axes.z.Dot(other.axes.z) > part::kParallelAngle))
    taken.max.y += other.socket->Travel();
  const Xyz way = frame::DirectionIn(other.axes, port.axes.z);
  return other.setback * way.z + ReachOf(taken, {way.x, way.y}) + kMarginMm;
}

bool AreAlike(const Port& a, const Port& b) {
  if (a.socket != b.socket || a.has_flange != b.has_flange || a.setback != b.setback) return false;
  const std::vector<Xyz> these = CornersOf(a.face, a.Back());
  const std::vector<Xyz> those = CornersOf(b.face, b.Back());
  // A foot is square, so it may be turned. A socket may not.
  const auto are_near = [](Xyz one, Xyz other) { return (one - other).Length() < kAlikeMm; };
  return a.socket ? std::ranges::equal(these, those, are_near)
                  : std::ranges::all_of(these, [&](Xyz corner) {
                      return std::ranges::any_of(those, std::bind_front(are_near, corner));
                    });
}

Facet FacetOf(const std::vector<Xyz>& corners) {
  Xyz twice_area;
  Xyz sum;
  for (size_t i = 0; i < corners.size(); ++i) {
    twice_area = twice_area + corners[i].Cross(corners[(i + 1) % corners.size()]);
    sum = sum + corners[i];
  }
  return {twice_area.Unit(), sum * (1 / static_cast<double>(corners.size())),
          twice_area.Length() / 2};
}

part::Polyhedron BlockOf(const Port& port, const Box& face) {
  return Frustum(CornersOf(face, port.Back()), CornersOf(face, port.Back(), port.Length()));
}

double AreaOf(const Box& box) { return box.Size().x * box.Size().y; }

}  // namespace

double Port::Length() const { return socket ? socket->mouth() : kFootMm; }

Box Port::Extent() const {
  const Point flange = has_flange ? Point{kFlangeMm, kFlangeMm} : Point{};
  return {face.min - flange, face.max + flange};
}

std::vector<Xyz> CornersOf(const Box& face, const Axes& axes, double z) {
  return Mapped(LoopRound(face), [&](const Edge& side) {
    return frame::PointFrom(axes, {side.from.x, side.from.y, z});
  });
}

void SetBack(std::span<Port> ports) {
  for (bool has_moved = true; has_moved;) {
    // All move at once, so that the order of the ports does not matter.
    const std::vector<double> needed = Mapped(ports, [&](const Port& port) {
      double setback = port.setback;
      for (const Port& other : ports) {
        if (&other != &port)
          setback = std::max(setback, std::ceil(SetbackPast(port, other) - kAlikeMm));
      }
      return setback;
    });
    has_moved = !std::ranges::equal(needed, ports, {}, {}, &Port::setback);
    for (size_t i = 0; i < ports.size(); ++i) ports[i].setback = needed[i];
  }
}

Joint::Joint(std::vector<Port> ports) : ports_(std::move(ports)) {
  const Axes own = ports_.front().axes;
  std::vector<Xyz> corners;
  for (Port& port : ports_) {
    port.axes = frame::AxesIn(own, port.axes);
    std::ranges::copy(CornersOf(port.face, port.Back()), std::back_inserter(corners));
  }
  if (ports_.size() == 1) {
    hub_.faces = {{corners.rbegin(), corners.rend()}};
    return;
  }
  for (const std::vector<size_t>& face : HullOf(corners)) {
    const auto [first, last] = std::ranges::minmax(face);
    if (first / 4 != last / 4)
      hub_.faces.push_back(Mapped(face, [&](size_t i) { return corners[i]; }));
  }
}

std::optional<Joint::Match> Joint::MatchWith(std::span<const Port> ports) const {
  if (ports.size() != ports_.size()) return std::nullopt;
  for (const Port& first : ports) {
    if (first.socket != ports_.front().socket) continue;
    Match match{first.axes, {}};
    for (Port port : ports) {
      port.axes = frame::AxesIn(first.axes, port.axes);
      const auto like =
          std::ranges::find_if(ports_, [&](const Port& own) { return AreAlike(own, port); });
      if (like == ports_.end()) break;
      match.ports.push_back(like - ports_.begin());
    }
    if (match.ports.size() == ports.size()) return match;
  }
  return std::nullopt;
}

double Joint::Signature(std::span<const Port> ports) {
  Xyz sum;
  double setbacks = 0;
  for (const Port& port : ports) {
    sum = sum + port.axes.z;
    setbacks += port.setback;
  }
  return setbacks + sum.Length();
}

Piece Joint::AsPiece(const Bed& bed) const {
  std::vector<Facet> facets = Mapped(hub_.faces, FacetOf);
  std::vector<Xyz> corners;
  // The volume of the hub is a third of the flux of position through its faces.
  double volume = 0;
  for (const auto& [normal, centre, area] : facets) volume += normal.Dot(centre) * area / 3;
  int sockets = 0;
  for (const Port& port : ports_) {
    const part::Polyhedron block = BlockOf(port, port.Extent());
    for (const size_t end : {0, 1})
      std::ranges::copy(block.faces[end], std::back_inserter(corners));
    volume += AreaOf(port.face) * port.setback / 3 + AreaOf(port.Extent()) * port.Length();
    if (port.socket) {
      ++sockets;
      volume -= port.socket->CutVolume();
      for (const auto& [normal, centre, area] : port.socket->Facets())
        facets.push_back(
            {frame::DirectionFrom(port.axes, normal), frame::PointFrom(port.Back(), centre), area});
      continue;
    }
    const size_t back = facets.size();
    std::ranges::transform(block.faces, std::back_inserter(facets), FacetOf);
    facets[back].area = AreaOf(port.Extent()) - AreaOf(port.face);
    if (port.has_flange)
      volume -= kScrewsPerFoot * std::numbers::pi * std::pow(kFlangeHoleMm / 2, 2) * kFootMm;
  }
  const Port& last = ports_.back();
  return {.kind = Piece::kJoint,
          .description = fmt::format("joint of {} socket{}{}", sockets, sockets == 1 ? "" : "s",
                                     last.socket       ? ""
                                     : last.has_flange ? " and a flanged foot"
                                                       : " and a foot"),
          .material = ports_.front().socket->material(),
          .volume_mm3 = volume,
          .write = std::bind_front(&Joint::Write, *this),
          .pose = WithLeastSupport(corners, facets, bed)};
}

void Joint::Write(const std::string& label, HistoryWriter& writer) const {
  part::Polyhedron blank = hub_;
  for (const Port& port : ports_) {
    const part::Polyhedron block = BlockOf(port, port.face);
    blank.faces.insert(blank.faces.end(), block.faces.begin() + 1, block.faces.end());
  }
  writer.Add(std::move(blank));
  for (int number = 0; const Port& port : ports_) {
    if (port.socket)
      port.socket->CutInto(port.Back(), fmt::format("{}-{}", label, ++number), writer);
    if (!port.has_flange) continue;
    writer.Add(BlockOf(port, port.Extent()));
    const Point out{kFlangeMm / 2, kFlangeMm / 2};
    for (const Xyz hole :
         CornersOf({port.face.min - out, port.face.max + out}, port.Back(), kFootMm))
      writer.Drill({hole, port.axes.x, port.axes.y, port.axes.z}, kFlangeHoleMm,
                   kFootMm + kOvershootMm);
  }
}

}  // namespace mechc::pieces
