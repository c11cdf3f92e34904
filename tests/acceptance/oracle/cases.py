"""What the oracle asks. The answers all come from the reference."""

from typing import Any

from extras import EXTRAS
from openscad import Request

# Stands for the last value that the reference allows, given the parameters that come before it.
LIMIT = "limit"


def member(profile: str, **values: Any) -> Request:
    """Sorts the values into the request's own fields, the section's and the parameters."""
    own = ("length_mm", "material", "density_g_cm3")
    fields: Request = {name: values.pop(name) for name in own if name in values}
    strap = {"strap": values.pop("strap")} if "strap" in values else {}
    return {"section": {"profile": profile, **strap, "params": values}, **fields}


FOR_EVERY_PROFILE: dict[str, dict[str, Any]] = {
    "defaults": {},
    "no_rounding": {"corner_radius_mm": 0, "fillet_mm": 0},
    "largest_corner_radius": {"fillet_mm": 0, "corner_radius_mm": LIMIT},
    "largest_fillet": {"corner_radius_mm": 0, "fillet_mm": LIMIT},
    "both_radii_at_limits": {"corner_radius_mm": LIMIT, "fillet_mm": LIMIT},
    # No two alike, so that one taken for another shows.
    "every_shared_parameter": {
        "strap_width_mm": 17.3,
        "strap_thickness_mm": 0.62,
        "bundle_count": 3,
        "clearance_mm": 0.31,
        "edge_clearance_mm": 0.47,
        "min_wall_mm": 0.9,
        "wall_mm": 1.9,
        "edge_wall_mm": 1.45,
        "web_mm": 1.65,
        "fillet_mm": 1.3,
        "corner_radius_mm": 1.1,
    },
}

OWN_PARAMETERS = {
    "triangle_narrowest": member("Triangle", apex_angle_deg=30),
    "triangle_widest": member("Triangle", apex_angle_deg=120),
    "triangle_set_base": member("Triangle", apex_angle_deg=75, base_mm=48),
    "square_set_side": member("Square", side_mm=45),
    "rectangle_set_height": member("Rectangle", height_mm=31),
    "rectangle_set_width": member("Rectangle", width_mm=60),
    "rectangle_upright": member("Rectangle", height_mm=52, width_mm=26),
    "diamond_narrowest": member("Diamond", angle_deg=30),
    "diamond_widest": member("Diamond", angle_deg=150),
    "diamond_set_side": member("Diamond", angle_deg=80, side_mm=40),
    "y_narrowest": member("Y", spread_deg=30),
    "y_widest": member("Y", spread_deg=170),
    "y_set_arm": member("Y", spread_deg=100, arm_mm=33),
    "cross_narrowest": member("Cross", angle_deg=30),
    "cross_widest": member("Cross", angle_deg=150),
    "cross_set_arm": member("Cross", angle_deg=65, arm_mm=28),
    "t_set_flange": member("T", flange_mm=58),
    "t_set_depth": member("T", depth_mm=41),
    "three_fin_smallest_bore": member("Three-Fin", bore_mm=3),
    "three_fin_large_bore": member("Three-Fin", bore_mm=24),
    "three_fin_set_fin": member("Three-Fin", fin_mm=17),
    "four_fin_smallest_bore": member("Four-Fin", bore_mm=3),
    "four_fin_large_bore": member("Four-Fin", bore_mm=36),
    "four_fin_set_fin": member("Four-Fin", fin_mm=19),
    "a_frame_narrowest": member("A Frame", apex_angle_deg=30),
    "a_frame_widest": member("A Frame", apex_angle_deg=100),
    "a_frame_set_span": member("A Frame", span_mm=34),
    "a_frame_set_foot": member("A Frame", foot_mm=15),
}

STOCK = {
    "y_half_inch_steel": member("Y", strap="steel-1/2", material="PLA", length_mm=250),
    "t_three_quarter_steel": member("T", strap="steel-3/4", material="PETG", length_mm=333),
    "square_widest_steel": member("Square", strap="steel-1-1/4", material="ABS", length_mm=1200),
    "three_fin_pet_1208": member("Three-Fin", strap="pet-1208", material="ASA", length_mm=42.5),
    "diamond_pet_1608": member("Diamond", strap="pet-1608", material="Nylon", length_mm=600),
    "cross_pet_1610": member("Cross", strap="pet-1610", density_g_cm3=1.52),
    "a_frame_pet_1910": member("A Frame", strap="pet-1910", length_mm=0.1),
    "four_fin_pp_1308": member("Four-Fin", strap="pp-1308", length_mm=100000),
    "triangle_pp_1608_recut": member("Triangle", strap="pp-1608", strap_width_mm=14),
}

# Where a default follows another parameter, or a different rule decides a size or a wall.
RULES = {
    "y_min_wall_raises_walls": member("Y", min_wall_mm=2),
    "t_defaults_follow_wall_and_clearance": member("T", wall_mm=1.7, clearance_mm=0.4),
    "cross_edge_wall_sets_corner_radius": member("Cross", edge_wall_mm=0.9),
    "square_thin_walls": member("Square", min_wall_mm=0.4, wall_mm=0.5),
    "three_fin_no_clearance": member("Three-Fin", clearance_mm=0),
    "four_fin_most_straps": member("Four-Fin", bundle_count=20),
    "rectangle_wide_web": member("Rectangle", web_mm=6),
    "triangle_sized_by_bore": member("Triangle", strap_width_mm=3, wall_mm=3, web_mm=1),
    "y_sized_by_thickness": member("Y", strap_width_mm=3, wall_mm=4, edge_wall_mm=1, web_mm=1),
    "t_sized_by_thickness": member("T", strap_width_mm=3, wall_mm=4, edge_wall_mm=1, web_mm=1),
    "a_frame_sized_by_bore": member("A Frame", strap_width_mm=3, wall_mm=3, web_mm=1),
    "a_frame_foot_sized_by_strap": member("A Frame", apex_angle_deg=100, edge_wall_mm=9),
    "y_arm_at_smallest": member("Y", arm_mm=LIMIT),
    "square_thinned_by_rounding": member("Square", corner_radius_mm=4.2),
    "t_thinned_by_rounding": member("T", corner_radius_mm=1.6),
    "cross_thinned_to_min_wall": member("Cross", bundle_count=6, corner_radius_mm=LIMIT),
}

ACCEPTED = {
    f"{profile.lower().replace(' ', '_').replace('-', '_')}_{name}": member(profile, **values)
    for profile in EXTRAS
    for name, values in FOR_EVERY_PROFILE.items()
} | {**OWN_PARAMETERS, **STOCK, **RULES}

REJECTED = {
    "y_spread_too_wide": member("Y", spread_deg=170.5),
    "square_wall_under_min_wall": member("Square", min_wall_mm=1.5, wall_mm=1.499),
    "t_two_out_of_range": member("T", bundle_count=21, clearance_mm=-0.1),
    "y_arm_too_short": member("Y", arm_mm=18.558),
    "a_frame_span_and_foot_too_short": member("A Frame", span_mm=20.6, foot_mm=3.4),
    "three_fin_corner_radius_past_tip": member("Three-Fin", corner_radius_mm=1.705),
    "triangle_corner_radius_thins_wall": member("Triangle", corner_radius_mm=3.759),
    "cross_corner_radius_thins_wall": member("Cross", bundle_count=6, corner_radius_mm=2.166),
    "square_fillet_past_bore": member("Square", fillet_mm=7.837),
    "four_fin_fillet_past_bore": member("Four-Fin", fillet_mm=2.501),
}
