add_compile_options(-Oz -DNDEBUG)
include(cmake/library.cmake)

# Vector arithmetic is the only part of the core where speed is worth more than size.
file(GLOB_RECURSE hot_sources CONFIGURE_DEPENDS src/*.hot.cpp)
set_source_files_properties(${hot_sources} PROPERTIES COMPILE_OPTIONS -O3)

file(GLOB binding_sources CONFIGURE_DEPENDS bindings/core/*.cpp)
add_executable(core ${binding_sources})
target_link_libraries(core PRIVATE pipit)
target_link_options(core PRIVATE -O2 -sENVIRONMENT=web -sFILESYSTEM=0
  -sSTACK_SIZE=1MB -sINITIAL_MEMORY=4MB -sMAXIMUM_MEMORY=2GB -sABORTING_MALLOC=0
  "-sINCOMING_MODULE_JS_API=instantiateWasm,locateFile")
