"""Generates random typed programs, and compares compiled with interpreted runs of them."""
