// The types that are predicted for slots, globals and classes.
#include "frontend/preloader.h"

#include <gmock/gmock.h>

#include "source_folder.h"

namespace py2cpp::frontend {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::IsSupersetOf;
using testing::Pair;
using Table = std::map<std::string, std::string>;

Table spelled(const std::map<std::string, ir::Type>& types) {
  Table table;
  for (const auto& [name, type] : types) table[name] = type.str();
  return table;
}

class Preloader : public SourceFolder {
 protected:
  void load(const std::string& text) {
    source = must_probe(write("app/module.py", text), {folder.string()});
    predictions = preload(source);
  }

  Table slots(const std::string& function) const {
    const size_t index = index_of_code(source, function);
    Table table;
    for (auto [slot, hint] : llvm::zip(source.codes[index].slots, predictions.codes[index].slots)) {
      table[slot.name] = hint.str();
    }
    return table;
  }

  std::string result(const std::string& function) const {
    return predictions.codes[index_of_code(source, function)].result.str();
  }

  /// Each row has an annotation, and the type that a parameter with it gets.
  void expect_annotations(std::string text, const Table& rows) {
    text += "\ndef f(";
    for (auto [index, row] : llvm::enumerate(rows)) {
      text += "p" + std::to_string(index) + ": " + row.first + ", ";
    }
    load(text + "): pass\n");
    Table found = slots("f");
    for (auto [index, row] : llvm::enumerate(rows)) {
      EXPECT_EQ(found["p" + std::to_string(index)], row.second) << row.first;
    }
  }

  void expect_globals(const Table& rows) const {
    for (const auto& [name, type] : rows) {
      EXPECT_EQ(predictions.globals.at(name).hint.str(), type) << name;
    }
  }

  Table fields(const std::string& cls) const { return spelled(predictions.classes.at(cls).fields); }
  Table members(const std::string& cls) const {
    return spelled(predictions.classes.at(cls).members);
  }

  SourceModule source;
  Predictions predictions;
};

TEST_F(Preloader, ReadsTheStandardVocabulary) {
  expect_annotations("import typing as t, collections.abc as abc\nfrom typing import *",
                     {{"int", "int"},
                      {"'list[float]'", "list[float]"},
                      {"t.Dict[str, 'bytes']", "dict[str, bytes]"},
                      {"dict", "dict[object, object]"},
                      {"tuple[int, str]", "record[int, str]"},
                      {"Tuple[bool, ...]", "tuple[bool]"},
                      {"tuple[int, *tuple[str, ...]]", "tuple[object]"},
                      {"Optional[int]", "optional[int]"},
                      {"None | str", "optional[str]"},
                      {"Union[int, float]", "number"},
                      {"int | str", "object"},
                      {"Annotated[Set[int], 'text']", "set[int]"},
                      {"abc.Set[int]", "iterable[int]"},
                      {"abc.Generator[int, None, str]", "iterable[int]"},
                      {"Sequence[float]", "sequence[float]"},
                      {"Callable[[int], str]", "callable[str]"},
                      {"Literal['a', 'not python', None]", "optional[str]"},
                      {"Literal[1, -1]", "int"},
                      {"Any", "object"},
                      {"'not python'", "object"},
                      {"Undefined[int]", "object"}});
}

TEST_F(Preloader, ResolvesTheModulesOwnNames) {
  expect_annotations(R"(
from typing import TYPE_CHECKING, Generic, NewType, Protocol, TypeAlias, TypedDict, TypeVar
if TYPE_CHECKING:
    from collections.abc import Iterator
T = TypeVar("T")
Row = list["Box"]
Grid: TypeAlias = "list[Row]"
Id = NewType("Id", int)
Tree = list["Tree"]
Ping = Pong
Pong = Ping
class Box(Generic[T]):
    class Lid: pass
class Sized(Protocol): pass
class Point(TypedDict): pass
class Spot(Point): pass
class float: pass
)",
                     {{"Grid", R"(list[list[instance "Box"]])"},
                      {"Box[int]", R"(instance "Box")"},
                      {"Box.Lid", R"(instance "Box.Lid")"},
                      {"'Iterator[Id]'", "iterable[int]"},
                      {"Tree", "list[object]"},
                      {"Ping", "object"},
                      {"T", "object"},
                      {"Sized", "object"},
                      {"Spot", "dict[str, object]"},
                      {"float", R"(instance "float")"}});
}

TEST_F(Preloader, HintsSlotsCellsAndResults) {
  load(R"(
from typing import Iterator, Self
class C:
    def list(self, __n: int, *rest: float, **named) -> list[Self]:
        plain = 1
        twice: int = 1
        twice: str = ""
        total: float = 0.0
        return lambda: lambda: total
    @classmethod
    def make(cls): pass
    @staticmethod
    def walk(first) -> Iterator[int]: yield 1
    async def wait(self) -> int: pass
)");
  EXPECT_EQ(slots("C.list"), (Table{{"self", R"(instance "C")"},
                                    {"_C__n", "int"},
                                    {"rest", "tuple[float]"},
                                    {"named", "dict[str, object]"},
                                    {"plain", "never"},
                                    {"twice", "never"},
                                    {"total", R"(cell "C.list.total")"}}));
  EXPECT_EQ(slots("C.list.<locals>.<lambda>.<locals>.<lambda>")["total"], R"(cell "C.list.total")");
  EXPECT_EQ(predictions.cells.at("C.list.total"), ir::Kind::Float);
  EXPECT_EQ(slots("C.make")["cls"], R"(class "C")");
  EXPECT_EQ(slots("C.walk")["first"], "never");
  EXPECT_EQ(result("C.list"), R"(list[instance "C"])");
  EXPECT_EQ(result("C.make"), "never");
  EXPECT_EQ(result("C.walk"), "iterable[int]");
  EXPECT_EQ(result("C.wait"), "object");
}

TEST_F(Preloader, PredictsGlobals) {
  load(R"(
import math, os.path
from math import sqrt as root
from typing import Final, overload
@overload
def f(x: int): ...
def f(x): return len(x), max(x), missing
@unknown
def wrapped(): pass
def twice(): pass
def twice(): pass
def bump():
    global count, total
    count = total = 1
class C: pass
max = count = 0
total: int = 0
hook = None
origin: Final = C()
TAU = 2 * math.pi
HUGE: int = 2**200
grid = [[0.0] * 3 for _ in range(3)]
table = {"a": (1, 2.0), "b": (3, 4.0)}
)");
  expect_globals({{"math", R"(external "math")"},
                  {"os", R"(external "os")"},
                  {"root", R"(external "math.sqrt")"},
                  {"len", R"(external "builtins.len")"},
                  {"f", R"(function "f#2")"},
                  {"C", R"(class "C")"},
                  {"origin", R"(instance "C")"},
                  {"max", "int"},
                  {"count", "int"},
                  {"total", "int"},
                  {"TAU", "float"},
                  {"HUGE", "big"},
                  {"grid", "list[list[float]]"},
                  {"table", "dict[str, record[int, float]]"}});
  for (const char* name : {"missing", "wrapped", "twice", "hook"}) {
    expect_globals({{name, "object"}});
  }
}

TEST_F(Preloader, FindsConstantGlobals) {
  load(R"(
from typing import Final
MASK: int = (1 << 64) - 1
size: Final = -1000
SMALL = 3
lower: int = 1000
TWICE = 1
TWICE = 2
REBOUND = 1
CHOSEN = 1000 if lower else 2000
DERIVED = SMALL * 1000
def f():
    global REBOUND
    REBOUND = 2
)");
  std::map<std::string, int64_t> constants;
  for (const auto& [name, global] : predictions.globals) {
    if (global.constant) constants[name] = source.constants[*global.constant].bits;
  }
  EXPECT_THAT(constants, ElementsAre(Pair("MASK", -1), Pair("SMALL", 3), Pair("size", -1000)));
  expect_globals({{"MASK", "word"}, {"DERIVED", "int"}});
}

TEST_F(Preloader, TellsFieldsFromMembers) {
  load(R"(
class Base:
    @property
    def area(self) -> float: pass
class C(Base):
    always = 0
    sometimes: int = 0
    shared = "text"
    declared: str
    described = Descriptor()
    def __init__(self, flag):
        self.always, self.__hidden = 1, 2
        self.typed: list[int] = []
        self.declared = self.area = self.described = self.taken = flag
        if flag: self.sometimes = 1
    @staticmethod
    def make(other) -> int: other.foreign = 1
class Heir(C):
    @property
    def taken(self): pass
)");
  EXPECT_THAT(predictions.classes.at("C").bases, ElementsAre("Base"));
  EXPECT_EQ(fields("C"), (Table{{"always", "never"},
                                {"_C__hidden", "never"},
                                {"typed", "list[int]"},
                                {"declared", "str"}}));
  EXPECT_EQ(members("C"), (Table{{"__init__", R"(function "C.__init__")"},
                                 {"make", "callable[int]"},
                                 {"sometimes", "int"},
                                 {"shared", "str"},
                                 {"area", "float"},
                                 {"taken", "object"},
                                 {"described", "object"}}));
}

TEST_F(Preloader, KnowsTheStandardKindsOfClass) {
  load(R"(
import dataclasses, enum
from typing import ClassVar, NamedTuple
@dataclasses.dataclass(slots=True)
class Data:
    x: float
    y: int = 0
    z: list[int] = dataclasses.field(default_factory=list)
    seed: dataclasses.InitVar[int] = 0
    count: ClassVar[int] = 0
class Slotted:
    __slots__ = ("a", "__b", "__weakref__")
    a: int
class Pair(NamedTuple):
    left: int
class Colour(enum.Enum):
    RED = 1
    BLUE = enum.auto()
)");
  EXPECT_EQ(fields("Data"), (Table{{"x", "float"}, {"y", "int"}, {"z", "list[int]"}}));
  EXPECT_EQ(fields("Slotted"), (Table{{"a", "int"}, {"_Slotted__b", "never"}}));
  EXPECT_THAT(fields("Pair"), IsEmpty());
  EXPECT_EQ(members("Pair"), (Table{{"left", "int"}}));
  EXPECT_THAT(members("Colour"),
              IsSupersetOf(Table{{"RED", R"(instance "Colour")"}, {"value", "int"}}));
}

TEST_F(Preloader, KnowsWhichClassesStoreFieldsPlainly) {
  load(R"(
from abc import ABC, ABCMeta
from dataclasses import dataclass
from typing import Generic
def f():
    class Local(Plain): pass
class Plain(ABC, Generic[T], metaclass=ABCMeta): pass
class Hooked:
    def __setattr__(self, name, value): pass
class Heir(Hooked): pass
class Foreign(dict): pass
class Loop(Loop): pass
@dataclass(frozen=True)
class Frozen: pass
)");
  std::vector<std::string> plain;
  for (const auto& [name, shape] : predictions.classes) {
    if (shape.plain) plain.push_back(name);
  }
  EXPECT_THAT(plain, ElementsAre("Frozen", "Plain", "f.<locals>.Local"));
  EXPECT_THAT(predictions.classes.at("Loop").bases, IsEmpty());
}

TEST_F(Preloader, PassesOverSubmodulesThatHaveNoSource) {
  std::string imports;
  for (const std::string name : {"a", "b", "c", "d", "e", "f"}) {
    imports += "from ." + name + " import *\nfrom ." + name + " import a, b, c, d, e, f\n";
  }
  write("app/__init__.py", imports + "from .units import *\n");
  write("app/units.py", "Metres = float\n");
  expect_annotations("from . import Metres, a, absent\n",
                     {{"Metres", "float"}, {"a", "object"}, {"absent", "object"}});
}

TEST_F(Preloader, LooksUpTypesUnderTheImportRoots) {
  write("app/__init__.py", "from .shapes import Row as Line\nfrom .units import *\n");
  write("app/units.py", "Metres = float\nSCALE = 2.5\ndef measure() -> Metres: pass\n");
  write("app/shapes.py",
        "from .units import Metres\nfrom .module import Own\n"
        "Row = list[Metres]\nOwned = list[Own]\nclass Shape: pass\n");
  write("stubbed.pyi", "LIMIT: int\n");
  write("broken.py", "def (\n");
  expect_annotations(R"(
import app.shapes, broken
from . import Line, Metres, shapes
from .units import SCALE, measure
from stubbed import *
class Own: pass
def g(): return LIMIT
)",
                     {{"Line", "list[float]"},
                      {"Metres", "float"},
                      {"app.shapes.Row", "list[float]"},
                      {"shapes.Owned", R"(list[instance "Own"])"},
                      {"shapes.Shape", R"(instance "app.shapes.Shape")"},
                      {"broken.Anything", "object"}});
  expect_globals({{"SCALE", "float"}, {"measure", "callable[float]"}, {"LIMIT", "int"}});
}

TEST_F(Preloader, TakesADefaultOfNoneAsOptional) {
  load("def f(end: int = None, other=None): pass\n");
  EXPECT_EQ(slots("f"), (Table{{"end", "optional[int]"}, {"other", "never"}}));
}

TEST_F(Preloader, KnowsImportedClasses) {
  write("app/bodies.py", R"(
class Body:
    def __init__(self, mass: float, tag, seed: int, moons: int = None):
        self.mass, self.tag, self.steps = mass, tag, 0
        self.seed, self.moons = seed, moons
    def energy(self) -> float:
        self.seed *= 48271
    @property
    def name(self) -> str: pass
)");
  load(R"(
from .bodies import Body
class Star(Body):
    def light(self):
        self.steps = self.heat = 1
)");
  EXPECT_EQ(fields("app.bodies.Body"), (Table{{"mass", "float"},
                                              {"moons", "optional[int]"},
                                              {"seed", "object"},
                                              {"steps", "object"},
                                              {"tag", "object"}}));
  EXPECT_THAT(members("app.bodies.Body"),
              IsSupersetOf(Table{{"energy", "callable[float]"}, {"name", "str"}}));
  EXPECT_EQ(fields("Star"), (Table{{"heat", "never"}, {"steps", "object"}}));
  EXPECT_THAT(predictions.classes.at("Star").bases, ElementsAre("app.bodies.Body"));
  EXPECT_TRUE(predictions.classes.at("Star").plain);
}

}  // namespace
}  // namespace py2cpp::frontend
