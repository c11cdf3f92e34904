"""How a builder is told which curves, bodies, faces and edges to work on."""

from ._geometry import Curve, Point, Section, SelectionIntentRule
from ._model import Body, Edge, Face, Feature
from ._strict import NXObject, Strict, require


def rule_of(kind, members):
    members = list(members)
    return SelectionIntentRule(kind, lambda: members)


class ScRuleFactory(Strict):
    def CreateRuleCurveDumb(self, curves: list[Curve]):
        return rule_of("curves", curves)

    def CreateRuleBodyDumb(self, bodies: list[Body], include_sheets: bool):
        return rule_of("bodies", bodies)

    def CreateRuleBodyFeature(self, features: list[Feature], include_sheets: bool):
        return SelectionIntentRule(
            "bodies", lambda: [body for feature in features for body in feature._live_bodies()]
        )

    def CreateRuleFaceDumb(self, faces: list[Face]):
        require(all(face._shape() for face in faces), "a face is gone")
        return rule_of("faces", faces)

    def CreateRuleEdgeMultipleSeedTangent(
        self, seeds: list[Edge], angle_tolerance: float, has_same_convexity: bool
    ):
        """OpenCASCADE runs on along tangent edges by itself."""
        require(all(edge._shape() for edge in seeds), "an edge is gone")
        return rule_of("edges", seeds)


class ScCollector(NXObject):
    _rules = ()

    def ReplaceRules(self, rules: list[SelectionIntentRule], create_rules_without_update: bool):
        self._rules = list(rules)

    def _members(self, kind):
        require({rule._kind for rule in self._rules} == {kind}, f"the collector lacks {kind}")
        members = [member for rule in self._rules for member in rule._members()]
        require(len(set(members)) == len(members), f"the collector has {kind} twice")
        return members


class ScCollectorCollection(Strict):
    def CreateCollector(self):
        return ScCollector()


class SelectPoint(Strict):
    Value: Point


class Selection(Strict):
    def __init__(self):
        self._members = []


class SelectBodyList(Selection):
    def Add(self, body: Body):
        self._members.append(body)


class SelectDisplayableObjectList(Selection):
    def Add(self, bodies: list[Body]):
        self._members += bodies


class SectionList(Selection):
    def Append(self, section: Section):
        self._members.append(section)
