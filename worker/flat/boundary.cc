#include "worker/flat/boundary.h"

#include "worker/flat/declined.h"

namespace mechc::worker::flat {
namespace {

// One face lies beyond a level edge: either round a convex corner, or round a concave one.
size_t OnlyOneOf(size_t convex, size_t concave) {
  if ((convex == kNone) == (concave == kNone)) throw Declined(kPinch);
  return std::min(convex, concave);
}

class Tracer {
 public:
  Tracer(const Patchwork& face, const Stack& stack, size_t first_border)
      : stack_(stack), map_(stack.map()), first_border_(first_border) {
    for (const Patch& patch : face.patches)
      patch.kind == Patch::kWall ? TraceWall(patch.place, patch.span) : TraceCap(patch);
  }

  std::vector<Segment> Segments() && { return std::move(segments_); }

  std::vector<Ring> Rings() && {
    std::ranges::sort(segments_, {}, &Segment::from);
    if (std::ranges::adjacent_find(segments_, {}, &Segment::from) != segments_.end())
      throw Declined(kPinch);
    std::vector<Ring> rings;
    std::vector<bool> is_used(segments_.size());
    for (size_t first = 0; first < segments_.size(); ++first) {
      if (is_used[first]) continue;
      Ring& ring = rings.emplace_back();
      for (size_t i = first; !is_used[i]; i = After(segments_[i])) {
        is_used[i] = true;
        ring.push_back(segments_[i]);
      }
    }
    return rings;
  }

 private:
  size_t After(const Segment& segment) const {
    const auto next = std::ranges::lower_bound(segments_, segment.to, {}, &Segment::from);
    if (next == segments_.end() || next->from != segment.to) throw Declined(kPinch);
    return next - segments_.begin();
  }

  size_t WallEndingAt(size_t border, bool is_upper_end, double height) const {
    const Stack::Walls& walls = stack_.WallsOn(border);
    const auto* wall = std::ranges::find(walls, height, is_upper_end ? &Span::high : &Span::low);
    return wall == walls.end() ? kNone : wall->face;
  }

  void TraceCap(const Patch& cap) {
    const double height = cap.span.low;
    const bool is_top = cap.kind == Patch::kTop;
    for (const size_t border : map_.cells[cap.place].borders) {
      if (stack_.CapOver(map_.CellRightOf(border), cap.kind, height) != kNone) continue;
      const size_t along = is_top ? border : Twin(border);
      segments_.push_back({{map_.borders[along].from, height},
                           {map_.EndOf(along), height},
                           along,
                           OnlyOneOf(WallEndingAt(border, is_top, height),
                                     WallEndingAt(Twin(border), !is_top, height))});
    }
  }

  void TraceWall(size_t border, const Span& span) {
    const size_t left = map_.borders[border].cell;
    const size_t right = map_.CellRightOf(border);
    const size_t onward = map_.borders[border].onward;
    const bool is_last = onward == first_border_ && onward != kNone;
    const auto start = [&](double height) { return Node{map_.borders[border].from, height}; };
    const auto end = [&](double height) { return Node{map_.EndOf(border), height, is_last}; };
    segments_.push_back({start(span.low), end(span.low), border,
                         OnlyOneOf(stack_.CapOver(left, Patch::kBottom, span.low),
                                   stack_.CapOver(right, Patch::kTop, span.low))});
    segments_.push_back({end(span.high), start(span.high), Twin(border),
                         OnlyOneOf(stack_.CapOver(left, Patch::kTop, span.high),
                                   stack_.CapOver(right, Patch::kBottom, span.high))});
    ForEachWallBeside(Twin(border), span, false, [&](size_t next, const Wall& wall) {
      if (next != onward || is_last)
        segments_.push_back({end(wall.low), end(wall.high), kNone, wall.face});
    });
    ForEachWallBeside(border, span, true, [&](size_t last, const Wall& wall) {
      if (map_.borders[last].onward != border || border == first_border_)
        segments_.push_back({start(wall.high), start(wall.low), kNone, wall.face});
    });
  }

  // Visits the part within the span of each wall that arrives at the border's start, or leaves it.
  void ForEachWallBeside(size_t border, const Span& span, bool arrives, const auto& visit) const {
    Spans seen;
    map_.ForEachLeaving(border, [&](size_t leaving) {
      const size_t other = arrives ? Twin(leaving) : leaving;
      for (const Wall& wall : stack_.WallsOn(other)) {
        if (!wall.Overlaps(span)) continue;
        const Span shared = wall.Within(span);
        if (AnyOverlaps(seen, shared)) throw Declined(kPinch);
        seen.push_back(shared);
        visit(other, Wall{shared, wall.face});
      }
    });
  }

  const Stack& stack_;
  const Arrangement& map_;
  size_t first_border_;
  std::vector<Segment> segments_;
};

// Returns in how many stretches the face runs on into this border from the one before.
int JoinsBefore(size_t border, size_t face, const Stack& stack) {
  int joins = 0;
  for (const Wall& wall : stack.WallsOn(border)) {
    for (const Wall& before : stack.WallsOn(stack.map().Backward(border)))
      joins += wall.face == face && wall.Overlaps(before) ? 1 : 0;
  }
  return joins;
}

}  // namespace

size_t FirstBorderOf(const Patchwork& face, const Stack& stack) {
  const std::vector<Border>& borders = stack.map().borders;
  const Patch& any = face.patches.front();
  if (any.kind != Patch::kWall || !borders[any.place].edge.IsArc()) return kNone;
  const auto rank = [&](const Patch& wall) {
    return std::pair(JoinsBefore(wall.place, face.face, stack), -borders[wall.place].edge.from.x);
  };
  const Patch& first = *std::ranges::min_element(face.patches, {}, rank);
  if (rank(first).first > 1) throw Declined("leaves a round face with no place for its seam");
  return first.place;
}

std::vector<Segment> SegmentsOf(const Patchwork& face, const Stack& stack) {
  return Tracer(face, stack, kNone).Segments();
}

std::vector<Ring> RingsOf(const Patchwork& face, const Stack& stack, size_t first_border) {
  return Tracer(face, stack, first_border).Rings();
}

}  // namespace mechc::worker::flat
