"""A member, by mechc, as an NX Open journal.

Open an empty part in millimetres, and play this. In NX, the expressions length_mm and
segment_count drive the extrude. To change the section, edit a dimension here and play this in a
new part. It was written from the public API, and has not been run in NX.
"""

# <imports>

# Dimensions. A size that is None follows from the others.
# <dimensions>


# <modules>


# <steps>

if __name__ == "__main__":
    pass  # <main>
