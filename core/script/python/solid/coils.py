# Carries a profile along a helix about z.

import math

from .body import Body, Profile
from .planes import tilted_plane
from .screw_motion import screwed_profile


def make_coil(
    profile: Profile, radius: float, pitch: float, turns: float, left_handed: bool = False
) -> Body:
    """The profile is drawn on z = 0. It starts square to the helix, at (radius, 0, 0)."""
    sense = -1 if left_handed else 1
    start = tilted_plane((0, sense * math.tau * radius, pitch), (radius, 0, 0))
    return screwed_profile(profile.moved(start.location), sense * 360 * turns, pitch * turns)
