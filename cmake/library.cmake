# The core's logic, shared by the WebAssembly module and the native tests.
file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS src/*.cpp)
list(FILTER library_sources EXCLUDE REGEX "/src/engine/")

add_library(pipit STATIC ${library_sources})
target_link_libraries(pipit PUBLIC pipit_options)
target_include_directories(pipit SYSTEM PUBLIC ${PIPIT_SOURCES}/hnswlib)
