"""Turns the grammars of SPIR-V and OpenCL.std into C."""
