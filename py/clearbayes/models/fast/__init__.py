"""Speed tricks and numerical care, kept apart so that the models read as their formulas."""
