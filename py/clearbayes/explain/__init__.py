"""The working: terms, formulas and the views that show them."""
