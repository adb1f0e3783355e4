include(cmake/llama.cmake)
include(cmake/kernels.cmake)

file(GLOB_RECURSE engine_sources CONFIGURE_DEPENDS src/base/*.cpp src/engine/*.cpp bindings/engine/*.cpp)
list(FILTER engine_sources EXCLUDE REGEX "/src/engine/kernels/")

add_executable(engine ${engine_sources})
target_compile_options(engine PRIVATE -Os)
target_link_libraries(engine PRIVATE pipit_options pipit_kernels llama)
target_link_options(engine PRIVATE -O2 -sENVIRONMENT=web,worker -sSTACK_SIZE=4MB -sMAXIMUM_MEMORY=4GB)
