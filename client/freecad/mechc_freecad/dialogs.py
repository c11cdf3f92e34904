"""Asks the user what to insert. Only this module needs FreeCAD's GUI."""

from typing import Any

import FreeCAD
import FreeCADGui
from PySide import QtWidgets

from .command import MechcError, call
from .member import insert_member
from .part import insert_part

PART = "A part, from an Intent's file"


def insert_choice(window: Any, document: Any) -> Any:
    """Returns the new object, or None if the user cancels."""
    members = {f"A member: {row['name']}": row["name"] for row in call(["profiles"])["profiles"]}
    choices = [PART, *members]
    choice, is_chosen = QtWidgets.QInputDialog.getItem(window, "mechc", "Insert", choices, 0, False)
    if not is_chosen:
        return None
    if choice in members:
        return insert_member(document, members[choice])
    path, _ = QtWidgets.QFileDialog.getOpenFileName(window, "Open an Intent", "", "JSON (*.json)")
    return insert_part(document, path) if path else None


def ask_and_insert() -> None:
    window = FreeCADGui.getMainWindow()
    document = FreeCAD.ActiveDocument or FreeCAD.newDocument()
    document.openTransaction("Insert with mechc")
    try:
        feature = insert_choice(window, document)
        if feature and not feature.isValid():
            QtWidgets.QMessageBox.warning(window, "mechc", feature.getStatusString())
    except MechcError as error:
        QtWidgets.QMessageBox.warning(window, "mechc", str(error))
    finally:
        document.commitTransaction()
