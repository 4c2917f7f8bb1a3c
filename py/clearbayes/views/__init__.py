"""The shapes that the page can draw, and short ways to make them."""
