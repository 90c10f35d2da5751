"""Making Mesa's two files from the mesa3d library: list the exports, link them, and finish the result."""
