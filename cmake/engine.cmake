include(cmake/llama.cmake)
include(cmake/kernels.cmake)

option(PIPIT_QUICK_LINK "Link only the one-thread module, unshrunk and with names for a profiler" $ENV{PIPIT_QUICK_LINK})
# Binaryen would inline every function that has one caller. That makes one of 300 KB, which V8 takes seconds to
# optimise while the kernels wait behind it.
set(link_optimization -O2 -sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=60)
if(PIPIT_QUICK_LINK)
  set(link_optimization -O1 --profiling-funcs)
endif()

file(GLOB engine_sources CONFIGURE_DEPENDS src/engine/*.cpp src/engine/import/*.cpp bindings/embind/engine/*.cpp)

# An object library, because a linker drops the members of an archive that only register bindings.
add_library(engine_objects OBJECT ${engine_sources}
  src/base/boundary.cpp src/base/error.cpp src/base/json.cpp src/base/text.cpp)
target_compile_options(engine_objects PRIVATE -Os)
target_link_libraries(engine_objects PUBLIC pipit_options pipit_kernels llama)
# Looking ahead in a grammar needs llama.cpp's own headers.
target_include_directories(engine_objects SYSTEM PRIVATE ${PIPIT_SOURCES}/llama.cpp/src)

# src/engine/barrier.cpp replaces ggml's barrier.
set_source_files_properties(${PIPIT_SOURCES}/llama.cpp/ggml/src/ggml-cpu/ggml-cpu.c TARGET_DIRECTORY ggml-cpu
  PROPERTIES COMPILE_OPTIONS "-include;${PROJECT_SOURCE_DIR}/src/engine/weak_barrier.h")

# Neither module holds Node code: node/engine/ gives them the little of a web worker that they use.
function(add_engine name kernels)
  add_executable(${name} $<TARGET_OBJECTS:engine_objects>)
  target_link_libraries(${name} PRIVATE ${kernels} llama)
  # For barrier.cpp and fresh_memory.cpp.
  target_link_options(${name} PRIVATE
    -Wl,--wrap=ggml_graph_compute,--wrap=ggml_aligned_malloc,--wrap=ggml_backend_buffer_clear)
  target_link_options(${name} PRIVATE ${link_optimization}
    -sENVIRONMENT=web,worker -sFILESYSTEM=0 -sSTACK_SIZE=4MB
    -sIMPORTED_MEMORY -sINITIAL_MEMORY=16MB -sMAXIMUM_MEMORY=4GB -sMEMORY_GROWTH_LINEAR_STEP=4MB
    "-sINCOMING_MODULE_JS_API=instantiateWasm,locateFile,wasmMemory,print,printErr" ${ARGN})
endfunction()

# A runtime without relaxed SIMD refuses a whole module that holds any, so each is linked with and without it.
function(add_engines name)
  add_engine(${name} pipit_kernels ${ARGN})
  add_engine(${name}-relaxed relaxed_kernels ${ARGN})
endfunction()

add_engines(engine)
if(NOT PIPIT_QUICK_LINK)
  add_engines(engine-threads -pthread -Wno-pthreads-mem-growth
    "-sPTHREAD_POOL_SIZE=Module['helperThreads']" -sDEFAULT_PTHREAD_STACK_SIZE=1MB)
endif()
