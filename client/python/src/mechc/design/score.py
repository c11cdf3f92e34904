"""Scores a model on a dozen requests whose volumes follow from formulas."""

from collections.abc import Callable
from math import isclose, pi, sqrt

from mechc.design.endings import Outcome
from mechc.design.run import Run

TOLERANCE = 1e-4


def _disc(diameter: float) -> float:
    return pi / 4 * diameter**2


def _rounded(length: float, width: float, radius: float) -> float:
    return length * width - (4 - pi) * radius**2


VOLUMES_MM3 = {
    "a 50 mm cube with a 20 mm hole through the centre": 50**3 - _disc(20) * 50,
    "a washer, 24 mm outside diameter, 13 mm inside, 2.5 mm thick": (_disc(24) - _disc(13)) * 2.5,
    "a 4 by 2 inch plate, a quarter inch thick, with a 3/8 inch hole through the middle": (
        (4 * 2 - _disc(3 / 8)) / 4 * 25.4**3
    ),
    "an 80 x 50 x 6 mm plate with its four corners rounded to 8 mm, and a 5 mm hole through the "
    "centre of each corner's arc": (_rounded(80, 50, 8) - 4 * _disc(5)) * 6,
    "a box with no lid, 60 x 40 mm and 30 mm tall outside, with 2 mm walls and floor": (
        60 * 40 * 30 - 56 * 36 * 28
    ),
    "a hexagonal spacer, 10 mm across the flats and 25 mm long, with a 4 mm bore": (
        (sqrt(3) / 2 * 10**2 - _disc(4)) * 25
    ),
    "a 100 mm disc, 10 mm thick, with a 30 mm bore and six 8 mm holes through it on a 70 mm bolt "
    "circle": (_disc(100) - _disc(30) - 6 * _disc(8)) * 10,
    "a 120 mm length of 40 x 40 x 4 mm angle, with sharp corners": (40**2 - 36**2) * 120,
    "a 40 x 40 x 20 mm block with a 6.6 mm hole down through the middle of a square face, "
    "counterbored 11 mm wide and 6 mm deep": 40 * 40 * 20 - _disc(11) * 6 - _disc(6.6) * 14,
    "a solid cone with its tip cut off, 50 mm across at the base, 20 mm at the top, and 45 mm "
    "tall": pi / 12 * (50**2 + 50 * 20 + 20**2) * 45,
    "an O-ring with an inside diameter of 30 mm and a 4 mm cord": _disc(4) * pi * (30 + 4),
    # The member's corners have a radius of 0.6 mm, and the clearance adds to it.
    "a 40 x 40 x 25 mm block with a 15 mm deep socket in a square face, to take the whole outline "
    "of a Square strap member with 30 mm sides, with 0.2 mm of clearance all round": (
        40 * 40 * 25 - _rounded(30.4, 30.4, 0.8) * 15
    ),
}

# These endings, and rejections, count against the model. Any other ending is an outage.
_MODELS_OWN = (
    "BAD_REPLIES",
    "BUDGET_SPENT",
    "JOB_TOO_LONG",
    "MAX_ITER",
    "MODEL_REFUSED",
    "PLANNER_REFUSED",
    "REPLY_TOO_LARGE",
)


def score(start: Callable[[str], Run], design: Callable[[Run], None]) -> Outcome:
    right = passed_wrongly = 0
    print(f"{'':5}  {'wanted mm3':>11}  {'built mm3':>11}  rounds  {'outcome':15}  run")
    for sentence, wanted in VOLUMES_MM3.items():
        run = start(sentence)
        run.complete(design)
        if run.stop and run.stop.reason not in _MODELS_OWN and "violations" not in run.stop.details:
            print(f"No score, since {run.folder.path} could not finish.")
            # That exit code would claim a finished score.
            has_a_part = run.outcome == Outcome.NEVER_PASSED
            return Outcome.PLANNING_FAILED if has_a_part else run.outcome
        built = run.best.part.report.volume_mm3 if run.best else 0
        is_right = isclose(built, wanted, rel_tol=TOLERANCE)
        right += is_right
        passed_wrongly += not is_right and not run.stop
        figures = f"{wanted:11.2f}  {built:11.2f}  {run.round:6}  {run.outcome.name.lower():15}"
        print(f"{'right' if is_right else 'WRONG'}  {figures}  {run.folder.path}", flush=True)
    print(
        f"Score: {right} of {len(VOLUMES_MM3)} have the right volume. "
        f"The evaluator passed {passed_wrongly} with a wrong one."
    )
    return Outcome.DONE if right == len(VOLUMES_MM3) else Outcome.NEVER_PASSED
