"""The cost of our code on GPUs, by the count of their own compilers. docs/gpus.md has the method."""
