"""Runs a script's extension as `python SCRIPT ARGUMENT...` would run the script.

Usage: python launch_script.py EXTENSION SCRIPT ARGUMENT...

This file starts as `__main__`, and hands that very module over to the script. So it leaves no name
there, and imports only what the interpreter has loaded by itself.
"""


class Launch:
    def __enter__(self) -> object:
        """Gives what runs the script: a builtin, so that there is just one frame to hide."""
        import _imp
        import os
        import sys
        from _frozen_importlib import ModuleSpec
        from _frozen_importlib_external import SourceFileLoader

        _, extension, script, *_ = sys.argv
        del sys.argv[:2], sys.orig_argv[1:3]
        if not sys.flags.safe_path:
            sys.path[0] = os.path.dirname(os.path.realpath(script))
        path = script if os.path.isabs(script) else os.path.join(os.getcwd(), script)

        namespace = globals()
        del namespace["Launch"]
        namespace.update(__doc__=None, __file__=path, __loader__=SourceFileLoader("__main__", path))

        module = _imp.create_dynamic(ModuleSpec("script", None, origin=extension))
        vars(module)["__py2cpp_script__"] = namespace
        bind: type = type(self.__enter__)  # types.MethodType
        return bind(_imp.exec_dynamic, module)

    def __exit__(self, _kind: object, error: BaseException | None, _traceback: object) -> None:
        if error is not None and error.__traceback__:
            error.__traceback__ = error.__traceback__.tb_next


with Launch() as start:
    globals().pop("start")()
