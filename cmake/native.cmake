set(sanitizer_options -O0)
include(cmake/sanitized.cmake)

find_package(Catch2 3 REQUIRED PATHS ${PIPIT_TOOLS} NO_DEFAULT_PATH)
enable_testing()

# One test program for each folder of tests/core.
file(GLOB test_folders CONFIGURE_DEPENDS LIST_DIRECTORIES true tests/core/*)
foreach(folder ${test_folders})
  file(GLOB test_sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  if(NOT test_sources)
    continue()
  endif()
  get_filename_component(name ${folder} NAME)
  add_sanitized_program(${name}_test ${test_sources})
  target_link_libraries(${name}_test PRIVATE Catch2::Catch2WithMain)
  add_test(NAME ${name} COMMAND ${name}_test)
endforeach()

# A benchmark compiles this for itself. It is listed here so that clang-tidy knows how.
add_library(native_hnswlib OBJECT EXCLUDE_FROM_ALL bench/memory-scale/native.cpp)
target_include_directories(native_hnswlib SYSTEM PRIVATE ${PIPIT_SOURCES}/hnswlib)
target_compile_definitions(native_hnswlib PRIVATE NO_MANUAL_VECTORIZATION)
