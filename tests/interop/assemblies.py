"""Reads a frame's STEP with OpenCASCADE and its 3MF with lxml, as meshes for Manifold."""

import io
import zipfile
from dataclasses import dataclass

import build123d as bd
import numpy as np
import trimesh
from exact_volume import exact_volume
from lxml import etree
from manifold3d import Manifold, Mesh64
from OCP.BRepMesh import BRepMesh_IncrementalMesh
from OCP.collections import Sequence_TDF_Label
from OCP.STEPCAFControl import STEPCAFControl_Reader
from OCP.TCollection import TCollection_ExtendedString
from OCP.TDataStd import TDataStd_Name
from OCP.TDF import TDF_Label
from OCP.TDocStd import TDocStd_Document
from OCP.XCAFDoc import XCAFDoc_DocumentTool, XCAFDoc_ShapeTool

CHORD_MM = 0.002


@dataclass
class Instance:
    name: str
    label: str
    place: np.ndarray
    solid: Manifold

    def is_near(self, solid, distance=0.0):
        own, other = (np.reshape(each.bounding_box(), (2, 3)) for each in (self.solid, solid))
        return bool(np.all(own[0] <= other[1] + distance) and np.all(other[0] <= own[1] + distance))


def name_of(label):
    name = TDataStd_Name()
    assert label.FindAttribute(TDataStd_Name.GetID_s(), name)
    return name.Get().ToExtString()


def manifold_of(solid):
    BRepMesh_IncrementalMesh(solid.wrapped, CHORD_MM, False, 0.5, False)
    vertices, triangles = solid.tessellate(1, 0.5)
    mesh = trimesh.Trimesh([tuple(vertex) for vertex in vertices], triangles)
    mesh.merge_vertices(digits_vertex=6)
    whole = Manifold(Mesh64(np.array(mesh.vertices), np.array(mesh.faces, np.uint64)))
    assert not whole.is_empty(), whole.status()
    return whole


def read_assembly(path):
    """Returns the assembly's name, its instances, and the volume of each of its products."""
    document = TDocStd_Document(TCollection_ExtendedString("XCAF"))
    reader = STEPCAFControl_Reader()
    reader.ReadFile(str(path))
    assert reader.Transfer(document)
    roots, uses = Sequence_TDF_Label(), Sequence_TDF_Label()
    XCAFDoc_DocumentTool.ShapeTool_s(document.Main()).GetFreeShapes(roots)
    assert roots.Length() == 1
    XCAFDoc_ShapeTool.GetComponents_s(roots.Value(1), uses)
    meshes, volumes, instances = {}, {}, []
    for use in (uses.Value(i + 1) for i in range(uses.Length())):
        product = TDF_Label()
        XCAFDoc_ShapeTool.GetReferredShape_s(use, product)
        if (label := name_of(product)) not in meshes:
            solid = bd.Solid(XCAFDoc_ShapeTool.GetShape_s(product))
            assert solid.is_valid, label
            meshes[label], volumes[label] = manifold_of(solid), exact_volume(solid)
        move = XCAFDoc_ShapeTool.GetLocation_s(use).Transformation()
        place = np.array(
            [[move.Value(row, column) for column in (1, 2, 3, 4)] for row in (1, 2, 3)]
        )
        instances.append(Instance(name_of(use), label, place, meshes[label].transform(place)))
    return name_of(roots.Value(1)), instances, volumes


def read_plates(data):
    """Returns each object's mesh by its name, and the name and the move of each item."""
    with zipfile.ZipFile(io.BytesIO(data)) as package:
        model = etree.fromstring(package.read("3D/3dmodel.model"))

    def rows(element, tag, keys, kind):
        return [[kind(each.get(key)) for key in keys] for each in element.iter(f"{{*}}{tag}")]

    names = {each.get("id"): each.get("name") for each in model.iter("{*}object")}
    meshes = {
        each.get("name"): trimesh.Trimesh(
            rows(each, "vertex", "xyz", float),
            rows(each, "triangle", ("v1", "v2", "v3"), int),
            process=False,
        )
        for each in model.iter("{*}object")
    }
    items = []
    for item in model.iter("{*}item"):
        transform = np.array(item.get("transform", "1 0 0 0 1 0 0 0 1 0 0 0").split(), float)
        assert np.array_equal(transform[:9], np.eye(3).flat)
        items.append((names[item.get("objectid")], transform[9:]))
    return meshes, items
