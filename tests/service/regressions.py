"""Faults to plant in the real source, each with words that the acceptance suite must then print."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Regression:
    file: str
    right: str
    wrong: str
    symptom: str

    def planted_in(self, source):
        assert source.count(self.right) == 1, f"{self.file} has changed; plant this one anew"
        return source.replace(self.right, self.wrong)


REGRESSIONS = {
    "a wall 0.001 mm thicker": Regression(
        "core/section/layout.cc",
        "channel_height + 2 * values[kWall]",
        "channel_height + 2 * (values[kWall] + 0.001)",
        "ENVELOPE_X_MM is",
    ),
    "one channel moved 0.001 mm": Regression(
        "core/section/layout.cc",
        "(edge_wall + channel_width / 2), direction});",
        "(edge_wall + channel_width / 2 + (layout.channels.size() == 1) * 0.001), direction});",
        "CHANNEL_FROM_",
    ),
    "one fillet dropped": Regression(
        "core/geometry/rounding.cc",
        "  for (const Corner& corner : corners_) {\n    const bool is_sharp = ",
        "  int fillets = 0;\n  for (const Corner& corner : corners_) {\n"
        "    const bool is_sharp = (corner.turn < 0 && ++fillets == 1) || ",
        "SECTION_AREA_MM2 is",
    ),
    "a density of 1.241": Regression(
        "core/section/stock.h", '{"PLA", 1.24,', '{"PLA", 1.241,', "is not the density"
    ),
    "a smallest size not enforced": Regression(
        "core/section/sizes.cc",
        "values[position] < smallest.value - kToleranceMm",
        "values[position] < 0",
        "but it must be rejected",
    ),
    "the least wall not enforced": Regression(
        "core/section/radii.cc",
        "rounded_.outer_wall >= min_wall_ - kToleranceMm",
        "rounded_.outer_wall >= 0",
        "but it must be rejected",
    ),
    "a fillet refused at its limit": Regression(
        "core/section/radii.cc",
        "> largest_fillet + kToleranceMm",
        "> largest_fillet - 1e-5",
        "E-1: BuildMember",
    ),
    "a limit stated 0.001 mm low": Regression(
        "core/section/radii.cc", "return radius(good);", "return radius(good - 1000);", "LIMIT is"
    ),
    "thinning by a corner not reported": Regression(
        "core/section/report.cc",
        "std::min(rounded.outer_wall, web)",
        "web",
        "MIN_WALL_ACTUAL_MM is",
    ),
    "an extra left out": Regression(
        "core/section/report.cc",
        "  extras.push_back({profile.extras.back().name, web});",
        "  static_cast<void>(web);",
        "_WEB_MM is missing",
    ),
    "holes counted as parts": Regression(
        "core/section/report.cc", "moments.area > 0", "moments.area != 0", "E-3: SECTION_PARTS"
    ),
    "arcs sent as chords": Regression(
        "server/convert/section_encoding.cc",
        "edge.Bulge()",
        "0.0",
        "the outline is not the shape that was reported",
    ),
    "the outer loop sent 0.001 mm aside": Regression(
        "server/convert/section_encoding.cc",
        "[](const Edge& edge) { return edge.from.x; }",
        "[&](const Edge& edge) { return edge.from.x + (role == v1::LOOP_ROLE_OUTER ? 0.001 : 0); }",
        "in the integral of x^1 y^0",
    ),
    "a bore sent as an outer loop": Regression(
        "server/convert/section_encoding.cc",
        "v1::LOOP_ROLE_BORE",
        "v1::LOOP_ROLE_OUTER",
        "loop.role()",
    ),
    "the product of inertia negated": Regression(
        "server/convert/section_encoding.cc",
        "report.shell.ixy",
        "-report.shell.ixy",
        "GYRATION_RADIUS_45_MM is",
    ),
    "the CAD kernel opened by the server": Regression(
        "server/main.cc",
        "int main(int argc, char** argv) try {",
        "#include <dlfcn.h>\nint main(int argc, char** argv) try {\n"
        '  dlopen("libTKernel.so.7", RTLD_LAZY);',
        "E-8: libTK is in",
    ),
}
