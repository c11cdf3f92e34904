"""A part, by mechc, as an NX Open journal. Its steps are in main(), at the end.

Open an empty part in millimetres, and play this. It was written from the public API of NX 12 and
later, and has not been run in NX.

Each parameter becomes an expression, a plain number of mm or degrees, which drives sizes and
positions. What is chosen as this plays is not chosen again when an expression changes:

- the edges that a blend or a chamfer takes, the faces that a shell opens, and which bodies touch;
- the face that a hole's depths count from, for its copies too, and the faces that it is centred
  between. Its tool reaches ten times as far from the origin as the body does.

To choose afresh, edit a parameter in main() and play this in a new part. Whatever else does not
follow the expressions is listed in the Information window when this ends.
"""

import types

# <imports>


# <modules>


def main(nx: types.SimpleNamespace) -> None:
    """`nx` holds the functions above, so that a parameter may have the name of any of them."""
    # <steps>


if __name__ == "__main__":
    main(types.SimpleNamespace(**globals()))
