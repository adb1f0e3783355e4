# The core as native code under ASan and UBSan, for the tests and the fuzzers.
add_compile_options(${sanitizer_options} -g1 -fsanitize=address,undefined -fno-sanitize-recover=all)
add_link_options(-fsanitize=address,undefined)
include(cmake/library.cmake)

list(TRANSFORM core_folders PREPEND pipit_ OUTPUT_VARIABLE core_libraries)
list(JOIN core_libraries , core_group)
target_precompile_headers(pipit_base PRIVATE cmake/precompiled.h)
foreach(library ${core_libraries})
  if(NOT library STREQUAL pipit_base)
    target_precompile_headers(${library} REUSE_FROM pipit_base)
  endif()
endforeach()

# hnswlib packs its labels without alignment.
set_source_files_properties(src/memory/store/index.hot.cpp PROPERTIES
  COMPILE_OPTIONS -fno-sanitize=alignment SKIP_PRECOMPILE_HEADERS ON)

set(ICU_ROOT ${PIPIT_TOOLS})
find_package(ICU REQUIRED COMPONENTS uc)
add_library(unicode_host OBJECT tests/core/unicode_host.cpp)
target_link_libraries(unicode_host PUBLIC pipit_options ICU::uc)

function(add_sanitized_program name)
  add_executable(${name} ${ARGN})
  target_include_directories(${name} PRIVATE tests/core)
  target_compile_definitions(${name} PRIVATE PIPIT_TEST_DATA="../../tests/data")
  target_link_libraries(${name} PRIVATE unicode_host "$<LINK_GROUP:RESCAN,${core_group}>")
endfunction()
