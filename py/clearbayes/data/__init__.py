"""From files to tables, column kinds, tokens and sparse counts."""
