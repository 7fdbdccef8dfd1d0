// libFuzzer's entry points, for either form. Few changes to bytes leave a module
// readable, so most mutations are of whole lines and words.
#include <random>

#include "ir/opcode.h"
#include "ir/type.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ErrorHandling.h"
#include "properties.h"

// NOLINTBEGIN(readability-identifier-naming): libFuzzer names these.
extern "C" size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t most);

namespace py2cpp::ir {
namespace {

#ifdef PY2CPP_FUZZ_JSON
constexpr Form fuzzed_form = Form::Json;
#else
constexpr Form fuzzed_form = Form::Text;
#endif

class LineMutator {
 public:
  LineMutator(llvm::StringRef input, unsigned seed) : random_(seed) {
    for (llvm::StringRef line : llvm::split(input, '\n')) lines_.push_back(line.str());
  }

  std::string mutated() {
    do {
      mutate_a_line();
    } while (below(3) == 0);
    return llvm::join(lines_, "\n");
  }

 private:
  size_t below(size_t count) { return random_() % count; }

  void mutate_a_line() {
    const size_t place = below(lines_.size());
    const size_t other = (place + below(below(2) == 0 ? 4 : lines_.size())) % lines_.size();
    switch (below(8)) {
      case 0:
        return lines_[place].clear();
      case 1:
        return std::swap(lines_[place], lines_[other]);
      case 2:
        lines_[place] += '\n' + lines_[other];
        return;
      default:
        return replace_a_word(lines_[place]);
    }
  }

  void replace_a_word(std::string& line) {
    const llvm::StringRef text = line;
    const size_t inside = text.find_if(llvm::isAlnum, below(text.size() + 1));
    if (inside == llvm::StringRef::npos) return;
    auto is_part = [&](char byte) {
      return llvm::isDigit(text[inside]) ? llvm::isDigit(byte) : llvm::isAlnum(byte) || byte == '_';
    };
    size_t start = inside;
    while (start > 0 && is_part(text[start - 1])) --start;
    const llvm::StringRef word = text.substr(start).take_while(is_part);
    line.replace(start, word.size(), another_like(word));
  }

  std::string another_like(llvm::StringRef word) {
    if (int number = 0; !word.getAsInteger(10, number)) {
      return std::to_string(int64_t{number} + static_cast<int64_t>(below(9)) - 4);
    }
    if (kind_named(word)) {
      return name_of(static_cast<Kind>(below(static_cast<size_t>(Kind::External) + 1))).str();
    }
    const std::optional<Opcode> code = opcode_named(word);
    if (!code) return word.str();
    // One with as many operands has a chance of verifying.
    const OpInfo* info = nullptr;
    do {
      info = &all_ops()[below(all_ops().size())];
    } while (!info->variadic && info->fixed_operands() != info_of(*code).fixed_operands());
    return info->name.str();
  }

  std::minstd_rand random_;
  std::vector<std::string> lines_;
};

}  // namespace

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t most, unsigned seed) {
  if (seed % 3 == 0) return LLVMFuzzerMutate(data, size, most);
  const std::string output = LineMutator(llvm::toStringRef({data, size}), seed).mutated();
  return output.copy(reinterpret_cast<char*>(data), most);
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const std::string fault = broken_property(llvm::toStringRef({data, size}), fuzzed_form);
  if (!fault.empty()) llvm::report_fatal_error(fault.c_str());
  return 0;
}
// NOLINTEND(readability-identifier-naming)

}  // namespace py2cpp::ir
