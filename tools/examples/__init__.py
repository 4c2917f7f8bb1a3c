"""Scripts that cut the gallery's real data from published packages.

Run one from the top of the repository, as in `python -m tools.examples.penguins`. It replaces the rows of
its example and leaves the rest of the file as it is. The same package always gives the same rows.
"""
