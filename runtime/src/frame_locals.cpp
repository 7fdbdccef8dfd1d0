// From 3.13, frame.f_locals writes straight into the frame, where compiled code keeps values that
// it has borrowed or whose types it has checked. So a running compiled frame gives a copy instead,
// and a generator whose locals have been handed out is left to the interpreter.

#include "frames.h"
#include "generators.h"
#include "internals.h"

namespace py2cpp::runtime {

#if PY2CPP_SINCE(13)
namespace {

PyGetSetDef original;

Object get_locals(Object object, void* closure) {
  Reference proxy(original.get(object, closure));
  InterpreterFrame& frame = frame_of(reinterpret_cast<PyFrameObject*>(object));
  // A top-level loop's locals are the module's globals, which anything may write to.
  if (proxy && frame.is_compiled() && proxy.get() != frame.globals) {
    return PyObject_CallOneArg(to_object(&PyDict_Type), proxy.get());
  }
  if (frame.owner == InterpreterFrame::Owner::Generator && is_waiting(generator_of(frame))) {
    set_body(generator_of(frame), nullptr);
  }
  return proxy.release();
}

}  // namespace

bool guard_frame_locals() {
  const Reference descriptor(PyObject_GetAttrString(to_object(&PyFrame_Type), "f_locals"));
  if (!descriptor) return false;
  PyGetSetDef*& definition = reinterpret_cast<PyGetSetDescrObject*>(descriptor.get())->d_getset;
  original = *definition;
  static PyGetSetDef guarded = {original.name, get_locals, original.set, original.doc,
                                original.closure};
  definition = &guarded;
  return true;
}
#else
bool guard_frame_locals() { return true; }
#endif

}  // namespace py2cpp::runtime
