"""The example call that each tool's description ends with."""

from mechc.messages import Json

EXAMPLES: dict[str, Json] = {
    "build_section": {"profile": "Y", "params": {"arm_mm": 30}, "files": ["y.dxf"]},
    "build_member": {
        "profile": "Square",
        "length_mm": 250,
        "views": ["iso"],
        "files": ["beam.3mf"],
    },
    "describe_intent": {"topics": ["extrude", "polygon", "fillet", "expect"]},
    "build_part": {
        "intent": {
            "name": "plate",
            "parameters": [{"name": "width", "value": 40, "unit": "mm"}],
            "steps": [
                {
                    "id": "base",
                    "kind": "box",
                    "params": {"length": "2 * width", "width": "width", "height": 6},
                },
                {"kind": "fillet", "params": {"edges": "parallel_z", "radius": 5}},
                {
                    "id": "boss",
                    "kind": "extrude",
                    "params": {
                        "profile": {"kind": "circle", "params": {"on": "base.top", "diameter": 20}},
                        "distance": 10,
                    },
                },
                {"kind": "hole", "params": {"on": "boss.top", "diameter": 8, "through": True}},
            ],
            "expect": {"size_mm": [80, 40, 16], "hole_count": 1},
        },
        "views": ["iso", {"section": "xz"}],
        "files": ["plate.step"],
    },
    "build_frame": {
        "frame": {
            "name": "stand",
            "sections": {"beam": {"section": {"profile": "Square", "params": {"side_mm": 30}}}},
            "nodes": [
                {"id": "a", "support": "fixed"},
                {"id": "b", "z_mm": 400},
                {"id": "c", "x_mm": 300, "z_mm": 400},
            ],
            "members": [
                {"id": "post", "start": "a", "end": "b", "section": "beam"},
                {"id": "arm", "start": "b", "end": "c", "section": "beam"},
            ],
            "loads": [{"node": "c", "force_n": {"z": -20}}],
        },
        "bed_mm": {"x": 220, "y": 220, "z": 250},
        "files": ["stand.3mf", "stand.csv"],
    },
}
