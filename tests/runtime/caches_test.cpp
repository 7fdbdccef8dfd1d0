// The caches of attributes, globals and builtins notice every change.
#include "oracle.h"

namespace oracle {
namespace {

/// Makes each change in turn, and reads `thing.x` through one site, cold and then warm.
void check_reads(std::initializer_list<const char*> changes) {
  Object x = name("x");
  py::Attribute site(x);
  for (const char* change : changes) {
    run(change);
    Object thing = evaluate("thing");
    for (int round = 0; round < 2; ++round) {
      EXPECT_EQ(outcome(py::get_attr(thing, site)), outcome_of("thing.x")) << change;
      const py::Method method = py::load_method(thing, site);
      EXPECT_EQ(
          outcome(method.wants_receiver ? PyMethod_New(method.callable, thing) : method.callable),
          outcome_of("thing.x"))
          << change;
    }
  }
}

TEST(Attributes, OfInstances) {
  check_reads({"class A: pass\nthing = A()", "A.x = lambda self: 0", "thing.x = 1", "del thing.x",
               "A.x = 2", "thing.x = 3", "A.x = property(lambda self: 4)", "del A.x",
               "vars(thing)['x'] = 5", "thing.__dict__ = {'x': 6, 7: 8}", "thing = A()",
               "A.__getattr__ = lambda self, name: 9", "thing.x = 10",
               "A.__getattribute__ = lambda self, name: 11"});
}

TEST(Attributes, OfInstancesThatHaveBeenGivenADict) {
  check_reads({"class A:\n def x(self): pass\nthing = A(); vars(thing)", "thing.y = 0",
               "vars(thing)['x'] = 1", "thing.x = 2", "del vars(thing)['x']",
               "vars(thing).clear()"});
}

TEST(Attributes, WhoseClassBecomesADescriptor) {
  check_reads({"class D: pass\nclass A: x = D()\nthing = A()", "thing.x = 1",
               "D.__get__ = lambda *_: 2", "D.__set__ = lambda *_: None"});
}

TEST(Attributes, OfAClassWhoseValueBecomesADescriptor) {
  check_reads({"class D: pass\nclass thing: x = D()", "D.__get__ = lambda *_: 2", "thing.x = 3"});
}

TEST(Attributes, OfOtherLayouts) {
  check_reads({"class A: __slots__ = 'w', 'x'\nthing = A()", "thing.x = 1",
               "thing = collections.namedtuple('P', 'w x')(2, 3)",
               "thing = tuple.__new__(type(thing))", "thing = ValueError(); thing.x = 4",
               "class A(tuple): pass\nthing = A((1, 2)); thing.x = 5",
               "class A(list): pass\nthing = A()", "thing.x = 6"});
}

TEST(Attributes, OfClassesAndModules) {
  check_reads({"class M(type): pass\nclass thing(metaclass=M): x = 1", "thing.x = classmethod(len)",
               "M.x = property(lambda self: 2)", "thing = types.ModuleType('m')", "thing.x = 3",
               "thing.x = 4", "del thing.x", "thing.__getattr__ = lambda name: 5"});
}

Object x_name = nullptr;
py::Field x_field(x_name);
py::Shape<py::Use::Write, x_field> shape;

py::Fields fields_of(Object object) {
  x_name = name("x");
  return shape.of(object);
}

Object peek_x(Object object) { return py::peek_field(fields_of(object), object, x_field); }

bool update_x(Object object, double value) {
  return py::update_field(fields_of(object), object, x_field, value);
}

TEST(Attributes, OfClassesThatDisagreeOnTheirPlace) {
  for (const char* body : {"pass", "__slots__ = 'x', 'w'", "__slots__ = 'a', 'w', 'x'"}) {
    for (const char* stores : {"thing.x = 1; thing.w = 2", "thing.w = 3; thing.x = 4"}) {
      run(std::string("class A: ") + body + "\nthing = A(); " + stores);
      EXPECT_EQ(peek_x(evaluate("thing")), evaluate("thing.x")) << body << stores;
    }
  }
}

TEST(Attributes, AreStoredInOrder) {
  Object y = name("y");
  py::Attribute y_site(y);
  run("class A: pass");
  for (const char* change : {"", "", "thing.z = 0", "vars(thing)", "thing.x = 'old'"}) {
    const std::string make = std::string("thing = A()\n") + change;
    run(make + "\ntwin = thing; twin.y = None; twin.x = 2.5\n" + make);
    ASSERT_TRUE(py::init_field(evaluate("thing"), y_site, Py_None));
    ASSERT_TRUE(update_x(evaluate("thing"), 1.5));
    ASSERT_TRUE(update_x(evaluate("thing"), 2.5));
    EXPECT_EQ(outcome_of("vars(thing)"), outcome_of("vars(twin)")) << change;
  }
}

TEST(Attributes, GuardsMissWhereCodeWouldRun) {
  Object x = name("x");
  py::Attribute site(x);
  run("class A: pass\nthing = A(); thing.x = []");
  Object thing = evaluate("thing");
  EXPECT_FALSE(update_x(thing, 1.5));
  EXPECT_FALSE(py::init_field(thing, site, Py_None));
  run("thing.x = 0; A.__setattr__ = lambda *_: None");
  EXPECT_FALSE(update_x(thing, 1.5));
  run("A.x = property(lambda self: 1)");
  EXPECT_EQ(outcome(peek_x(thing)), "miss");
}

TEST(Globals, FollowRebinding) {
  static Object values[1];
  static struct {
    py::GlobalCache globals{values};
  } module;
  Object text = name("probe");
  const py::Global probe(module, 0, text);
  ASSERT_TRUE(module.globals.attach(globals(), PyEval_GetBuiltins()));
  for (const char* change :
       {"", "__builtins__.probe = 1", "probe = 2", "globals()['pro' + str('be')] = 3", "del probe",
        "__builtins__.probe = 4", "del __builtins__.probe"}) {
    run(change);
    EXPECT_EQ(outcome(py::load_global(probe)), outcome_of("probe")) << change;
  }
  for (Object value : each("range(3)")) {
    ASSERT_TRUE(py::store_global(probe, value));
    EXPECT_EQ(py::peek_global(probe), value);
    EXPECT_EQ(evaluate("probe"), value);
  }
  ASSERT_TRUE(py::delete_global(probe));
  EXPECT_EQ(outcome(py::peek_global(probe)), "miss");
}

TEST(Builtins, AreKnownByTheirDefinition) {
  EXPECT_FALSE(py::expect_builtin(evaluate("__import__('cmath').sqrt"), py::builtin::math_sqrt));
  EXPECT_FALSE(py::expect_builtin(evaluate("operator.abs"), py::builtin::abs));
  EXPECT_FALSE(py::expect_builtin(evaluate("max"), py::builtin::min));
  EXPECT_TRUE(py::expect_builtin(evaluate("math.sqrt"), py::builtin::math_sqrt));
  EXPECT_TRUE(py::expect_builtin(evaluate("abs"), py::builtin::abs));
}

}  // namespace
}  // namespace oracle
