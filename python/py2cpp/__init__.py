"""The py2cpp compiler, as pip installs it. Run it as `py2cpp` or `python -m py2cpp`."""
