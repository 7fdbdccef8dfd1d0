// Generic operations give what the interpreter gives, errors included, for all pairs of samples.
#include "oracle.h"

namespace oracle {
namespace {

constexpr const char* classes = R"(
class Shown:
    def __repr__(self): return type(self).__name__
class Vector(Shown):
    __match_args__ = ("x", "y")
    x = 1
    def __add__(self, other): return "add"
    def __radd__(self, other): return "radd"
    def __mul__(self, other): return NotImplemented
    def __rmul__(self, other): return "rmul"
    def __getitem__(self, key): return [7, 8][key]
class Arrow(Vector):
    y = 2
    def __radd__(self, other): return "subclass first"
class Count(int):
    def __mul__(self, other): return NotImplemented
class Impostor(Shown):
    __class__ = Vector
class Table(Shown):
    def keys(self): return ["a"]
    def __getitem__(self, key): return {"a": 1}[key]
Pair = collections.namedtuple("Pair", "x y")
)";

std::span<Object> samples() {
  static const auto values = (run(classes), each(R"([
      None, True, 0, -1, 1, 2, 8, 0.0, -2.5, math.nan, "", "a", "ab", "\xe9\u20ac", b"ab", (), ("a", 1),
      ("ab", "a", "b"), [], [1, 2], ["ab", 2, 3], {}, {"a": 1, 2: 3}, {"ab": 4}, {0, 8, "a"}, range(2),
      Vector(), Arrow(), Count(3), Impostor(), Table(), Pair(1, 2), int, Vector, Pair, (str, Vector)])"));
  return values;
}

void check_unary(const std::string& body, auto operation) {
  run("def reference(a):\n " + body);
  Object reference = evaluate("reference");
  for (Object a : samples()) {
    EXPECT_EQ(outcome(operation(a)), outcome_of(reference, {a})) << body << " " << show({a});
  }
}

void check_binary(const std::string& body, Object (*operation)(Object, Object)) {
  run("def reference(a, b):\n " + body);
  Object reference = evaluate("reference");
  for (Object a : samples()) {
    for (Object b : samples()) {
      ASSERT_EQ(outcome(operation(a, b)), outcome_of(reference, {a, b}))
          << body << " " << show({a, b});
    }
  }
}

template <bool (*test)(Object, Object, bool&)>
Object boxed(Object a, Object b) {
  bool result = false;
  return test(a, b, result) ? py::box(result) : nullptr;
}

TEST(Objects, Operators) {
  check_binary("return a + b", py::add);
  check_binary("return a - b", py::sub);
  check_binary("return a * b", py::mul);
  check_binary("return a / b", py::true_div);
  check_binary("return a // b", py::floor_div);
  check_binary("return a % b", py::mod);
  check_binary("return a ** b", py::pow);
  check_binary("return a << b", py::lshift);
  check_binary("return a ^ b", py::bit_xor);
  check_binary("a //= b; return a", py::inplace_floor_div);
  check_unary("return -a", [](Object a) { return py::neg(a); });
}

TEST(Objects, Tests) {
  check_binary("return a < b", py::lt);
  check_binary("return a == b", py::eq);
  check_binary("return a != b", py::ne);
  check_binary("return a in b", boxed<py::is_in>);
  check_binary("return isinstance(a, b)", boxed<py::is_instance>);
  check_unary("return bool(a)", [](Object a) { return py::box(py::test::truth(a) == 1); });
}

TEST(Objects, ItemsAndSlices) {
  check_unary("return len(a)", py::length);
  check_binary("return a[b]", py::get_item);
  check_binary("return a[b:]",
               [](Object a, Object b) { return py::get_slice(a, b, Py_None, Py_None); });
  check_binary("return a[True:b]",
               [](Object a, Object b) { return py::get_slice(a, Py_True, b, Py_None); });
  check_binary("return a[:b]",
               [](Object a, Object b) { return py::get_slice(a, Py_None, b, Py_None); });
  check_binary("c = [1, 2, 3]; c[a:1] = b; return c", [](Object a, Object b) {
    Object list = evaluate("[1, 2, 3]");
    return py::set_slice(list, a, py::box(1L), Py_None, b) ? list : nullptr;
  });
}

TEST(Objects, DictsOfEverySizeAndKind) {
  run("class Holder: pass\nholder = Holder(); holder.k1 = holder.k2 = 1; del holder.k1\n"
      "def thinned(keys):\n made = {key: [key] for key in keys}\n"
      " for key in list(made)[::3]: del made[key]\n return made");
  Object get = evaluate("lambda table, key: table[key]");
  const auto keys =
      each("key for n in range(-3, 300) for key in (n, n << 12, f'k{n}') if hash(key) or True");
  for (Object table : each(
           "[vars(holder), {1.0: 1, 2**61 + 1: 2, -1: 3, 'k1': 4}] + [thinned(map(make, range(n))) "
           "for n in (5, 200, 50_000) for make in (int, 4096 .__mul__, 'k{}'.format)]")) {
    for (Object key : keys)
      ASSERT_EQ(outcome(py::get_item(table, key)), outcome_of(get, {table, key}));
  }
}

TEST(Objects, PrefixesAndSuffixes) {
  Object reference = evaluate("lambda a, b: (a.startswith(b), a.endswith(b))");
  const auto texts = each(R"(['', 'a', 'ab', 'ba', '\xe9a', 'a\u20ac', '\u20ac', '\U0001f600ab'])");
  for (Object a : texts) {
    for (Object b : texts) {
      EXPECT_EQ(
          outcome(py::make_tuple(py::box(py::starts_with(a, b)), py::box(py::ends_with(a, b)))),
          outcome_of(reference, {a, b}));
    }
  }
}

TEST(Objects, Unpacking) {
  check_unary("x, y = a; return x, y", [](Object a) { return py::unpack(a, 2); });
  check_unary("x, *y, z = a; return x, y, z", [](Object a) { return py::unpack_starred(a, 257); });
  check_unary("*x, y = a; return x, y", [](Object a) { return py::unpack_starred(a, 256); });
}

TEST(Objects, Displays) {
  check_binary("return {a: b}", [](Object a, Object b) { return py::make_dict(a, b); });
  check_unary("return {a}", [](Object a) { return py::make_set(a); });
  check_unary("return [*a]", [](Object a) {
    Object list = py::make_list();
    return py::extend_display(list, a) ? list : nullptr;
  });
  check_unary("return {**a}", [](Object a) {
    Object dict = py::make_dict();
    return py::update_dict(dict, a) ? dict : nullptr;
  });
  check_unary("return dict(a=0, **a)", [](Object a) {
    Object keywords = evaluate("{'a': 0}");
    return py::merge_keywords(keywords, a, evaluate("dict")) ? keywords : nullptr;
  });
}

TEST(Objects, Formatting) {
  check_binary("return f'{a}{b!s}'",
               [](Object a, Object b) { return py::concat(py::format(a), py::to_str(b)); });
}

TEST(Objects, Patterns) {
  check_binary("match a:\n  case b(x): return (x,)",
               [](Object a, Object b) { return py::match_class(a, b, py::make_tuple(), 1); });
  check_binary("match a:\n  case b(x, y=y): return x, y",
               [](Object a, Object b) { return py::match_class(a, b, evaluate("('y',)"), 1); });
  check_binary("match a:\n  case b(x, x=y): return x, y",
               [](Object a, Object b) { return py::match_class(a, b, evaluate("('x',)"), 1); });
  check_unary("match a:\n  case {'a': x}: return (x,)", [](Object a) {
    return py::matches_mapping(a) ? py::match_keys(a, evaluate("('a',)")) : py::retain(Py_None);
  });
}

TEST(Objects, ProtocolErrors) {
  constexpr auto first = PY_VERSION_HEX < 0x030E0000 ? py::load_enter : py::load_exit;
  check_unary("with a: pass", first);
  check_unary("async def f(): await a\n f().send(None)",
              [](Object a) { return py::awaitable_of(a, 0); });
  check_unary("async def f():\n  async for _ in a: pass\n f().send(None)", py::async_iterator_of);
  EXPECT_EQ(outcome(py::import_from(evaluate("sys"), name("absent"))),
            outcome_of("exec('from sys import absent')"));
}

TEST(Objects, SnippetsLeaveNoFrame) {
  run("class Spy:\n def __iter__(self): return iter([sys._getframe().f_back])");
  EXPECT_EQ(outcome(py::unpack_starred(evaluate("Spy()"), 1)), "tuple (None, [])");
}

TEST(Loops, BecomeTheInterpretersIterator) {
  check_unary("i = enumerate(a, 5); next(i, 0); return list(i)", [](Object a) -> Object {
    py::Loop loop = py::iterate(a);
    bool more = false;
    if (!loop) return nullptr;
    loop.enumerate(5);
    if (!loop.next(more)) return nullptr;
    if (more) py::release(loop.take());
    return PySequence_List(loop.into_iterator());
  });
}

TEST(Loops, RangesStayWithin64Bits) {
  py::Range range;
  EXPECT_FALSE(py::range(0, 5, 0, range));
  EXPECT_FALSE(py::range(0, INT64_MAX, 2, range));
  ASSERT_TRUE(py::range(INT64_MIN + 3, INT64_MIN, -1, range));
  ASSERT_TRUE(range.next());
  EXPECT_EQ(range.item(), INT64_MIN + 3);
  EXPECT_EQ(outcome(PySequence_List(range.into_iterator())), outcome_of("[2 - 2**63, 1 - 2**63]"));
}

}  // namespace
}  // namespace oracle
