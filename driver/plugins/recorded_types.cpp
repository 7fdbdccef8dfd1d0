// Functions are known by name, since a plugin replaces the objects.
#include "driver/plugins/recorded_types.h"

namespace py2cpp::driver::protocol {
namespace {

template <typename Map>
typename Map::mapped_type value_or_default(const Map& map, const typename Map::key_type& key) {
  const auto found = map.find(key);
  return found == map.end() ? typename Map::mapped_type() : found->second;
}

}  // namespace

RecordedTypes RecordedTypes::declared_in(const ir::Module& module) {
  RecordedTypes types;
  for (const auto& function : module.functions) {
    types.results_[function->name] = function->result_hint;
    std::vector<ir::Type>& locals = types.locals_[function->name];
    for (const ir::Local& local : function->locals) {
      const bool is_cell = local.hint.is(ir::Kind::Cell);
      locals.push_back(is_cell ? value_or_default(module.cells, local.hint.name().str())
                               : local.hint);
    }
  }
  for (const auto& [owner, declaration] : module.classes) {
    for (const auto& [name, hint] : declaration.fields) types.fields_[{owner, name}] = hint;
  }
  return types;
}

RecordedTypes RecordedTypes::inferred_in(const ir::Module& module) {
  // `predict` has updated the hints of parameters, results, cells and fields in place.
  RecordedTypes types = declared_in(module);
  for (const auto& function : module.functions) {
    std::vector<ir::Type>& locals = types.locals_[function->name];
    function->for_each_op([&](const ir::Op* op) {
      if (!op->is(ir::Opcode::StoreLocal) || op->hint.present().is(ir::Kind::Cell)) return;
      if (function->locals[op->number].hint.is(ir::Kind::Cell)) return;
      // An inlined comprehension puts back what its variable held, which may be nothing.
      const ir::Type stored = op->hint.is(ir::Kind::Unbound) ? op->hint.argument(0) : op->hint;
      locals[op->number] = ir::join(locals[op->number], stored);
    });
  }
  return types;
}

ir::Type RecordedTypes::local(const ir::Function& function, size_t slot) const {
  const auto found = locals_.find(function.name);
  return found != locals_.end() && slot < found->second.size() ? found->second[slot] : ir::Type();
}

ir::Type RecordedTypes::result(const ir::Function& function) const {
  return value_or_default(results_, function.name);
}

ir::Type RecordedTypes::field(const std::string& owner, const std::string& name) const {
  return value_or_default(fields_, {owner, name});
}

}  // namespace py2cpp::driver::protocol
