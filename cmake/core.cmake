add_compile_options(-Oz -DNDEBUG)
include(cmake/library.cmake)

# Vector arithmetic is the only part of the core where speed is worth more than size.
file(GLOB_RECURSE hot_sources CONFIGURE_DEPENDS src/*.hot.cpp)
set_source_files_properties(${hot_sources} PROPERTIES COMPILE_OPTIONS -O3)

# The core is linked three times, so that an app downloads memory and the coding rules only if it uses them.
function(add_core_module name library)
  list(TRANSFORM ARGN REPLACE ".+" "bindings/core/\\0.cpp")
  add_executable(${name} bindings/core/patterns.cpp ${ARGN})
  target_link_libraries(${name} PRIVATE ${library})
  target_link_options(${name} PRIVATE -O2 -sENVIRONMENT=web -sFILESYSTEM=0
    -sSTACK_SIZE=1MB -sINITIAL_MEMORY=4MB -sMAXIMUM_MEMORY=2GB -sABORTING_MALLOC=0
    "-sINCOMING_MODULE_JS_API=instantiateWasm,locateFile"
    # libc++ is built for size, and calls a function for each character. Inlining the smallest costs no download.
    -sBINARYEN_EXTRA_PASSES=--always-inline-max-function-size=8,--inlining-optimizing)
endfunction()

add_core_module(core pipit_agent machine action parser remote values)
add_core_module(core-memory pipit_memory memory)
add_core_module(core-coding pipit_coding machine coding)
