// Every pass. Each has a file of its name that says how it works; pipeline.cpp has their order.
#pragma once

#include "ir/module.h"

namespace py2cpp::ir {

void simplify(const Module& module, Function& function);
void remove_dead(const Module& module, Function& function);
void remove_dead_but_starts(const Module& module, Function& function);
void find_constructors(Module& module);
void predict(Module& module);
void choose_signature(const Module& module, Function& function);
void specialise(Module& module);
void forward_stores(const Module& module, Function& function);
void inline_calls(Module& module);
void skip_temporaries(const Module& module, Function& function);
void dissolve_objects(const Module& module, Function& function);
void unbox_variables(const Module& module, Function& function);
void narrow_integers(const Module& module, Function& function);
void hoist_nests(const Module& module, Function& function);
void hoist_guards(const Module& module, Function& function);
void reuse_values(const Module& module, Function& function);
void find_rotations(const Module& module, Function& function);
void lower_variables(const Module& module, Function& function);
void share_exits(const Module& module, Function& function);
void guard_nans(const Module& module, Function& function);
void drop_checkpoints(const Module& module, Function& function);
void guard_numpy_nans(const Module& module, Function& function);
void release_gil(const Module& module, Function& function);
void try_rounds(const Module& module, Function& function);
void fuse_lists(const Module& module, Function& function);
void pack_lists(Module& module);
void flatten_lists(const Module& module, Function& function);
void peel_loops(const Module& module, Function& function);
void mine_strips(const Module& module, Function& function);
void count_references(const Module& module, Function& function);

}  // namespace py2cpp::ir
