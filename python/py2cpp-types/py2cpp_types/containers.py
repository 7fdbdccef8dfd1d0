"""A list and a dict that check each write first, so that one which fails changes nothing."""

import copy
import copyreg
import functools
import operator
import reprlib
from collections.abc import Iterable, Mapping
from types import GenericAlias
from typing import TYPE_CHECKING, Any, ClassVar, Self, SupportsIndex, TypeVar, cast, overload

from .checks import Test, name_of, test_for

T = TypeVar("T")
K = TypeVar("K")
V = TypeVar("V")


class _Subscripted(type):
    """The class of CheckedList[int] and its like, which pickle cannot find by their names."""

    def reduce(cls) -> Any:
        subscript = vars(cls).get("_subscript")
        return (operator.getitem, subscript) if subscript else cls.__qualname__


copyreg.pickle(_Subscripted, _Subscripted.reduce)


class _Checked:
    """Subscripting makes a subclass, since an alias would not tell __init__ its arguments."""

    __slots__ = ()
    _roles: ClassVar[tuple[str, ...]]
    _tests: ClassVar[tuple[Test, ...]] = ()

    def __class_getitem__(cls, arguments: Any) -> Any:
        arguments = arguments if isinstance(arguments, tuple) else (arguments,)
        if cls._tests or len(arguments) != len(cls._roles):
            raise TypeError(f"{cls.__name__} does not take {len(arguments)} type argument(s)")
        try:
            return _specialise(cast(type, cls), arguments)
        except TypeError:
            return GenericAlias(cls, arguments)  # It still serves as an annotation.

    def __new__(cls, /, *args: Any, **kwargs: Any) -> Self:
        if not cls._tests:
            example = ", ".join(["int"] * len(cls._roles))
            raise TypeError(f"{cls.__name__} needs types to check, as in {cls.__name__}[{example}]")
        return super().__new__(cls)

    def __reduce_ex__(self, protocol: SupportsIndex) -> Any:
        """The older protocols cannot save a container that holds itself."""
        return super().__reduce_ex__(2)

    def _check(self, position: int, values: Iterable[object]) -> None:
        test = self._tests[position]
        for value in values:
            if not test(value):
                raise TypeError(
                    f"{type(self).__name__} cannot have the {self._roles[position]} {_show(value)}"
                )


def _show(value: object) -> str:
    """Python refuses to print a huge int."""
    is_huge = isinstance(value, int) and value.bit_length() > 1000
    return f"{'...' if is_huge else reprlib.repr(value)} ({type(value).__name__})"


@functools.cache
def _specialise(generic: type, arguments: tuple[Any, ...]) -> type:
    members = {
        "__module__": generic.__module__,
        "__slots__": (),
        "_subscript": (generic, arguments),
        "_tests": tuple(map(test_for, arguments)),
    }
    name = f"{generic.__name__}[{', '.join(map(name_of, arguments))}]"
    return _Subscripted(name, (generic,), members)


class CheckedList(_Checked, list[T]):
    """`CheckedList[int](items)` is a list that raises TypeError for any item but an int."""

    __slots__ = ()
    _roles = ("item",)

    def __init__(self, items: Iterable[T] = (), /) -> None:
        super().__init__(self._checked(items))

    def append(self, item: T, /) -> None:
        self._check(0, (item,))
        super().append(item)

    def insert(self, index: SupportsIndex, item: T, /) -> None:
        self._check(0, (item,))
        super().insert(index, item)

    def extend(self, items: Iterable[T], /) -> None:
        super().extend(self._checked(items))

    def __iadd__(self, items: Iterable[T], /) -> Self:  # type: ignore[override, misc]
        return super().__iadd__(self._checked(items))

    @overload
    def __setitem__(self, index: SupportsIndex, value: T, /) -> None: ...
    @overload
    def __setitem__(self, index: slice, value: Iterable[T], /) -> None: ...
    def __setitem__(self, index: Any, value: Any, /) -> None:
        if isinstance(index, slice):
            value = self._checked(value)
        else:
            self._check(0, (value,))
        super().__setitem__(index, value)

    def copy(self) -> Self:
        return copy.copy(self)

    def _checked(self, items: Iterable[T]) -> list[T]:
        listed = list(items)
        self._check(0, listed)
        return listed


class CheckedDict(_Checked, dict[K, V]):
    """`CheckedDict[str, int](items)` is a dict that raises TypeError for other keys or values."""

    __slots__ = ()
    _roles = ("key", "value")

    def __init__(self, items: Mapping[K, V] | Iterable[tuple[K, V]] = (), /, **named: V) -> None:
        super().__init__(self._checked(items, named))

    def __setitem__(self, key: K, value: V, /) -> None:
        self._check(0, (key,))
        self._check(1, (value,))
        super().__setitem__(key, value)

    def copy(self) -> Self:
        return copy.copy(self)

    # Type checkers do better with dict's own overloads of these.
    if not TYPE_CHECKING:

        def update(self, items=(), /, **named):
            super().update(self._checked(items, named))

        def __ior__(self, items, /):
            return super().__ior__(self._checked(items, {}))

        def setdefault(self, key, default=None, /):
            if key not in self:
                self[key] = default
            return self[key]

    def _checked(self, items: Any, named: dict[str, V]) -> dict[Any, V]:
        merged = dict(items, **named)
        self._check(0, merged)
        self._check(1, merged.values())
        return merged
