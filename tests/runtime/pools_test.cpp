// Objects that are freed into the pools, and made from them, are like any others.
#include "oracle.h"

namespace oracle {
namespace {

Object instance_of(const char* type) {
  return py::new_instance(reinterpret_cast<PyTypeObject*>(evaluate(type)));
}

void bind(const char* variable, Object value) {
  PyDict_SetItemString(globals(), variable, value);
  py::release(value);
}

TEST(Pools, GiveInstancesWithNoAttributes) {
  run("class A: pass\nclass B: pass\n"
      "def filled(kind):\n made = kind(); made.x = 1.5; made.y = [made.x]; return made\n"
      "settled = [filled(kind) for kind in (A, B) * 40]");
  Object dead = evaluate("filled(A)");
  py::release(dead);
  Object reused = instance_of("B");
  EXPECT_EQ(reused, dead);
  bind("thing", reused);
  run("import gc; thing.y = 1; thing.z = 2; thing.w = 3");
  EXPECT_EQ(outcome_of("type(thing).__name__, vars(thing), gc.is_tracked(thing)"),
            "tuple ('B', {'y': 1, 'z': 2, 'w': 3}, True)");
}

TEST(Pools, LeaveFinalisersAndWeakReferencesWorking) {
  run("import weakref; log = []\nclass A: pass\n"
      "class Loud:\n def __init__(self, name): self.name = name\n"
      " def __del__(self): log.append(self.name)\n"
      "def holder():\n made = A(); made.p = Loud('p'); made.q = (Loud('r'), Loud('q')); return "
      "made\n"
      "def watched():\n made = A(); weakref.finalize(made, log.append, 'weak'); return made\n"
      "holder(); watched(); expected = log[:]; log.clear()");
  py::release(evaluate("holder()"));
  py::release(evaluate("watched()"));
  EXPECT_EQ(outcome_of("log"), outcome_of("expected"));
}

TEST(Pools, FreeLongChainsWithoutRecursion) {
  run("class A: pass\ndef chain():\n head = None\n for _ in range(300_000):\n"
      "  link = A(); link.next = (head,); head = link\n return head");
  Object type = evaluate("A");
  const Py_ssize_t references = Py_REFCNT(type);
  py::release(evaluate("chain()"));
  EXPECT_EQ(Py_REFCNT(type), references);
}

TEST(Pools, GiveTuplesThatHashAfreshAndAreCollected) {
  run("import gc\ndef hashed(*items):\n hash(items); return items");
  py::release(evaluate("hashed(1, 2)"));
  bind("numbers", py::make_tuple(py::box(3L), py::box(4L)));
  py::release(evaluate("hashed(1, 2)"));
  bind("holder", py::make_tuple(py::box(3L), py::make_list()));
  EXPECT_EQ(outcome_of("hash(numbers) == hash((3, 4)), gc.is_tracked(holder)"),
            "tuple (True, True)");
}

}  // namespace
}  // namespace oracle
