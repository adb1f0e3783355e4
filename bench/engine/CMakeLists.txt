# The native peer, with the system's compiler. native.mjs builds it.
cmake_minimum_required(VERSION 3.25)
project(native_runner C CXX)

set(CMAKE_BUILD_TYPE Release)
set(GGML_NATIVE ON CACHE BOOL "" FORCE)
# ggml would find the ccache beside cmake, and call it by a name that is not on PATH.
set(GGML_CCACHE OFF CACHE BOOL "" FORCE)
add_subdirectory(${PIPIT_SOURCES}/llama.cpp llama.cpp EXCLUDE_FROM_ALL SYSTEM)
# Its many models are slow to optimise, and none of the time is spent there.
target_compile_options(llama PRIVATE -O1)

add_executable(runner runner.cpp)
target_compile_features(runner PRIVATE cxx_std_20)
target_link_libraries(runner PRIVATE llama)
