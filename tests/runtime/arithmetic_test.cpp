// Machine arithmetic gives Python's result, and misses exactly where it cannot.
#include "oracle.h"

namespace oracle {
namespace {

constexpr const char* ints =
    "sign * (base + nudge) for base in (0, 3, 7, 62, 256, 1024, 2**30, 2**31, 3037000499, 2**53, "
    "3**36, 2**60, 2**62, 2**63, 2**64, 2**90) for nudge in (-1, 0, 1, 2) for sign in (1, -1)";
constexpr const char* floats =
    "sign * size for size in (0.0, 5e-324, 1e-300, 0.1, 0.49999999999999994, 0.5, 1.0, 1.5, 2.0, "
    "2.5, 3.0, 709.0, 710.0, 2.0**52 - 0.5, 2.0**53, 2.0**63 - 1024, 2.0**64, 1e308, math.inf, "
    "math.nan) for sign in (1, -1)";

template <typename T>
std::span<Object> samples() {
  static const auto values = each(std::same_as<T, double> ? floats : ints);
  return values;
}

/// What Python gives, or "miss" if that is an exception or does not unbox as an R.
template <typename R>
std::string expected(Object function, py::Objects arguments) {
  Object result = PyObject_Vectorcall(function, arguments.begin(), arguments.size(), nullptr);
  PyErr_Clear();
  R value{};
  return result && py::unbox(result, value) ? outcome(result) : "miss";
}

template <typename A, typename R>
void check_unary(const char* reference, bool (*operation)(A, R&)) {
  Object function = evaluate(reference);
  for (Object a : samples<A>()) {
    A x{};
    R result{};
    if (!py::unbox(a, x)) continue;
    EXPECT_EQ(outcome(operation(x, result) ? py::box(result) : nullptr), expected<R>(function, {a}))
        << reference << " " << show({a});
  }
}

template <typename A, typename B, typename R>
void check_binary(const char* reference, bool (*operation)(A, B, R&)) {
  Object function = evaluate(reference);
  for (Object a : samples<A>()) {
    for (Object b : samples<B>()) {
      A x{};
      B y{};
      R result{};
      if (!py::unbox(a, x) || !py::unbox(b, y)) continue;
      ASSERT_EQ(outcome(operation(x, y, result) ? py::box(result) : nullptr),
                expected<R>(function, {a, b}))
          << reference << " " << show({a, b});
    }
  }
}

constexpr auto check_ints = check_binary<int64_t, int64_t, int64_t>;
constexpr auto check_floats = check_binary<double, double, double>;

TEST(Boxes, HoldExactlyTheIntsThatFit) {
  Object as_int = evaluate("lambda n: n if -2**63 <= n < 2**63 else None");
  Object as_word = evaluate("lambda n: n if 0 <= n < 2**64 else None");
  Object masked = evaluate("lambda n: n % 2**64");
  for (Object number : samples<int64_t>()) {
    int64_t value = 0;
    uint64_t word = 0;
    EXPECT_EQ(outcome(py::unbox(number, value) ? py::box(value) : py::retain(Py_None)),
              outcome_of(as_int, {number}));
    EXPECT_EQ(outcome(py::unbox(number, word) ? py::box(word) : py::retain(Py_None)),
              outcome_of(as_word, {number}));
    EXPECT_EQ(outcome(py::box(py::low_bits(number))), outcome_of(masked, {number}));
  }
}

TEST(Boxes, TakeExactTypesOnly) {
  int64_t integer = 0;
  double real = 0;
  char32_t letter = 0;
  EXPECT_FALSE(py::unbox(Py_True, integer));
  EXPECT_FALSE(py::unbox(evaluate("1"), real));
  EXPECT_FALSE(py::unbox(evaluate("type('Real', (float,), {})()"), real));
  EXPECT_FALSE(py::unbox_non_nan(evaluate("math.nan"), real));
  EXPECT_FALSE(py::unbox(evaluate("'ab'"), letter));
}

TEST(Boxes, AreReusedOnlyWhenNothingElseHasThem) {
  run("shared = float('1.5'); numbers = [shared, float('2.5'), int('5000'), []]");
  Object numbers = evaluate("numbers");
  Object unshared = py::list_at(numbers, 1);
  EXPECT_TRUE(py::update_item(numbers, 0, 3.5));
  EXPECT_TRUE(py::update_item(numbers, 1, 4.5));
  EXPECT_TRUE(py::update_item(numbers, -2, int64_t{1} << 40));
  EXPECT_FALSE(py::update_item(numbers, 3, true));
  EXPECT_FALSE(py::update_item(numbers, 4, true));
  EXPECT_EQ(py::list_at(numbers, 1), unshared);
  EXPECT_EQ(outcome_of("shared, numbers"), "tuple (1.5, [3.5, 4.5, 1099511627776, []])");
}

TEST(Ints, Arithmetic) {
  check_ints("operator.add", py::add);
  check_ints("operator.sub", py::sub);
  check_ints("operator.mul", py::mul);
  check_ints("operator.floordiv", py::floor_div);
  check_ints("operator.mod", py::mod);
  check_ints("lambda a, b: a ** b if b < 99 or abs(a) < 2 else None", py::pow);
  check_binary<int64_t, int64_t, double>("operator.truediv", py::true_div);
  check_unary<int64_t, int64_t>("operator.neg", py::neg);
  check_unary<int64_t, int64_t>("abs", py::abs);
}

TEST(Ints, Shifts) {
  check_ints("lambda a, b: a << min(b, 99)", py::lshift);
  check_ints("operator.rshift", py::rshift);
}

TEST(Ints, ProductsWiderThanTheirModulus) {
  check_ints("lambda a, b: a * (2**62 + 5) % b", [](int64_t a, int64_t b, int64_t& result) {
    return py::mul_mod(a, (int64_t{1} << 62) + 5, b, result);
  });
}

TEST(Words, Arithmetic) {
  check_binary<uint64_t, int64_t, uint64_t>("operator.rshift", py::word_rshift);
  check_binary<uint64_t, int64_t, int64_t>("operator.mod", py::word_mod);
  check_unary<int64_t, uint64_t>("operator.pos", py::to_word);
}

TEST(Bigs, Products) {
  Object multiply = evaluate("operator.mul");
  const auto numbers = each("[" + std::string(ints) + "] + [7**500, 1 - 2**2100, 3**2000]");
  for (Object a : numbers) {
    for (Object b : numbers) ASSERT_EQ(outcome(py::big_mul(a, b)), outcome_of(multiply, {a, b}));
  }
}

TEST(Bigs, MissInsteadOfRaising) {
  EXPECT_EQ(outcome(py::big_lshift(evaluate("1"), -1)), "miss");
  EXPECT_EQ(outcome(py::big_lshift(evaluate("1"), INT64_MAX)), "miss");
}

TEST(Floats, Arithmetic) {
  check_floats("operator.truediv", py::true_div);
  check_floats("operator.floordiv", py::floor_div);
  check_floats("operator.mod", py::mod);
  check_floats("operator.pow", py::pow);
  check_floats("min",
               [](double a, double b, double& result) { return result = py::min(a, b), true; });
  check_floats("max",
               [](double a, double b, double& result) { return result = py::max(a, b), true; });
}

TEST(Floats, Rounding) {
  check_unary<double, int64_t>("int", py::truncate);
  check_unary<double, int64_t>("round", py::round);
  check_unary<double, int64_t>("math.floor", py::floor);
  check_unary<double, int64_t>("math.ceil", py::ceil);
}

TEST(Floats, Functions) {
  check_unary<double, double>("math.sqrt", py::sqrt);
  check_unary<double, double>("math.sin", py::sin);
  check_unary<double, double>("math.cos", py::cos);
  check_unary<double, double>("math.exp", py::exp);
  check_unary<double, double>("math.log", py::log);
}

}  // namespace
}  // namespace oracle
