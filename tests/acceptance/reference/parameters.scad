// What a request may set, with the defaults and ranges, and the lengths that follow from them.

UNBOUNDED = 1 / 0;
LARGEST_SIZE = 2000;
SMALLEST_BORE = 3;

STRAPS = [
  ["steel-1/2", [12.7, 0.508]], ["steel-5/8", [15.875, 0.508]], ["steel-3/4", [19.05, 0.5842]],
  ["steel-1-1/4", [31.75, 0.7874]], ["pet-1208", [12, 0.8]], ["pet-1608", [16, 0.8]],
  ["pet-1610", [16, 1]], ["pet-1910", [19, 1]], ["pp-1308", [13, 0.8]], ["pp-1608", [16, 0.8]],
];
DENSITIES = [["PLA", 1.24], ["PETG", 1.27], ["ABS", 1.10], ["ASA", 1.07], ["Nylon", 1.14]];

// A row is a name, then the least and the most that step 1 allows.
function size_row(name) = [name, [-UNBOUNDED, LARGEST_SIZE]];
OWN_RANGES = [
  ["Triangle", [["apex_angle_deg", [30, 120]], size_row("base_mm")]],
  ["Square", [size_row("side_mm")]],
  ["Rectangle", [size_row("height_mm"), size_row("width_mm")]],
  ["Diamond", [["angle_deg", [30, 150]], size_row("side_mm")]],
  ["Y", [["spread_deg", [30, 170]], size_row("arm_mm")]],
  ["Cross", [["angle_deg", [30, 150]], size_row("arm_mm")]],
  ["T", [size_row("flange_mm"), size_row("depth_mm")]],
  ["Three-Fin", [["bore_mm", [3, 200]], size_row("fin_mm")]],
  ["Four-Fin", [["bore_mm", [3, 200]], size_row("fin_mm")]],
  ["A Frame", [["apex_angle_deg", [30, 100]], size_row("span_mm"), size_row("foot_mm")]],
];

function matches(name, table) = [for (row = table) if (row[0] == name) row[1]];
function entry(name, table) =
  assert(len(matches(name, table)) == 1, str("unknown name: ", name)) matches(name, table)[0];
function given(name, otherwise) = concat(matches(name, params), [otherwise])[0];

density = is_undef(density_g_cm3) ? entry(material, DENSITIES) : density_g_cm3;
strap_width = given("strap_width_mm", entry(strap, STRAPS)[0]);
strap_thickness = given("strap_thickness_mm", entry(strap, STRAPS)[1]);
bundle_count = given("bundle_count", 1);
clearance = given("clearance_mm", 0.25);
edge_clearance = given("edge_clearance_mm", clearance);
min_wall = given("min_wall_mm", 0.8);
wall = given("wall_mm", max(1.2, min_wall));
edge_wall = given("edge_wall_mm", wall);
web = given("web_mm", wall);
fillet = given("fillet_mm", 1);
corner_radius = given("corner_radius_mm", min(wall, edge_wall) / 2);

wall_range = [min_wall < 0.1 || min_wall > 10 ? 0.1 : min_wall, 20];
ranges = concat(entry(profile, OWN_RANGES), [
  ["strap_width_mm", [3, 100]], ["strap_thickness_mm", [0.1, 5]], ["bundle_count", [1, 20]],
  ["clearance_mm", [0, 2]], ["edge_clearance_mm", [0, 2]], ["min_wall_mm", [0.1, 10]],
  ["wall_mm", wall_range], ["edge_wall_mm", wall_range], ["web_mm", wall_range],
  ["fillet_mm", [0, UNBOUNDED]], ["corner_radius_mm", [0, UNBOUNDED]],
]);

W = strap_width + 2 * edge_clearance;
H = bundle_count * strap_thickness + 2 * clearance;
S = H + 2 * wall;

function cot(a) = cos(a) / sin(a);

// How far short of the point where two centrelines meet a channel stops: when both channels stop,
// and when the other runs past.
function mitre(a) = (web / 2 + H / 2 * cos(a / 2)) / sin(a / 2);
function butt(a) = (web + H / 2 * (1 + cos(a))) / sin(a);
