// What C++, its headers and the generated code have taken already.
#include "emit/names.h"

#include "emit/text.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace py2cpp::emit {
namespace {

constexpr llvm::StringLiteral keywords =
    "alignas alignof and and_eq asm auto bitand bitor bool break case catch char char16_t char32_t "
    "char8_t class co_await co_return co_yield compl concept const const_cast consteval constexpr "
    "constinit continue decltype default defined delete do double dynamic_cast else enum explicit "
    "export extern false float for friend goto if import inline int long module mutable namespace "
    "new noexcept not not_eq nullptr operator or or_eq private protected public register "
    "reinterpret_cast requires return short signed sizeof static static_assert static_cast struct "
    "switch template this thread_local throw true try typedef typeid typename typeof union "
    "unsigned "
    "using virtual void volatile wchar_t while xor xor_eq";

constexpr llvm::StringLiteral ours =
    "call compiled constants frame functions global_values int64_t module_image piece py py2cpp "
    "std uint64_t way_out";

// The C library's macros that are in lower case.
constexpr llvm::StringLiteral macros =
    "alloca assert assert_perror errno htobe16 htobe32 htobe64 htole16 htole32 htole64 be16toh "
    "be32toh be64toh le16toh le32toh le64toh isascii issubnormal linux math_errhandling offsetof "
    "setjmp sigmask sigsetjmp stderr stdin stdout strdupa strndupa timeradd timerclear timercmp "
    "timerisset timersub toascii unix";
constexpr std::array macro_prefixes = {"atomic_", "pthread_", "sa_", "sched_", "si_",
                                       "sigev_",  "st_",      "va_", "mi_"};

llvm::StringSet<> words_of(llvm::StringRef text) {
  llvm::StringSet<> words;
  for (llvm::StringRef word : llvm::split(text, ' ')) words.insert(word);
  return words;
}

bool is_reserved(llvm::StringRef name) {
  static const llvm::StringSet<> words = words_of((ours + " " + macros).str());
  bool is_capitals = llvm::isUpper(name.front()) && llvm::none_of(name, llvm::isLower);
  auto starts_with = [&](llvm::StringRef prefix) { return name.starts_with(prefix); };
  // Python's own macros, <inttypes.h>'s and a few of the C library's mix the cases.
  bool is_mixed_macro =
      llvm::any_of(std::array{"Py", "PRI", "SCN", "SYS_", "M_", "L_", "P_", "FLOAT"}, starts_with);
  return is_keyword(name) || words.contains(name) || is_capitals || is_mixed_macro ||
         llvm::any_of(macro_prefixes, starts_with);
}

}  // namespace

bool is_keyword(llvm::StringRef identifier) {
  static const llvm::StringSet<> words = words_of(keywords);
  return words.contains(identifier);
}

std::string Names::claim(llvm::StringRef wanted) {
  std::string name = identifier_from(wanted);
  return make_unique(is_reserved(name) ? name + '_' : name);
}

std::string Names::claim(llvm::StringRef prefix, llvm::StringRef wanted) {
  return make_unique(prefix.str() + identifier_from(wanted));
}

std::string Names::make_unique(const std::string& base) {
  std::string name = base;
  // A reserved name keeps its last underscore, or M_PI_ would become the macro M_PI_2.
  std::string stem = base.back() == '_' ? base + 'v' : base + '_';
  int& suffix = last_suffix_.try_emplace(base, 1).first->second;
  while (is_taken(name)) name = stem + std::to_string(++suffix);
  taken_.insert(name);
  return name;
}

bool Names::is_taken(llvm::StringRef name) const {
  return taken_.contains(name) || (outer_ && outer_->is_taken(name));
}

}  // namespace py2cpp::emit
