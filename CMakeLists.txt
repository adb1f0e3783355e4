cmake_minimum_required(VERSION 4.4)
project(pipit C CXX)

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

set(PIPIT_TARGET native CACHE STRING "What this build folder makes: core, engine, or native (the tests)")
set(PIPIT_TOOLS "" CACHE PATH "The prefix that holds nlohmann_json and Catch2")
set(PIPIT_SOURCES "" CACHE PATH "The folder that holds llama.cpp and hnswlib")

add_library(pipit_options INTERFACE)
target_include_directories(pipit_options INTERFACE ${PROJECT_SOURCE_DIR}/src)
target_include_directories(pipit_options SYSTEM INTERFACE ${PIPIT_SOURCES}/json)
target_compile_definitions(pipit_options INTERFACE JSON_NO_IO JSON_USE_IMPLICIT_CONVERSIONS=0)
target_compile_options(pipit_options INTERFACE
  -Wall -Wextra -Werror -Wno-missing-field-initializers -Wno-missing-designated-field-initializers)

if(EMSCRIPTEN)
  add_compile_options(-fwasm-exceptions -msimd128)
  # Keeps the builder's folders out of the committed modules.
  add_compile_options(-ffile-prefix-map=${PIPIT_SOURCES}/=)
  add_link_options(-fwasm-exceptions -lembind -Wno-version-check
    -sMODULARIZE -sEXPORT_ES6 -sDYNAMIC_EXECUTION=0 -sEMBIND_AOT -sALLOW_MEMORY_GROWTH)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/out)
endif()

include(cmake/${PIPIT_TARGET}.cmake)
