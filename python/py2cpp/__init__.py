"""The py2cpp compiler, as pip installs it. Run it as `py2cpp` or `python -m py2cpp`.

The library for writing passes is `py2cpp.plugin`.
"""
