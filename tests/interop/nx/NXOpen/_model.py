"""The part's history of features, and the bodies, faces and edges that running it gives."""

import enum
import importlib
import itertools

from ._strict import NXObject, Strict, require, typed_null

LONGEST_NAME = 128  # UF_OBJ_NAME_NCHARS


def kernel():
    return importlib.import_module("._kernel", __package__)


class Model:
    """A feature runs only once something asks about bodies, so a member needs no kernel."""

    def __init__(self, expressions):
        self.expressions = expressions
        self.features = []
        self.open_builders = []
        self.tagged = {}
        self._tags = itertools.count(1000)
        self._run_count = 0

    def tag(self, thing):
        tag = next(self._tags)
        self.tagged[tag] = thing
        return tag

    def find(self, tag, kind):
        self.settle()
        require(isinstance(self.tagged.get(tag), kind), f"{tag} is no {kind.__name__}")
        return self.tagged[tag]

    def settle(self):
        while self._run_count < len(self.features):
            self._run_count += 1
            self.features[self._run_count - 1]._run()

    def bodies(self):
        self.settle()
        return [body for feature in self.features for body in feature._live_bodies()]

    def update(self):
        """Runs every feature again, as NX does when an expression changes."""
        for body in self.bodies():
            body._become(None)
        self._run_count = 0

    def describe(self):
        left = ", ".join(type(builder).__name__ for builder in self.open_builders)
        require(not left, f"never destroyed: {left}")
        return [feature._describe() for feature in self.features]


class Body(NXObject):
    _solid = None

    def __init__(self, model):
        super().__init__(Tag=model.tag(self))
        self._model = model

    def GetFaces(self):
        return list(self._topology()[0])

    def GetEdges(self):
        return list(self._topology()[1])

    def _shape(self):
        require(self._solid is not None, "the body is gone")
        return self._solid

    def _become(self, solid):
        require(solid is None or (solid.is_valid and solid.volume > 0), "the body is not valid")
        self._solid, self._parts = solid, None

    def _topology(self):
        self._model.settle()
        if self._parts is None:
            faces = [Face(self, "faces", *each) for each in enumerate(self._shape().faces())]
            edges = {e: Edge(self, "edges", i, e) for i, e in enumerate(self._shape().edges())}
            for face in faces:
                for edge in (edges[each] for each in face._made.edges()):
                    face._neighbours.append(edge)
                    edge._neighbours.append(face)
            for face in faces:
                face._count = len(faces)
            for edge in edges.values():
                edge._count = len(edges)
            self._parts = faces, list(edges.values())
        return self._parts


class BodyCollection(Strict):
    def __init__(self, model):
        self._model = model

    def __iter__(self):
        return iter(self._model.bodies())


class Element(NXObject):
    """A face or an edge. After an update it is the one with the same place in the body's list."""

    def __init__(self, body, kind, index, shape):
        super().__init__(Tag=body._model.tag(self))
        self._body, self._kind, self._index, self._made = body, kind, index, shape
        self._solid, self._neighbours = body._solid, []

    def GetBody(self):
        return self._body

    def _shape(self):
        require(self._solid is self._body._solid, "its body has changed since it was found")
        return self._made

    def _updated(self):
        shapes = getattr(self._body._shape(), self._kind)()
        require(len(shapes) == self._count, f"the stand-in cannot follow a change of {self._kind}")
        return shapes[self._index]


class Face(Element):
    FaceType = enum.Enum("FaceType", ["Planar", "Parametric"])

    @property
    def SolidFaceType(self):
        return self.FaceType["Planar" if self._shape().geom_type.name == "PLANE" else "Parametric"]

    def GetEdges(self):
        return list(self._neighbours)


class Edge(Element):
    def GetFaces(self):
        return list(self._neighbours)


class Feature(NXObject):
    """`work` changes the bodies that it was given, and returns the solids of any new ones."""

    Null = typed_null()
    BooleanType = enum.Enum("BooleanType", ["Unite", "Subtract", "Intersect"])

    def __init__(self, model, kind, work, details):
        self._model, self._kind, self._work, self._details = model, kind, work, details
        self._name = ""
        self._bodies = []
        self._entities = []

    def SetName(self, name: str):
        require(len(name) <= LONGEST_NAME, f"the name is over {LONGEST_NAME} characters long")
        require(name.isascii() and name.isidentifier(), f"{name!r} is not a plain name")
        self._name = name

    def GetBodies(self):
        self._model.settle()
        return self._live_bodies()

    def GetEntities(self):
        return list(self._entities)

    def _run(self):
        solids = self._work() or []
        self._bodies += [Body(self._model) for _ in solids[len(self._bodies) :]]
        for body, solid in itertools.zip_longest(self._bodies, solids):
            body._become(solid)

    def _live_bodies(self):
        return [body for body in self._bodies if body._solid is not None]

    def _describe(self):
        return {"type": self._kind, "name": self._name, **self._details()}


class FeatureBuilder(Strict):
    """A subclass supplies _build(), which checks its inputs and returns the feature's work."""

    _required = ()  # NX has a default for some of these, which no journal should lean on.

    def __init__(self, model, **readable):
        super().__init__(**readable)
        self._model = model
        self._committed = False
        self._details = dict
        model.open_builders.append(self)

    def CommitFeature(self):
        require(not self._committed, "the builder has been committed already")
        self._committed = True
        for name in self._required:
            require(name in vars(self), f"{type(self).__name__}.{name} was never set")
        work = self._build()
        self._model.features.append(Feature(self._model, self._kind, work, self._details))
        return self._model.features[-1]

    def Destroy(self):
        self._model.open_builders.remove(self)
        self._destroy()


def positive(expression):
    require(expression._value() > 0, f"{expression.RightHandSide!r} is not positive")
    return expression._value()
