// A copy lives in another extension than its header's module does, so it must touch no state.
#include "driver/binding/purity.h"

#include <llvm/ADT/DepthFirstIterator.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/Analysis/CFG.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/Analysis/VectorUtils.h>
#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Verifier.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Transforms/IPO/GlobalDCE.h>
#include <llvm/Transforms/IPO/Internalize.h>
#include <llvm/Transforms/Utils/Local.h>

#include "driver/cache.h"

namespace py2cpp::driver {
namespace {

using llvm::dyn_cast;
using llvm::isa;
using Blocks = llvm::df_iterator_default_set<llvm::BasicBlock*>;

/// They change nothing but errno, which does not last from one call of Python's to the next.
constexpr llvm::StringLiteral math_functions[] = {
    "acos", "acosh",     "asin",  "asinh", "atan", "atan2", "atanh", "cbrt",
    "cos",  "cosh",      "erf",   "erfc",  "exp",  "exp2",  "expm1", "fdim",
    "fma",  "fmod",      "hypot", "ldexp", "log",  "log10", "log1p", "log2",
    "pow",  "remainder", "sin",   "sinh",  "sqrt", "tan",   "tanh",  "tgamma"};

/// Its name for doubles, or nothing if the call is of something else.
llvm::StringRef math_function_of(const llvm::CallInst& call) {
  const llvm::Function* callee = call.getCalledFunction();
  if (!callee || !callee->isDeclaration()) return "";
  const llvm::StringRef name = callee->getName().drop_back(call.getType()->isFloatTy() ? 1 : 0);
  const bool is_math =
      call.getType()->isFloatingPointTy() && llvm::is_contained(math_functions, name);
  return is_math ? name : "";
}

bool is_only_read(const llvm::User* user) {
  return isa<llvm::LoadInst>(user) ||
         (isa<llvm::GetElementPtrInst>(user) && llvm::all_of(user->users(), is_only_read));
}

/// A table of numbers can be copied too, as long as its address does not matter.
bool can_be_copied(const llvm::Use& use) {
  const auto* constant = dyn_cast<llvm::Constant>(use.get());
  const auto* call = dyn_cast<llvm::CallBase>(use.getUser());
  if (!constant || (call && call->isCallee(&use))) return true;
  if (!constant->needsRelocation()) return !isa<llvm::ConstantExpr>(constant);
  const auto* table = dyn_cast<llvm::GlobalVariable>(llvm::getUnderlyingObject(constant));
  const bool is_source = isa<llvm::MemCpyInst>(use.getUser()) && use.getOperandNo() == 1;
  return table && table->isConstant() && table->hasDefinitiveInitializer() &&
         !table->getInitializer()->needsRelocation() && (is_source || is_only_read(use.getUser()));
}

/// A local of the copy's, or its result.
bool is_private(const llvm::Value* address, const llvm::Function& copy) {
  const llvm::Value* object = llvm::getUnderlyingObject(address);
  return isa<llvm::AllocaInst>(object) || object == copy.getArg(0);
}

bool only_computes(const llvm::CallInst& call) {
  const auto* intrinsic = dyn_cast<llvm::IntrinsicInst>(&call);
  if (!intrinsic) return !math_function_of(call).empty();
  if (const auto* fill = dyn_cast<llvm::MemIntrinsic>(intrinsic))
    return !fill->isVolatile() && is_private(fill->getRawDest(), *call.getFunction());
  // Whether this one rounds once or twice depends on the code around it.
  if (intrinsic->getIntrinsicID() == llvm::Intrinsic::fmuladd) return false;
  return intrinsic->isAssumeLikeIntrinsic() || isa<llvm::BinaryOpIntrinsic>(intrinsic) ||
         llvm::isTriviallyVectorizable(intrinsic->getIntrinsicID());
}

bool is_pure(const llvm::Instruction& step) {
  if (!llvm::all_of(step.operands(), can_be_copied) || isa<llvm::IntToPtrInst>(step)) return false;
  if (isa<llvm::FPMathOperator>(step) && step.getFastMathFlags().any()) return false;
  if (const auto* load = dyn_cast<llvm::LoadInst>(&step)) return load->isSimple();
  if (const auto* store = dyn_cast<llvm::StoreInst>(&step))
    return store->isSimple() && is_private(store->getPointerOperand(), *step.getFunction());
  if (const auto* call = dyn_cast<llvm::CallInst>(&step)) return only_computes(*call);
  if (step.isTerminator()) return isa<llvm::BranchInst, llvm::SwitchInst, llvm::ReturnInst>(step);
  return !step.mayReadOrWriteMemory();
}

/// Keeps Clang from computing anything in another way for the sake of some caller's constants.
void pin_down(llvm::Instruction& step) {
  step.dropPoisonGeneratingAnnotations();
  auto* call = dyn_cast<llvm::CallInst>(&step);
  if (!call || math_function_of(*call).empty()) return;
  call->setDoesNotAccessMemory();
  if (math_function_of(*call) != "sqrt") call->addFnAttr(llvm::Attribute::NoBuiltin);
}

/// Has each way that cannot return give false, for the header's module to make the call. Says
/// whether there are any.
bool cut_off_failures(llvm::Function& copy, const Blocks& returning) {
  llvm::LLVMContext& context = copy.getContext();
  auto* failure = llvm::BasicBlock::Create(context, "", &copy);
  llvm::ReturnInst::Create(context, llvm::ConstantInt::getFalse(context), failure);
  for (llvm::BasicBlock& block : copy) {
    if (!returning.contains(&block)) continue;
    for (llvm::BasicBlock* next : llvm::to_vector(llvm::successors(&block))) {
      if (!returning.contains(next) && !isa<llvm::UnreachableInst>(next->front()))
        block.getTerminator()->replaceSuccessorWith(next, failure);
    }
  }
  const bool can_fail = !failure->use_empty();
  llvm::removeUnreachableBlocks(copy);
  copy.setPersonalityFn(nullptr);
  return can_fail;
}

ir::Purity make_pure(llvm::Function& copy) {
  Blocks returning;
  for (llvm::BasicBlock& last : copy) {
    if (!isa<llvm::ReturnInst>(last.getTerminator())) continue;
    for (const llvm::BasicBlock* block : llvm::inverse_depth_first_ext(&last, returning)) {
      if (!llvm::all_of(*block, is_pure)) return ir::Purity::None;
    }
  }
  if (returning.empty()) return ir::Purity::None;
  const bool can_fail = cut_off_failures(copy, returning);
  for (llvm::BasicBlock& block : copy) llvm::for_each(block, pin_down);
  llvm::SmallVector<std::pair<const llvm::BasicBlock*, const llvm::BasicBlock*>> loops;
  llvm::FindFunctionBackedges(copy, loops);
  return can_fail || !loops.empty() ? ir::Purity::Reads : ir::Purity::Simple;
}

/// A variable that nothing here writes would be taken for a constant.
void forget_state(llvm::Module& module) {
  llvm::StripDebugInfo(module);
  module.setSourceFileName("");
  module.setModuleInlineAsm("");
  for (llvm::GlobalVariable& variable : llvm::make_early_inc_range(module.globals())) {
    if (variable.hasAppendingLinkage()) {
      variable.eraseFromParent();
    } else if (!variable.isConstant()) {
      variable.setInitializer(nullptr);
      variable.setComdat(nullptr);
      variable.setLinkage(llvm::GlobalValue::ExternalLinkage);
    }
  }
}

/// Drops all that the calls do not need.
void keep_only(llvm::Module& module, const llvm::StringSet<>& symbols, bool optimise) {
  llvm::internalizeModule(
      module, [&](const llvm::GlobalValue& each) { return symbols.contains(each.getName()); });
  llvm::LoopAnalysisManager loops;
  llvm::FunctionAnalysisManager functions;
  llvm::CGSCCAnalysisManager components;
  llvm::ModuleAnalysisManager modules;
  llvm::PassBuilder builder;
  builder.registerModuleAnalyses(modules);
  builder.registerCGSCCAnalyses(components);
  builder.registerFunctionAnalyses(functions);
  builder.registerLoopAnalyses(loops);
  builder.crossRegisterProxies(loops, functions, components, modules);
  llvm::ModulePassManager passes;
  passes.addPass(llvm::GlobalDCEPass());
  if (optimise) {
    passes.addPass(builder.buildModuleSimplificationPipeline(llvm::OptimizationLevel::O2,
                                                             llvm::ThinOrFullLTOPhase::None));
  }
  passes.run(module, modules);
}

std::string bitcode_of(const llvm::Module& module) {
  std::string bytes;
  llvm::raw_string_ostream out(bytes);
  llvm::WriteBitcodeToFile(module, out);
  return bytes;
}

/// Null if no call is pure.
std::unique_ptr<llvm::Module> find_pure(llvm::StringRef bitcode, llvm::LLVMContext& context,
                                        llvm::MutableArrayRef<bindings::DirectCall> calls) {
  std::unique_ptr<llvm::Module> module;
  if (llvm::errorToBool(llvm::parseBitcodeFile({bitcode, ""}, context).moveInto(module)))
    return nullptr;
  forget_state(*module);
  if (llvm::verifyModule(*module)) return nullptr;  // Such as an alias of a variable.
  llvm::StringSet<> symbols;
  for (const bindings::DirectCall& call : calls) symbols.insert(call.symbol);
  keep_only(*module, symbols, /*optimise=*/true);
  for (bindings::DirectCall& call : calls) {
    if (llvm::Function* copy = module->getFunction(call.symbol)) call.purity = make_pure(*copy);
    if (call.purity == ir::Purity::None) symbols.erase(call.symbol);
  }
  keep_only(*module, symbols, /*optimise=*/false);
  return symbols.empty() ? nullptr : std::move(module);
}

}  // namespace

std::string extract_pure_copies(llvm::StringRef bitcode, llvm::StringRef module_name,
                                llvm::MutableArrayRef<bindings::DirectCall> calls) {
  constexpr size_t tag_length = 12;
  llvm::LLVMContext context;
  const std::unique_ptr<llvm::Module> module = find_pure(bitcode, context, calls);
  const std::string tag = digest({module_name.str(), bindings::describe_direct_calls(calls),
                                  module ? bitcode_of(*module) : ""})
                              .substr(0, tag_length);
  for (bindings::DirectCall& call : calls) {
    llvm::Function* copy = module ? module->getFunction(call.symbol) : nullptr;
    call.symbol += "_" + tag;
    if (copy) copy->setName(call.symbol);
  }
  return module ? bitcode_of(*module) : "";
}

}  // namespace py2cpp::driver
