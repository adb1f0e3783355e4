# libFuzzer programs for the code that reads untrusted text. scripts/fuzz.mjs runs them.
add_compile_options(-O1 -g1 -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all)
add_link_options(-fsanitize=fuzzer,address,undefined)

file(GLOB fuzzed_sources CONFIGURE_DEPENDS src/parser/*.cpp src/schema/*.cpp)
add_library(fuzzed STATIC ${fuzzed_sources} src/base/error.cpp src/base/json.cpp src/base/text.cpp)
target_precompile_headers(fuzzed PRIVATE src/base/json.h)
target_link_libraries(fuzzed PUBLIC pipit_options)

foreach(name reply schema)
  add_executable(${name}_fuzz tests/fuzz/${name}_fuzz.cpp)
  target_include_directories(${name}_fuzz PRIVATE tests/core)
  target_compile_definitions(${name}_fuzz PRIVATE PIPIT_TEST_DATA="../../tests/data")
  target_link_libraries(${name}_fuzz PRIVATE fuzzed)
endforeach()
