# An extrude that turns as it goes.

import build123d as bd

from .body import Body, Direction, Profile, heading
from .screw_motion import screwed_profile
from .shapes import make_extrude


def make_twisted_extrude(
    profile: Profile,
    distance: float,
    direction: Direction,
    twist_deg: float,
    about: bd.VectorLike,
    symmetric: bool = False,
) -> Body:
    """The twist is right-handed about the direction, round the line through the point `about`."""
    if not twist_deg:
        return make_extrude(profile, distance, direction, symmetric)
    frame = bd.Plane(about, z_dir=heading(direction)).location
    solid = screwed_profile(profile.moved(frame.inverse()), twist_deg, distance)
    back = bd.Location((0, 0, -distance / 2), -twist_deg / 2) if symmetric else bd.Location()
    return solid.moved(frame * back)
