"""A member, by mechc, for build123d.

Change a dimension and run this again. It writes the STEP file of its own name beside itself, and
replaces only one that it or mechc wrote. Unlike mechc, it does not check ranges, or that a corner
radius leaves every wall thick enough.
"""

# <imports>

# Dimensions. A size that is None follows from the others.
# <dimensions>


# <modules>


# <steps>

if __name__ == "__main__":
    pass  # <main>
