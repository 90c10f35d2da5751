"""One module for each part of the product; each has `plan(p: Plan)`, which lists its build edges."""
