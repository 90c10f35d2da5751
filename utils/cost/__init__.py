"""The cost of our code on GPUs, by the count of their own compilers. docs/reference/gpus.md has the method."""
