// Triangle, Square, Rectangle and Diamond: a convex polygon, counter-clockwise, with its inside cut out.

function reach(a) = mitre(a) + S / 2 * cot(a / 2);

function at(list, i) = list[(i + len(list)) % len(list)];
function side(points, i) = at(points, i + 1) - at(points, i);
function heading(v) = atan2(v[1], v[0]);
function interior(points, i) =
  let (back = -side(points, i - 1), on = side(points, i))
  atan2(cross(on, back), on * back);
function indices(list) = [0 : len(list) - 1];

// The least factor by which a polygon about its inscribed circle's centre holds straps and a bore.
function smallest_factor(points) = max([
  for (i = indices(points)) let (length = norm(side(points, i))) each [
    (W + reach(interior(points, i)) + reach(interior(points, i + 1))) / length,
    (S + SMALLEST_BORE / 2) / (cross(points[i], side(points, i)) / length),
  ]
]);

// From a side's first corner to its channel's centre.
function channel_station(points, i) =
  (norm(side(points, i)) + reach(interior(points, i)) - reach(interior(points, i + 1))) / 2;

function ring_channel(points, i) =
  let (angle = heading(side(points, i)))
  [points[i] + toward(angle) * channel_station(points, i) + toward(angle + 90) * S / 2, angle];

function ring_edges(points) = [
  for (i = indices(points))
    let (length = norm(side(points, i)), a = interior(points, i), b = interior(points, i + 1)) each [
      [length, 180 - a, 180 - b],
      [length - S * (cot(a / 2) + cot(b / 2)), a - 180, b - 180],
    ]
];

// A corner's arc may come too near the ends of the two channels beside it, or the bore's fillet.
function ring_thinning_radius(points) =
  let (bore_radius = min(fillet, fitting_fillet(ring_edges(points), 0)))
  min([
    for (i = indices(points))
      let (
        a = interior(points, i),
        stations = [
          channel_station(points, i),
          norm(side(points, i - 1)) - channel_station(points, i - 1),
        ]
      ) each [
        radius_clearing(a, S + bore_radius, S + bore_radius, min_wall + bore_radius),
        for (station = stations, depth = [wall, wall + H])
          radius_clearing(a, depth, (station - W / 2) * sin(a) - depth * cos(a), min_wall),
      ]
  ]);

module ring(points) {
  channels = [for (i = indices(points)) ring_channel(points, i)];
  section(channels, ring_edges(points), ring_thinning_radius(points)) {
    shape(points);
    inset(S) shape(points);
  }
}

// A ring with one size, from its polygon at a size of 1.
module scaled_ring(name, unit_points) {
  smallest = smallest_factor(unit_points);
  reject(2, size_faults([[name, smallest]])) ring(unit_points * size(name, smallest));
}

module triangle() {
  base_angle = 90 - given("apex_angle_deg", 60) / 2;
  base_y = -tan(base_angle / 2) / 2;
  scaled_ring("base_mm", [[-0.5, base_y], [0.5, base_y], [0, base_y + tan(base_angle) / 2]]);
}

function box(width, height) =
  [[-width, -height], [width, -height], [width, height], [-width, height]] / 2;

module square_ring() scaled_ring("side_mm", box(1, 1));

module rectangle() {
  smallest = smallest_factor(box(1, 1));
  height = size("height_mm", smallest);
  width = given("width_mm", min(1.5 * height, LARGEST_SIZE));
  reject(2, size_faults([["height_mm", smallest], ["width_mm", smallest]])) ring(box(width, height));
}

module diamond() {
  half = given("angle_deg", 60) / 2;
  scaled_ring("side_mm", [[0, -cos(half)], [sin(half), 0], [0, cos(half)], [-sin(half), 0]]);
}
