# From a source file to IR: the probe, the decoders, the preloader and the SSA builder.

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
py2cpp_component(frontend SOURCES ${sources} DEPENDS ir)

file(GLOB scripts CONFIGURE_DEPENDS probe/*.py)
foreach(script IN LISTS scripts)
  cmake_path(GET script STEM stem)
  string(REPLACE "__" "" stem "${stem}")
  py2cpp_embed_text(py2cpp_frontend "${script}" probe_${stem})
endforeach()
