# From a source file to IR: the probe, the decoders, the preloader and the SSA builder.

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
py2cpp_component(frontend SOURCES ${sources} DEPENDS ir)

# Embeds each of the probe's scripts, and lists them all in "embedded/probe_scripts.h".
file(GLOB scripts CONFIGURE_DEPENDS probe/*.py)
foreach(script IN LISTS scripts)
  cmake_path(GET script STEM stem)
  string(REPLACE "__" "" symbol "probe_${stem}")
  py2cpp_embed_text(py2cpp_frontend "${script}" ${symbol})
  string(APPEND includes "#include \"embedded/${symbol}.h\"\n")
  string(APPEND rows "    {\"${stem}.py\", ${symbol}},\n")
endforeach()
file(CONFIGURE OUTPUT generated/embedded/probe_scripts.h CONTENT [[
#pragma once
#include <utility>
@includes@
namespace py2cpp::embedded {
inline constexpr std::pair<const char*, std::string_view> probe_scripts[] = {
@rows@};
}
]] @ONLY)
