"""The bundle that measures the library on a GPU, and the reading of its results."""
