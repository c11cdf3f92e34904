// The four steps of checking. OpenSCAD cannot ask about its own geometry, so each profile describes
// its edges and corners, and the limits are solved from those.

SLACK = 1e-9;

// str() keeps six digits, so a number is printed as units, millionths and what remains of those.
function digits(x) =
  let (millionths = (x - floor(x)) * 1e6)
  [floor(x), floor(millionths), millionths - floor(millionths)];

// Each is a list of no fault or one.
function at_least(name, value, limit) = value < limit - SLACK ? [[name, "MIN", digits(limit)]] : [];
function at_most(name, value, limit) = value > limit + SLACK ? [[name, "MAX", digits(limit)]] : [];

// Makes its children only if there are no faults.
module reject(step, faults) {
  assert(faults == [], str("REJECTED ", [step, faults]));
  children();
}

function range_faults() = [
  for (p = params) let (range = entry(p[0], ranges))
    each concat(at_least(p[0], p[1], range[0]), at_most(p[0], p[1], range[1]))
];

// The faults of sizes, each a name and its smallest value.
function size_faults(sizes) = [for (s = sizes) each at_least(s[0], given(s[0], s[1]), s[1])];

// A size to build with. One that is rejected counts as its smallest, for the sizes that follow.
function size(name, smallest) = max(given(name, smallest), smallest);

// An edge is its length and the turn at each end: positive if convex, negative if concave. These
// are the lengths that its arcs take for each millimetre of radius.
function convex_use(edge) = tan(max(edge[1], 0) / 2) + tan(max(edge[2], 0) / 2);
function concave_use(edge) = tan(max(-edge[1], 0) / 2) + tan(max(-edge[2], 0) / 2);

function fitting_corner_radius(edges) =
  min([for (e = edges) if (convex_use(e) > 0) e[0] / convex_use(e)]);

function fitting_fillet(edges, radius) =
  min([for (e = edges) if (concave_use(e) > 0) (e[0] - radius * convex_use(e)) / concave_use(e)]);

// The largest radius at a corner of this interior angle whose arc stays `margin` from a point that
// is d1 and d2 inside its two edges. With the edges moved in by the margin, that arc is of the
// larger of the two circles that touch both and pass through the point.
function radius_clearing(angle, d1, d2, margin) =
  let (a = max(d1 - margin, 0), b = max(d2 - margin, 0))
  margin + (a + b + 2 * sqrt(a * b) * sin(angle / 2)) / (2 * cos(angle / 2) ^ 2);

// Steps 3 and 4. Past `thinning_radius`, a corner leaves less than the least wall.
module check_radii(edges, thinning_radius) {
  largest = min(fitting_corner_radius(edges), thinning_radius);
  reject(3, at_most("corner_radius_mm", corner_radius, largest))
    reject(4, at_most("fillet_mm", fillet, fitting_fillet(edges, corner_radius)))
      children();
}
