# Finds the kernel's arrays and lists, which OpenCASCADE 8 renamed. build123d 0.10 has 7.8.

import importlib
from typing import Any

NAMES_BEFORE_8 = {
    "Array1_double": "TColStd_Array1OfReal",
    "Array1_gp_Pnt": "TColgp_Array1OfPnt",
    "Array1_int": "TColStd_Array1OfInteger",
    "Array2_double": "TColStd_Array2OfReal",
    "Array2_gp_Pnt": "TColgp_Array2OfPnt",
    "HArray1_double": "TColStd_HArray1OfReal",
    "HArray1_gp_Pnt": "TColgp_HArray1OfPnt",
    "HArray1_gp_Pnt2d": "TColgp_HArray1OfPnt2d",
    "List_TopoDS_Shape": "TopTools_ListOfShape",
    "Sequence_TopoDS_Shape": "TopTools_SequenceOfShape",
}


def new_collection(kind: str, *arguments: Any) -> Any:
    try:
        module = importlib.import_module("OCP.collections")
    except ModuleNotFoundError:
        kind = NAMES_BEFORE_8[kind]
        module = importlib.import_module("OCP." + kind.partition("_")[0])
    return getattr(module, kind)(*arguments)


def filled_array(kind: str, items: list[Any]) -> Any:
    array = new_collection(kind, 1, len(items))
    for i, item in enumerate(items, start=1):
        array.SetValue(i, item)
    return array
