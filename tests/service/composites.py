"""Composite shapes, in the form that a request holds them."""

from drawings import box, disc, shape

STEEL_MPA, CONCRETE_MPA, TIMBER_MPA = 210000, 30000, 11000
CONCRETE = {
    "name": "concrete",
    "modulus_mpa": CONCRETE_MPA,
    "poisson_ratio": 0.2,
    "density_g_cm3": 2.4,
}
TIMBER = {"name": "timber", "modulus_mpa": TIMBER_MPA, "shear_modulus_mpa": 690}
MODULI = {"steel": STEEL_MPA, "concrete": CONCRETE_MPA, "timber": TIMBER_MPA}


def of(material, figure):
    return figure | {"material": material}


def steel(figure):
    return of("steel", figure)


def concrete(figure):
    return of("concrete", figure)


def timber(figure):
    return of("timber", figure)


def composite(*solids, **others):
    """Returns the shape, with concrete and timber defined if it uses them."""
    drawing = shape(*solids, **others)
    used = {figure.get("material") for figure in [*solids, *drawing["circles"]]}
    return drawing | {"materials": [each for each in (CONCRETE, TIMBER) if each["name"] in used]}


BARS = [steel(disc(10, x, 50)) for x in (50, 150, 250)]
REINFORCED = composite(concrete(box(0, 0, 300, 500)), circles=BARS)
FLITCH = composite(
    timber(box(0, 0, 50, 200)), steel(box(50, 10, 60, 190)), timber(box(60, 0, 110, 200))
)
TWO_PLATES = composite(steel(box(0, 0, 100, 10)), steel(box(0, 90, 100, 100)))
