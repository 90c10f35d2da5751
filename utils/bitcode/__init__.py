"""Generators of the LLVM bitcode that is made from the SPIR-V libraries."""
