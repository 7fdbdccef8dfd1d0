// Predicts which attributes of a class live on its instances, and what each holds.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "frontend/preloader/annotations.h"
#include "frontend/preloader/names.h"
#include "frontend/preloader/values.h"
#include "ir/module.h"

namespace py2cpp::frontend {

/// What a method's first parameter is.
enum class Receiver : uint8_t { None, Instance, Class };

Receiver receiver_of(Names& names, const Scope& function);

class ClassShapes {
 public:
  ClassShapes(const Syntax& syntax, Names& names, Annotations& annotations, Values& values);

  ir::Class shape_of(const Scope& cls);

 private:
  /// What one class, apart from its bases, says about an attribute.
  struct Attribute {
    ir::Type declared;
    bool is_stored = false;      ///< On instances, at least sometimes.
    bool is_certain = false;     ///< On every instance that has been initialised.
    bool is_updated = false;     ///< By a method other than __init__.
    bool has_default = false;    ///< The class holds a plain value under the name.
    bool is_descriptor = false;  ///< The class holds something that may take over reading it.
  };
  struct Facts {
    std::map<std::string, Attribute> attributes;
    std::vector<const Scope*> lineage;  ///< Itself first.
    std::vector<const Scope*> heirs;
  };

  void note_body(const Scope& cls);
  void note_method(const Scope& method);
  bool is_dataclass_field(const Bindings& variable, const Scope& cls);
  bool may_be_descriptor(const Binding& binding, const Scope& cls);
  Attribute inherited(const Scope& cls, const std::string& name);
  bool is_field(const Scope& cls, const std::string& name);
  ir::Type field_type(const Scope& cls, const std::string& name);
  ir::Type member_type(const Scope& cls, const std::string& name);
  void add_enum_members(const Scope& cls, ir::Class& shape);
  std::vector<std::string> dataclass_arguments(const Scope& cls);
  bool stores_plainly(const Scope& cls);

  Names& names_;
  Annotations& annotations_;
  Values& values_;
  std::map<const Scope*, Facts> facts_;
};

}  // namespace py2cpp::frontend
