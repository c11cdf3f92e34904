# The NX session that the journal plays in.

import NXOpen
import NXOpen.Features
import NXOpen.UF


class Journal:
    """What is known of the work part while this plays."""

    part: NXOpen.Part = None
    undo_mark = 0
    parameter_count = 0
    result_count = 0
    notes: "list[str]"


TOLERANCE = 0.001  # Points that are closer than this, in mm, are the same.
UPDATE = NXOpen.SmartObject.UpdateOption.WithinModeling


def one_line(text: str) -> str:
    return "".join(letter if letter.isprintable() else " " for letter in text[:120])


def begin(title: str) -> None:
    session = NXOpen.Session.GetSession()
    Journal.part = session.Parts.Work
    if Journal.part is None or Journal.part.PartUnits != NXOpen.BasePart.Units.Millimeters:
        raise RuntimeError("open an empty part in millimetres, then play this again")
    Journal.undo_mark = session.SetUndoMark(NXOpen.Session.MarkVisibility.Visible, one_line(title))
    Journal.notes = []


def note_fixed(name: str, what: str) -> None:
    note = name + ": " + what
    if note not in Journal.notes:
        Journal.notes.append(note)


def finish() -> None:
    if Journal.notes and Journal.parameter_count:
        window = NXOpen.Session.GetSession().ListingWindow
        window.Open()
        window.WriteLine("These do not follow the expressions:")
        for note in Journal.notes:
            window.WriteLine(note)


def commit(name: str, builder: NXOpen.Features.FeatureBuilder) -> NXOpen.Features.Feature:
    try:
        feature = builder.CommitFeature()
    except NXOpen.NXException as error:
        raise RuntimeError("NX could not make " + name + ": " + str(error)) from error
    finally:
        builder.Destroy()
    feature.SetName(name)
    NXOpen.Session.GetSession().UpdateManager.DoUpdate(Journal.undo_mark)
    return feature


def new_bodies(
    name: str, builder: NXOpen.Features.FeatureBuilder
) -> "tuple[NXOpen.Features.Feature, list[NXOpen.Body]]":
    """Commits a feature, and finds the bodies that it adds to the part."""
    before = {body.Tag for body in Journal.part.Bodies}
    feature = commit(name, builder)
    return feature, [body for body in Journal.part.Bodies if body.Tag not in before]


def commit_bodies(name: str, builder: NXOpen.Features.FeatureBuilder) -> "list[NXOpen.Body]":
    return list(commit(name, builder).GetBodies())


def collector(rules: "list[NXOpen.SelectionIntentRule]") -> NXOpen.ScCollector:
    made = Journal.part.ScCollectors.CreateCollector()
    made.ReplaceRules(rules, False)
    return made


def user_functions() -> NXOpen.UF.UFSession:
    return NXOpen.UF.UFSession.GetUFSession()


def direction(vector: "list[float]") -> NXOpen.Direction:
    origin = NXOpen.Point3d(0.0, 0.0, 0.0)
    return Journal.part.Directions.CreateDirection(origin, NXOpen.Vector3d(*vector), UPDATE)
