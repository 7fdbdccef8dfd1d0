// The errors for variables that are unbound.
#include "py2cpp/cells.h"

#include "py2cpp/flat_lists.h"
#include "support.h"

namespace py2cpp::runtime {

void raise_unbound(PyCodeObject* code, int slot) {
  rebox_all();  // Making an exception can start the collector.
  Object name = PyTuple_GET_ITEM(code->co_localsplusnames, slot);
  if (slot >= code->co_nlocalsplus - code->co_nfreevars) {
    support::raise_name_error(
        "cannot access free variable '%s' where it is not associated with a value in enclosing "
        "scope",
        name);
  } else {
    PyErr_Format(PyExc_UnboundLocalError,
                 "cannot access local variable '%U' where it is not associated with a value", name);
  }
}

}  // namespace py2cpp::runtime
