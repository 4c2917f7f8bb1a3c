"""Examples, conventions, lessons and exercises."""
