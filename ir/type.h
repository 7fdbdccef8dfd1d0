// Uniqued types. They describe both what a value is known to be and what it is predicted to be.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace py2cpp::ir {

/// KIND(Enumerator, name). The comments say what a type's arguments and name hold.
#define PY2CPP_TYPE_KINDS(KIND)                                                            \
  KIND(Never, "never") /* The bottom of the lattice. */                                    \
  KIND(Void, "void")                                                                       \
  /* Machine values. */                                                                    \
  KIND(I64, "i64")                                                                         \
  KIND(U64, "u64")                                                                         \
  KIND(F64, "f64")                                                                         \
  KIND(C128, "c128") /* Both parts are finite. */                                          \
  KIND(Bit, "bit")                                                                         \
  KIND(CodePoint, "code_point")                                                            \
  KIND(NpValue, "np_value") /* Of an np_scalar with this name. */                          \
  KIND(NpMixed, "np_mixed") /* Of an np_number with this name. */                          \
  KIND(Result, "result")    /* [machine type]: that, or an object. */                      \
  KIND(Method, "method")                                                                   \
  KIND(Loop, "loop")                                                                       \
  KIND(RangeLoop, "range_loop")                                                            \
  KIND(Fields, "fields")                                                                   \
  KIND(View, "view")          /* [machine type] */                                         \
  KIND(NpView, "np_view")     /* [np_value]; the name is the rank, in decimal. */          \
  KIND(NpLine, "np_line")     /* [np_value]; the name is fixed, dense or strided. */       \
  KIND(NpBackup, "np_backup") /* [np_value] */                                             \
  KIND(NpErrors, "np_errors")                                                              \
  KIND(NpTrial, "np_trial")                                                                \
  KIND(Items, "items") /* Of a buffer. */                                                  \
  KIND(Gil, "gil")                                                                         \
  KIND(State, "state")                                                                     \
  /* Types of C and C++. */                                                                \
  KIND(Scalar, "scalar")       /* The number type with this name, such as int32. */        \
  KIND(Array, "array")         /* [item]; the name is its length, in decimal. */           \
  KIND(Struct, "struct")       /* The one with this name in Module::classes. */            \
  KIND(Pointer, "pointer")     /* [pointee] */                                             \
  KIND(Signature, "signature") /* [result, parameters...] */                               \
  /* Objects. Those from None to Range are of exactly that class. */                       \
  KIND(Object, "object") /* The top of the lattice. */                                     \
  KIND(None, "none")                                                                       \
  KIND(Bool, "bool")                                                                       \
  KIND(Int, "int")   /* Fits int64_t. */                                                   \
  KIND(Word, "word") /* An int that fits uint64_t. */                                      \
  KIND(Big, "big")   /* An int of any size. */                                             \
  KIND(Float, "float")                                                                     \
  KIND(Complex, "complex")                                                                 \
  KIND(Char, "char") /* A str of length one. */                                            \
  KIND(Str, "str")                                                                         \
  KIND(Bytes, "bytes")   /* As a hint, or a bytearray. */                                  \
  KIND(List, "list")     /* [item]; in an annotation, a name such as int8. */              \
  KIND(Tuple, "tuple")   /* [item] */                                                      \
  KIND(Record, "record") /* [items...]: a tuple of fixed length. */                        \
  KIND(Set, "set")       /* [item] */                                                      \
  KIND(Dict, "dict")     /* [key, value] */                                                \
  KIND(Range, "range")                                                                     \
  KIND(Number, "number")            /* An int or a float. */                               \
  KIND(NpScalar, "np_scalar")       /* NumPy's scalar of the dtype with this name. */      \
  KIND(NpNumber, "np_number")       /* That, or a Python number that adapts to it. */      \
  KIND(NdArray, "ndarray")          /* [np_scalar] */                                      \
  KIND(Buffer, "buffer")            /* [item]: an array.array or a memoryview. */          \
  KIND(CheckedList, "checked_list") /* [item]: it is read as a list is. */                 \
  KIND(Sequence, "sequence")        /* [item]: anything that is indexed or iterated. */    \
  KIND(Iterable, "iterable")        /* [item] */                                           \
  KIND(Callable, "callable")        /* [result] */                                         \
  KIND(Optional, "optional")        /* [type] */                                           \
  KIND(Unbound, "unbound")          /* [type]: a local that may have no value. */          \
  KIND(Instance, "instance")        /* Of the class with this name, or of a subclass. */   \
  KIND(Class, "class")              /* The class with this name. */                        \
  KIND(Function, "function")        /* The function with this name. */                     \
  KIND(Bound, "bound")              /* The function with this name, bound to an object. */ \
  KIND(Cell, "cell")                /* The closure cell with this name. */                 \
  KIND(External, "external")        /* By dotted name: math, math.sqrt, builtins.len. */

enum class Kind : uint8_t {
#define KIND(enumerator, name) enumerator,
  PY2CPP_TYPE_KINDS(KIND)
#undef KIND
};

llvm::StringRef name_of(Kind kind);
std::optional<Kind> kind_named(llvm::StringRef name);

/// A handle on a type that lives as long as the process. Safe to use from any thread.
class Type {
 public:
  Type() : Type(Kind::Never) {}
  Type(Kind kind);  // NOLINT(google-explicit-constructor): a kind alone is a type.
  Type(Kind kind, llvm::ArrayRef<Type> arguments);
  static Type named(Kind kind, llvm::StringRef name, llvm::ArrayRef<Type> arguments = {});

  Kind kind() const;
  llvm::StringRef name() const;
  llvm::ArrayRef<Type> arguments() const;
  /// An argument that was left out is `object`.
  Type argument(size_t index) const;

  template <typename... Kinds>
  bool is(Kinds... kinds) const {
    return ((kind() == kinds) || ...);
  }
  bool is_object() const { return kind() >= Kind::Object; }
  bool is_machine() const { return kind() >= Kind::I64 && kind() <= Kind::NpMixed; }
  bool is_integer() const { return is(Kind::Int, Kind::Word, Kind::Big); }
  /// Whether a value holds a reference that has to be released.
  bool is_counted() const {
    return is_object() || is(Kind::Method, Kind::Loop, Kind::Result, Kind::Gil);
  }
  /// Whether freeing such an object runs no code, so that nobody sees when it happens.
  bool is_inert() const;

  /// The object type of a machine type, and the reverse: `never` if there is none.
  Type boxed() const;
  Type unboxed() const;
  /// What is left when None and unboundness are ruled out.
  Type present() const;
  /// What iterating over such an object gives.
  Type item() const;

  /// Such as `dict[str, list[instance "Body"]]`.
  std::string str() const;

  bool operator==(const Type&) const = default;

 private:
  struct Node;
  static const Node* intern(Kind kind, llvm::ArrayRef<Type> arguments, llvm::StringRef name);
  explicit Type(const Node* node) : node_(node) {}

  const Node* node_;
};

/// The least type that covers both. Deep nesting is cut off, so repeated joins come to rest.
Type join(Type left, Type right);

/// The type that a word of the operation table stands for, such as i64 for `int`.
Type type_of_word(llvm::StringRef word);

}  // namespace py2cpp::ir
