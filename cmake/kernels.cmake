file(GLOB kernel_sources CONFIGURE_DEPENDS src/engine/kernels/*.cpp)
add_library(pipit_kernels STATIC ${kernel_sources})
target_link_libraries(pipit_kernels PUBLIC pipit_options ggml)
target_include_directories(pipit_kernels SYSTEM PUBLIC
  ${PIPIT_SOURCES}/llama.cpp/ggml/src ${PIPIT_SOURCES}/llama.cpp/ggml/src/ggml-cpu)

# Object libraries, since they replace a weak function of the other kernels. The second is for tests on any machine.
file(GLOB relaxed_sources CONFIGURE_DEPENDS src/engine/kernels/relaxed/*.cpp)
add_library(relaxed_kernels OBJECT ${relaxed_sources})
add_library(imitated_kernels OBJECT EXCLUDE_FROM_ALL ${relaxed_sources})
target_compile_options(relaxed_kernels PRIVATE -mrelaxed-simd)
target_link_libraries(relaxed_kernels PUBLIC pipit_kernels)
target_link_libraries(imitated_kernels PUBLIC pipit_kernels)

# Programs for tests and benchmarks. They are built by name, into a folder that does not ship.
function(add_tool name source)
  cmake_parse_arguments(PARSE_ARGV 2 tool "" "" "LIBRARIES;OPTIONS")
  add_executable(${name} EXCLUDE_FROM_ALL ${source})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tools)
  target_link_libraries(${name} PRIVATE pipit_options ${tool_LIBRARIES})
  target_link_options(${name} PRIVATE -sEMBIND_AOT=0 -sSTACK_SIZE=4MB -sMAXIMUM_MEMORY=4GB ${tool_OPTIONS})
endfunction()

function(add_check name kernels)
  add_tool(${name} tests/kernels/check.cpp LIBRARIES ${kernels}
    OPTIONS -O1 -sENVIRONMENT=node,worker -pthread -sPTHREAD_POOL_SIZE=2 -sEXIT_RUNTIME -Wno-pthreads-mem-growth)
  # With ggml's own barrier, more threads than free cores take minutes.
  target_sources(${name} PRIVATE src/engine/barrier.cpp)
  target_link_options(${name} PRIVATE -Wl,--wrap=ggml_graph_compute)
endfunction()
add_check(imitated_check imitated_kernels)

foreach(pair "kernels;pipit_kernels" "relaxed;relaxed_kernels")
  list(POP_FRONT pair name kernels)
  add_check(${name}_check ${kernels})
  add_tool(${name}_architectures tests/kernels/architectures.cpp LIBRARIES ${kernels} llama OPTIONS -O1)
  add_tool(${name}_micro bench/engine/micro.cpp LIBRARIES ${kernels} OPTIONS -O1 --profiling-funcs)
  add_tool(${name}_runner bench/engine/runner.cpp LIBRARIES ${kernels} llama
    OPTIONS -O1 --profiling-funcs -sEXPORTED_RUNTIME_METHODS=FS)
  target_compile_definitions(${name}_runner PRIVATE PIPIT_KERNELS)
endforeach()

# The stock runner is a peer, so it is linked with the engine's own optimisation.
add_tool(stock_runner bench/engine/runner.cpp LIBRARIES llama OPTIONS -O2 -sEXPORTED_RUNTIME_METHODS=FS)
