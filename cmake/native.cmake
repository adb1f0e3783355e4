add_compile_options(-O0 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all)
add_link_options(-fsanitize=address,undefined)
include(cmake/library.cmake)

target_precompile_headers(pipit_agent PRIVATE cmake/precompiled.h)
target_precompile_headers(pipit_memory REUSE_FROM pipit_agent)
target_precompile_headers(pipit_coding REUSE_FROM pipit_agent)

# hnswlib packs its labels without alignment.
set_source_files_properties(src/memory/store/index.hot.cpp PROPERTIES
  COMPILE_OPTIONS -fno-sanitize=alignment SKIP_PRECOMPILE_HEADERS ON)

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
  add_executable(${name}_test ${test_sources})
  target_include_directories(${name}_test PRIVATE tests/core)
  target_compile_definitions(${name}_test PRIVATE PIPIT_TEST_DATA="../../tests/data")
  target_link_libraries(${name}_test PRIVATE pipit_memory pipit_coding Catch2::Catch2WithMain)
  add_test(NAME ${name} COMMAND ${name}_test)
endforeach()

# A benchmark compiles this for itself. It is listed here so that clang-tidy knows how.
add_library(native_hnswlib OBJECT EXCLUDE_FROM_ALL bench/memory-scale/native.cpp)
target_include_directories(native_hnswlib SYSTEM PRIVATE ${PIPIT_SOURCES}/hnswlib)
target_compile_definitions(native_hnswlib PRIVATE NO_MANUAL_VECTORIZATION)
