import sys
import types

import argument_lifetimes as compiled


def as_bytecode(value):
    if not isinstance(value, types.FunctionType) or value is compiled.has_default:
        return value
    return types.FunctionType(value.__code__, value.__globals__, None, value.__defaults__)


def main():
    interpreted = types.SimpleNamespace(**{k: as_bytecode(v) for k, v in vars(compiled).items()})

    print("compiled calls compiled")
    compiled.main()

    print("compiled calls interpreted")
    compiled.call_everything(interpreted)
    compiled.call_in_other_ways(interpreted)

    print("interpreted calls compiled")
    for _ in range(3):
        interpreted.call_everything(compiled)

    print("under a profiler")
    sys.setprofile(lambda *_event: None)
    compiled.call_directly()
    sys.setprofile(None)
