"""What the page asks of Python."""
