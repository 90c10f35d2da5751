"""Generators and checks that turn generic/ and targets/ into SPIR-V libraries."""
