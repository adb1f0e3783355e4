file(GLOB kernel_sources CONFIGURE_DEPENDS src/engine/kernels/*.cpp)
add_library(pipit_kernels STATIC ${kernel_sources})
target_link_libraries(pipit_kernels PUBLIC pipit_options ggml)
target_include_directories(pipit_kernels SYSTEM PUBLIC
  ${PIPIT_SOURCES}/llama.cpp/ggml/src ${PIPIT_SOURCES}/llama.cpp/ggml/src/ggml-cpu)
