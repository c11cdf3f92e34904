// Turns a profile's sharp outline, bore and channels into its section.

// OpenSCAD snaps 2D geometry to 1/65536 of a unit. A power of two scales without rounding.
SCALE = 1024;
$fn = 4096;

// An offset by a radius that only just fits would shrink a limb or a bore to nothing, and leave
// nothing to grow back. Such a radius is drawn this much smaller.
SHY = 1e-6;

function toward(angle) = [cos(angle), sin(angle)];

module shape(points) polygon(points * SCALE);

module slab(centre, angle, length, thickness)
  translate(centre * SCALE) rotate(angle) square([length, thickness] * SCALE, center = true);

module bar(start, angle, length) slab(start + toward(angle) * length / 2, angle, length, S);

// Moves every edge inward, and keeps the corners sharp.
module inset(distance) offset(delta = -distance * SCALE) children();

// Growing a shape rounds its convex corners, and shrinking it rounds the concave ones. The edges
// end where they began. No arc is shrunk to a point on the way, which would take minutes.
module rounded(convex, concave) {
  offset(r = convex * SCALE) {
    if (concave > 0) offset(r = -(convex + concave) * SCALE) inset(-concave) children();
    else inset(convex) children();
  }
}

// The first child is the sharp outline, filled, and the second, if any, is the sharp bore. A channel
// is its centre and direction. The edges and the thinning radius are for check_radii().
module section(channels, edges, thinning_radius) {
  is_rounded = part == "shell";
  convex = is_rounded ? min(corner_radius, fitting_corner_radius(edges) - SHY) : 0;
  concave = is_rounded ? min(fillet, fitting_fillet(edges, convex) - SHY) : 0;

  check_radii(edges, thinning_radius) {
    if (part == "straps") {
      for (c = channels) slab(c[0], c[1], strap_width, bundle_count * strap_thickness);
    } else {
      // Offsetting the whole ring would destroy it, so outline and bore are rounded apart.
      difference() {
        rounded(convex, concave) children(0);
        if ($children > 1) rounded(concave, 0) children(1);
        for (c = channels) slab(c[0], c[1], W, H);
      }
    }
  }
}
