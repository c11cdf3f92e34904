// Y, Cross, T, the fins and the A Frame: bars with free, square-cut tips. A limb is its start,
// direction and length.

function limb_channel(limb) = [limb[0] + toward(limb[1]) * (limb[2] - edge_wall - W / 2), limb[1]];

// The first child adds to the limbs' outline, and the second, if any, is the bore.
module limbed(limbs, edges, other_channels = []) {
  channels = concat([for (limb = limbs) limb_channel(limb)], other_channels);
  // A tip holds the corner radius to S/2, and then only a tip's corners can near a channel.
  tip = [S, 90, 90];
  section(channels, concat(edges, [tip]), radius_clearing(90, wall, edge_wall, min_wall)) {
    union() {
      for (limb = limbs) bar(limb[0], limb[1], limb[2]);
      if ($children > 0) children(0);
    }
    if ($children > 1) children(1);
  }
}

// `gaps` are the angles between neighbours.
module spokes(directions, gaps) {
  a = min(gaps);
  smallest = max(mitre(a) + W + edge_wall, S / 2 * cot(a / 2) + S);
  arm = size("arm_mm", smallest);
  reject(2, size_faults([["arm_mm", smallest]])) limbed(
    [for (direction = directions) [[0, 0], direction, arm]],
    [for (gap = gaps) [arm - S / 2 * cot(gap / 2), gap - 180, 90]]
  );
}

module y() {
  spread = given("spread_deg", 120);
  spokes([270, 90 - spread / 2, 90 + spread / 2], [spread, 180 - spread / 2]);
}

module cross_spokes() {
  angle = given("angle_deg", 90);
  spokes([0, angle, 180, 180 + angle], [angle, 180 - angle]);
}

module tee() {
  smallest_flange = max(web + 2 * (W + edge_wall), 3 * S);
  smallest_depth = max(S / 2 + butt(90) + W + edge_wall, 2 * S);
  flange = size("flange_mm", smallest_flange);
  depth = size("depth_mm", smallest_depth);
  reject(2, size_faults([["flange_mm", smallest_flange], ["depth_mm", smallest_depth]])) limbed(
    [[[0, 0], 0, flange / 2], [[0, 0], 180, flange / 2], [[0, 0], 270, depth - S / 2]],
    [[flange, 90, 90], [(flange - S) / 2, 90, -90], [depth - S, -90, 90]]
  );
}

module fins(count) {
  turn = 360 / count;
  a = 180 - turn;
  bore = given("bore_mm", 5);
  c = (bore + S) * tan(turn / 2);
  root = c + S / 2 * tan(a / 2);
  smallest = max(S, butt(a) + W + edge_wall - root);
  fin = size("fin_mm", smallest);
  core = [for (i = [0 : count - 1]) toward(i * turn - 90 - turn / 2) * c / 2 / sin(turn / 2)];
  reject(2, size_faults([["fin_mm", smallest]])) limbed(
    [for (i = [0 : count - 1]) [core[i], i * turn, root + fin]],
    [[fin, 90, -a], [c + fin, -a, 90], [bore * tan(turn / 2), -turn, -turn]]
  ) {
    shape(core);
    inset(S / 2) shape(core);
  }
}

module a_frame() {
  A = given("apex_angle_deg", 50);
  b = 90 - A / 2;
  smallest_span = max(W + 2 * butt(b), (S + SMALLEST_BORE) * cot(b / 2));
  span = size("span_mm", smallest_span);
  root = span / (2 * cos(b)) + S / 2 * tan(b / 2);
  smallest_foot = max(S, mitre(A) + W + edge_wall - root);
  foot = size("foot_mm", smallest_foot);

  crossbar_y = -span / 2 * tan(b / 2);
  apex = [0, crossbar_y + span / 2 * tan(b)];
  core = [[-span / 2, crossbar_y], [span / 2, crossbar_y], apex];
  leg_directions = [270 - A / 2, 270 + A / 2];
  edges = [
    [root + foot + S / 2 * cot(A / 2), 180 - A, 90],
    [foot, 90, -b],
    [span - S * tan(b / 2), -b, -b],
    // The bore's base. Its other sides are used up by the same fillet, its inscribed circle.
    [span - S * cot(b / 2), b - 180, b - 180],
  ];
  reject(2, size_faults([["span_mm", smallest_span], ["foot_mm", smallest_foot]])) limbed(
    [for (direction = leg_directions) [apex, direction, root + foot]], edges, [[[0, crossbar_y], 0]]
  ) {
    union() {
      shape(core);
      bar(core[0], 0, span);
      // The mitre is where the legs would cross if they ran on.
      intersection_for (direction = leg_directions) slab(apex, direction, 10 * S, S);
    }
    inset(S / 2) shape(core);
  }
}
