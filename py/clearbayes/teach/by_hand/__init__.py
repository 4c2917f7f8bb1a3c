"""A calculation as a student does it on paper, and the search for how theirs came to differ from ours."""
