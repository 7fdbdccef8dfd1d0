// The driver's side of --report. Each of these does nothing without that option.
#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/Support/Error.h>

#include <string>

#include "driver/options.h"
#include "driver/plan.h"
#include "driver/translation.h"
#include "frontend/source_module.h"

namespace py2cpp::driver {

/// Fails now if the page could not be written at the end, or would replace an input.
llvm::Error check_report_path(const Options& options, const Plan& plan);

/// A module's part of the page. `compiled` has been through every pass.
llvm::Expected<std::string> report_on(const Options& options, const Unit& unit,
                                      const frontend::SourceModule& source,
                                      const ir::Module& compiled);

llvm::Error write_report(const Options& options, llvm::ArrayRef<Translation> translations);

}  // namespace py2cpp::driver
