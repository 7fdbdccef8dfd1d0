"""Describes a source file to the compiler, from inside the target interpreter.

It runs on CPython 3.11 to 3.15, with only the standard library, and never runs the user's code.
frontend/probe_report.cpp reads what it writes.
"""

Json = dict[str, object]
