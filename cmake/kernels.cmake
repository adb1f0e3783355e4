file(GLOB kernel_sources CONFIGURE_DEPENDS src/engine/kernels/*.cpp)
add_library(pipit_kernels STATIC ${kernel_sources})
target_link_libraries(pipit_kernels PUBLIC pipit_options ggml)
target_include_directories(pipit_kernels SYSTEM PUBLIC
  ${PIPIT_SOURCES}/llama.cpp/ggml/src ${PIPIT_SOURCES}/llama.cpp/ggml/src/ggml-cpu)

# Programs for tests and benchmarks. They are built by name, into a folder that does not ship.
function(add_tool name source)
  cmake_parse_arguments(PARSE_ARGV 2 tool "" "" "LIBRARIES;OPTIONS")
  add_executable(${name} EXCLUDE_FROM_ALL ${source})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tools)
  target_link_libraries(${name} PRIVATE pipit_options ${tool_LIBRARIES})
  target_link_options(${name} PRIVATE -sEMBIND_AOT=0 -sSTACK_SIZE=4MB -sMAXIMUM_MEMORY=4GB ${tool_OPTIONS})
endfunction()

add_tool(kernels_check tests/kernels/check.cpp LIBRARIES pipit_kernels
  OPTIONS -O1 -sENVIRONMENT=node,worker -pthread -sPTHREAD_POOL_SIZE=2 -sEXIT_RUNTIME -Wno-pthreads-mem-growth)
# With ggml's own barrier, more threads than free cores take minutes.
target_sources(kernels_check PRIVATE src/engine/barrier.cpp)
target_link_options(kernels_check PRIVATE -Wl,--wrap=ggml_graph_compute)
add_tool(kernels_micro bench/engine/micro.cpp LIBRARIES pipit_kernels OPTIONS -O1 --profiling-funcs)
add_tool(kernels_architectures tests/kernels/architectures.cpp LIBRARIES pipit_kernels llama OPTIONS -O1)

# The stock runner is a peer, so it is linked with the engine's own optimisation.
add_tool(stock_runner bench/engine/runner.cpp LIBRARIES llama OPTIONS -O2 -sEXPORTED_RUNTIME_METHODS=FS)
add_tool(kernels_runner bench/engine/runner.cpp LIBRARIES pipit_kernels llama
  OPTIONS -O1 --profiling-funcs -sEXPORTED_RUNTIME_METHODS=FS)
target_compile_definitions(kernels_runner PRIVATE PIPIT_KERNELS)
