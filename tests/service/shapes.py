"""Makes random sections, and converts their outlines for Shapely."""

import math
import random

import numpy as np
import shapely


def xy(place):
    return complex(place.x_mm, place.y_mm)


def random_sections(server, profile, count):
    """Seeded sections from all over the ranges, mended with their limits until they build."""
    rng = random.Random(profile.name)

    def value(parameter):
        low, high = parameter.min_value, parameter.max_value or 2000
        number = rng.choice([low, high, *[low + (high - low) * rng.random() ** 4] * 6])
        return round(number) if parameter.whole else number

    sections = [
        {
            "profile": profile.name,
            "params": {p.name: value(p) for p in profile.parameters if rng.random() < 0.6},
        }
        for _ in range(count)
    ]
    for _ in range(5):
        for section, result in zip(sections, server.batch(sections), strict=True):
            section["params"] |= {v.parameter: v.limit for v in result.rejection.violations}
    return sections


def ring(loop, tolerance):
    """Returns the loop with chords in place of arcs, by DXF's definition of a bulge."""
    vertices = np.array(loop.x_mm) + 1j * np.array(loop.y_mm)
    points = []
    for start, end, bulge in zip(vertices, np.roll(vertices, -1), loop.bulge, strict=True):
        if bulge == 0:
            points.append([start])
            continue
        sweep = 4 * math.atan(bulge)
        centre = (start + end) / 2 + 1j * (end - start) / 2 / math.tan(sweep / 2)
        chords = math.ceil(abs(sweep) * math.sqrt(abs(start - centre) / (8 * tolerance)))
        points.append(centre + (start - centre) * np.exp(1j * sweep * np.arange(chords) / chords))
    flat = np.concatenate(points)
    return shapely.LinearRing(np.column_stack([flat.real, flat.imag]))


def polygon(outline, tolerance):
    outer, *holes = (ring(loop, tolerance) for loop in outline.loops)
    return shapely.Polygon(outer, holes)


def second_moments(region):
    """Returns the integrals of y^2, x^2 and x y about the centroid, by the shoelace formulae."""
    total = np.zeros(3)
    for loop in [region.exterior, *region.interiors]:
        x, y = (np.array(loop.coords) - region.centroid.coords[0]).T
        x0, x1, y0, y1 = x[:-1], x[1:], y[:-1], y[1:]
        terms = [
            (y0**2 + y0 * y1 + y1**2) / 12,
            (x0**2 + x0 * x1 + x1**2) / 12,
            (x0 * y1 + 2 * x0 * y0 + 2 * x1 * y1 + x1 * y0) / 24,
        ]
        total += np.array(terms) @ (x0 * y1 - x1 * y0)
    return total


def furthest_from(boundary, points):
    """Returns the greatest distance from any of the points to the boundary's lines."""
    lines = [np.array(line.coords) for line in shapely.get_parts(boundary)]
    pairs = np.concatenate([np.stack([line[:-1], line[1:]], axis=1) for line in lines])
    tree = shapely.STRtree(shapely.linestrings(pairs))
    return tree.query_nearest(shapely.points(points), return_distance=True)[1].max()
