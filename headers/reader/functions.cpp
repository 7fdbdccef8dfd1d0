// Reads functions, methods, constructors and operators.
#include "headers/reader/reader.h"
#include "headers/reader/spelling.h"

namespace py2cpp::headers {
namespace {

using Form = Function::Form;

struct OperatorName {
  llvm::StringLiteral token;
  llvm::StringLiteral binary;
  llvm::StringLiteral reflected;
  llvm::StringLiteral unary = "";
};

constexpr OperatorName operator_names[] = {
    {"+", "add", "radd", "pos"}, {"-", "sub", "rsub", "neg"},
    {"*", "mul", "rmul"},        {"/", "truediv", "rtruediv"},
    {"%", "mod", "rmod"},        {"&", "and", "rand"},
    {"|", "or", "ror"},          {"^", "xor", "rxor"},
    {"<<", "lshift", "rlshift"}, {">>", "rshift", "rrshift"},
    {"~", "", "", "invert"},     {"==", "eq", "eq"},
    {"!=", "ne", "ne"},          {"<", "lt", "gt"},
    {"<=", "le", "ge"},          {">", "gt", "lt"},
    {">=", "ge", "le"}};

const OperatorName* find_operator(llvm::StringRef token) {
  const auto* found =
      llvm::find_if(operator_names, [&](const auto& row) { return row.token == token; });
  return found == std::end(operator_names) ? nullptr : found;
}

/// Whether it serves C++'s handling of values, and is no part of what the class offers.
bool is_plumbing(const clang::FunctionDecl& function) {
  const auto* constructor = llvm::dyn_cast<clang::CXXConstructorDecl>(&function);
  const auto* method = llvm::dyn_cast<clang::CXXMethodDecl>(&function);
  return function.isDeleted() ||
         llvm::isa<clang::CXXDestructorDecl, clang::CXXDeductionGuideDecl>(function) ||
         (constructor && constructor->isMoveConstructor()) ||
         (method && (method->isCopyAssignmentOperator() || method->isMoveAssignmentOperator()));
}

std::string parameter_name(const clang::FunctionDecl& function, unsigned index) {
  for (const clang::FunctionDecl* each : function.getFirstDecl()->redecls()) {
    const llvm::StringRef name = each->getParamDecl(index)->getName();
    // Python would take a name that starts with two underscores to be private.
    if (!name.ltrim('_').empty())
      return python_name(name.starts_with("__") ? name.ltrim('_') : name);
  }
  return "arg" + std::to_string(index);
}

/// A friend that is declared only in its class is found through its arguments, or not at all.
bool is_hidden_friend(const clang::FunctionDecl& function) {
  return llvm::all_of(function.redecls(),
                      [](const auto* each) { return each->getFriendObjectKind(); });
}

/// Whether C++ would find no argument better for one of these parameters than for the other.
bool are_tied(const clang::ParmVarDecl* first, const clang::ParmVarDecl* second) {
  const auto plain = [](clang::QualType type) {
    const bool is_const_reference =
        type->isReferenceType() && type->getPointeeType().isConstQualified();
    return (is_const_reference ? type->getPointeeType() : type)
        .getCanonicalType()
        .getUnqualifiedType();
  };
  return plain(first->getType()) == plain(second->getType());
}

/// Whether a call with all of its arguments would be ambiguous, as with f(int) and f(int, int = 0).
bool has_twin(const clang::FunctionDecl& function) {
  const auto qualifiers = [](const clang::FunctionDecl& each) {
    const auto& type = *each.getType()->castAs<clang::FunctionProtoType>();
    return std::pair(type.isConst(), type.getRefQualifier());
  };
  const unsigned count = function.getNumParams();
  const auto overloads =
      function.getDeclContext()->getRedeclContext()->lookup(function.getDeclName());
  return llvm::any_of(overloads, [&](const clang::NamedDecl* overload) {
    const auto* other = llvm::dyn_cast<clang::FunctionDecl>(overload);
    return other && !clang::declaresSameEntity(other, &function) &&
           qualifiers(*other) == qualifiers(function) && other->getNumParams() >= count &&
           other->getMinRequiredArguments() <= count &&
           std::equal(function.param_begin(), function.param_end(), other->param_begin(), are_tied);
  });
}

void make_parameters_valid(Function& function) {
  llvm::StringSet<> names = {"self"};
  for (Parameter& parameter : llvm::drop_begin(function.parameters, function.has_self())) {
    while (!names.insert(parameter.name).second) parameter.name += '_';
  }
  bool is_required = false;
  for (Parameter& parameter : llvm::reverse(function.parameters)) {
    is_required |= !parameter.fallback;
    if (is_required) parameter.fallback.reset();
  }
}

}  // namespace

llvm::Error Reader::read_function(const clang::FunctionDecl& declaration,
                                  const clang::NamedDecl& named, const std::string& scope) {
  if (is_plumbing(declaration)) return llvm::Error::success();
  if (declaration.isVariadic()) return refusal("it takes any number of arguments");
  if (declaration.isConsteval()) return refusal("it is consteval");
  if (has_twin(declaration)) return refusal("C++ cannot tell a call of it from one of an overload");
  // The last declaration has all of the default arguments, and a deduced result.
  const clang::FunctionDecl& last = *declaration.getMostRecentDecl();
  Function function = {describe(named, scope)};
  function.doc = comment_on(declaration);
  const bool is_three_way = last.getOverloadedOperator() == clang::OO_Spaceship;
  llvm::Expected<CppType> result =
      types_.of_result(is_three_way ? context_.BoolTy : last.getReturnType());
  if (!result) return refusal("its result " + llvm::toString(result.takeError()));
  function.result = *result;
  if (auto error = read_parameters(last, function)) return error;
  if (auto error = choose_form(last, named, function)) return error;
  if (!last.isDefined()) function.symbol = symbols_.getName(&last);
  return is_three_way ? add_comparisons(function, last.isDefaulted())
                      : add_function(std::move(function));
}

/// C++ derives these from `<=>`, and `==` too if that is defaulted. It has been read as `<`.
llvm::Error Reader::add_comparisons(const Function& less, bool has_equality) {
  for (const llvm::StringRef token : {"<", "<=", ">", ">=", "=="}) {
    if (token == "==" && !has_equality) continue;
    const OperatorName& names = *find_operator(token);
    Function comparison = less;
    comparison.cpp_name = token;
    comparison.name =
        ("__" + (less.form == Form::Reflected ? names.reflected : names.binary) + "__").str();
    if (auto error = add_function(std::move(comparison))) return error;
  }
  return llvm::Error::success();
}

llvm::Error Reader::read_using(const clang::UsingDecl& declaration, const std::string& scope) {
  for (const clang::UsingShadowDecl* shadow : declaration.shadows()) {
    const auto* function = llvm::dyn_cast<clang::FunctionDecl>(shadow->getTargetDecl());
    const auto* constructor = llvm::dyn_cast<clang::CXXConstructorDecl>(shadow->getTargetDecl());
    if (constructor &&
        (constructor->isCopyOrMoveConstructor() || constructor->getAccess() != clang::AS_public))
      continue;
    omit(declaration, function ? read_function(*function, *shadow, scope)
                               : refusal("only plain functions are bound through 'using'"));
  }
  return llvm::Error::success();
}

llvm::Error Reader::read_parameters(const clang::FunctionDecl& declaration, Function& function) {
  for (const auto [index, source] : llvm::enumerate(declaration.parameters())) {
    const std::string name = parameter_name(declaration, index);
    llvm::Expected<CppType> type = types_.of_parameter(source->getType());
    if (!type)
      return refusal("for its parameter '" + name + "', " + llvm::toString(type.takeError()));
    function.parameters.push_back({name, *type});
  }
  for (const auto [parameter, source] : llvm::zip(function.parameters, declaration.parameters())) {
    if (!source->hasDefaultArg()) continue;
    const bool is_known = !source->hasUninstantiatedDefaultArg();
    parameter.fallback =
        default_of(is_known ? source->getDefaultArg() : nullptr, parameter, function);
  }
  return llvm::Error::success();
}

std::optional<Default> Reader::default_of(const clang::Expr* value, const Parameter& parameter,
                                          const Declaration& function) {
  std::optional<Default> read =
      value ? read_default(*value, parameter.type, context_) : std::nullopt;
  if (read) return read;
  header_.omissions.push_back(
      {function.line, "the default of '" + parameter.name + "' in '" + function.name +
                          "' is skipped: it cannot be evaluated from outside"});
  return std::nullopt;
}

llvm::Error Reader::choose_form(const clang::FunctionDecl& declaration,
                                const clang::NamedDecl& named, Function& function) {
  const auto* method = llvm::dyn_cast<clang::CXXMethodDecl>(&declaration);
  const bool is_operator = declaration.isOverloadedOperator();
  if (!method) {
    if (is_operator) return choose_operator(declaration, function);
    if (!declaration.getIdentifier()) return refusal("Python has no such operator");
    if (is_hidden_friend(declaration)) {
      function.cpp_name = own_name(declaration);
    } else if (declaration.getIdentifier()->hasMacroDefinition()) {
      function.cpp_name = "(" + function.cpp_name + ")";  // C libraries shadow functions so.
    }
    return llvm::Error::success();
  }

  const auto& owner = *llvm::cast<clang::CXXRecordDecl>(named.getDeclContext());
  if (llvm::isa<clang::CXXConstructorDecl>(method)) {
    if (owner.isAbstract()) return refusal("its class is abstract");
    if (method->isDefaulted() && !function.parameters.empty() && !record_of(&owner)->is_copyable)
      return refusal("its class cannot be copied");
    function.form = Form::Constructor;
    function.name = "__init__";
    function.cpp_name = record_of(&owner)->cpp_name;
    return llvm::Error::success();
  }
  if (method->isStatic() && !is_operator) {
    function.form = Form::Static;
    return llvm::Error::success();
  }
  if (method->getRefQualifier() == clang::RQ_RValue) return refusal("it is only for temporaries");

  CppType self = *types_.find(&owner);
  self.passing = method->isConst() ? Passing::ConstReference : Passing::Reference;
  self.borrows = record_of(&owner)->borrows;
  function.parameters.insert(function.parameters.begin(), {"self", self});
  function.form = Form::Method;
  function.cpp_name = own_name(declaration);
  if (declaration.getOverloadedOperator() == clang::OO_Call) {
    function.name = "__call__";
  } else if (is_operator) {
    return choose_operator(declaration, function);
  } else if (llvm::isa<clang::CXXConversionDecl>(method)) {
    if (function.result.spelling != "bool") return refusal("Python has no such conversion");
    function.name = "__bool__";
  }
  return llvm::Error::success();
}

llvm::Error Reader::choose_operator(const clang::FunctionDecl& declaration, Function& function) {
  llvm::StringRef token = clang::getOperatorSpelling(declaration.getOverloadedOperator());
  if (token == "<=>") token = "<";
  const bool is_in_place = clang::isCompoundAssignmentOperator(declaration.getOverloadedOperator());
  const OperatorName* names = find_operator(is_in_place ? token.drop_back() : token);
  std::vector<Parameter>& operands = function.parameters;
  if (!names || (operands.size() == 1 && names->unary.empty()))
    return refusal("that operator is not bound");

  const bool is_reflected = !operands.front().type.type.is(ir::Kind::Struct);
  if (is_reflected) std::swap(operands.front(), operands.back());
  if (!operands.front().type.type.is(ir::Kind::Struct) || (is_reflected && is_in_place))
    return refusal("it is not an operator of a class");
  const llvm::StringRef name = operands.size() == 1 ? names->unary
                               : is_reflected       ? names->reflected
                                                    : names->binary;
  operands.front().name = "self";
  function.form = is_in_place ? Form::InPlace : is_reflected ? Form::Reflected : Form::Operator;
  function.scope = operands.front().type.type.name();
  function.name = ((is_in_place ? "__i" : "__") + name + "__").str();
  function.cpp_name = token;
  return llvm::Error::success();
}

llvm::Error Reader::add_function(Function function) {
  if (auto error = claim(function, function.has_self() ? "method" : "function")) return error;
  make_parameters_valid(function);
  header_.functions.push_back(std::move(function));
  return llvm::Error::success();
}

}  // namespace py2cpp::headers
