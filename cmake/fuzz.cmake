# libFuzzer programs for the code that reads untrusted text. scripts/fuzz.mjs runs them.
set(sanitizer_options -O1 -fsanitize=fuzzer-no-link)
include(cmake/sanitized.cmake)

file(GLOB fuzzers CONFIGURE_DEPENDS tests/fuzz/*_fuzz.cpp)
foreach(source ${fuzzers})
  get_filename_component(name ${source} NAME_WE)
  add_sanitized_program(${name} ${source} tests/fuzz/entry.cpp)
  target_link_options(${name} PRIVATE -fsanitize=fuzzer)
endforeach()
