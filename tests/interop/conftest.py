"""These tests read our files back with libraries that we did not write."""

import pytest
from harness import ALL_PROFILES, failure
from shapes import random_sections


@pytest.fixture(params=ALL_PROFILES)
def profile(request):
    return request.param


@pytest.fixture
def cases(server, catalogue, profile):
    """Parameters for the profile: its defaults, and seeded ones from all over the ranges."""
    sections = random_sections(server, catalogue.profiles[ALL_PROFILES.index(profile)], 5)
    return [{}, *(section["params"] for section in sections)]


@pytest.fixture
def slivers(server, profile):
    """Parameters that leave tiny arcs or sides, above and below a kernel's tolerance."""
    thin = {"min_wall_mm": 0.1, "wall_mm": 0.1, "corner_radius_mm": 0}
    limit, thin_limit = (
        failure(server.section, profile, params | {"fillet_mm": 9999}).rejection.violations[0].limit
        for params in ({}, thin)
    )
    sizes = (0, 3e-8, 2e-6, 4e-5, 9e-4)
    return [
        *({"fillet_mm": limit - size} for size in sizes),
        *({"fillet_mm": size, "corner_radius_mm": size} for size in sizes),
        # These have so little material that the smallest error shows.
        thin | {"fillet_mm": thin_limit},
        thin | {"fillet_mm": 0, "corner_radius_mm": 3e-4},
    ]
