"""Spells constants whole, for IR that has no image. emit/bytecode/assemble.py reads them back."""

import math

LONGEST_DECIMAL_BITS = 256


def literal(value: object) -> str:
    """As repr, but exact for every number, and the same in every run."""
    match value:
        case tuple():
            return "(" + ", ".join(map(literal, value)) + (",)" if len(value) == 1 else ")")
        case frozenset():
            return "frozenset([" + ", ".join(sorted(map(literal, value))) + "])"
        case slice():
            return "slice" + literal((value.start, value.stop, value.step))
        case complex():
            return "complex" + literal((value.real, value.imag))
        case float() if math.isnan(value) and math.copysign(1, value) < 0:
            return "-nan"
        case int() if value.bit_length() > LONGEST_DECIMAL_BITS:
            return hex(value)
    return repr(value)
