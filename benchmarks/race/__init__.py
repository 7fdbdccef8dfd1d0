"""Races py2cpp against CPython, mypyc, Cython and hand-written C++."""
