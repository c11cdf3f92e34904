"""The Python from which mechc assembles its build123d scripts and NX journals.

A script is a file from `templates` with whole modules pasted into it, as python_modules.h says.

    section/    lays out and rounds a strap section
    profiles/   the layout of each profile in the catalogue
    formulas/   the functions that a part's formulas call, of which a script gets those that it uses
    solid/      builds solids with build123d
    nx/         builds features with NX Open

All but `solid` must run on NX 12, which has Python 3.6 and its standard library alone. So their
annotations are in quotes where Python 3.6 could not evaluate them.

A module opens with a comment, which becomes its heading in the script. It imports other modules of
this package by relative imports, and never under another name. The modules of a script share one
namespace, so no two of them may define the same name. The C++ finds a module by a name in it.
"""
