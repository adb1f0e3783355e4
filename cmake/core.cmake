add_compile_options(-Oz -DNDEBUG)
include(cmake/library.cmake)

# Vector arithmetic is the only part of the core where speed is worth more than size.
file(GLOB_RECURSE hot_sources CONFIGURE_DEPENDS src/*.hot.cpp)
set_source_files_properties(${hot_sources} PROPERTIES COMPILE_OPTIONS -O3)

# The core is linked four times, so that an app downloads the pipeline, memory and the coding rules only if it uses them.
# EMBIND names folders of bindings/embind, and FOLDERS names those of src.
function(add_core_module name)
  cmake_parse_arguments(PARSE_ARGV 1 module "" "" "EMBIND;FOLDERS")
  add_executable(${name})
  foreach(folder common ${module_EMBIND})
    file(GLOB sources CONFIGURE_DEPENDS bindings/embind/${folder}/*.cpp)
    target_sources(${name} PRIVATE ${sources})
  endforeach()
  foreach(folder base schema parser ${module_FOLDERS})
    target_link_libraries(${name} PRIVATE pipit_${folder})
  endforeach()
  target_link_options(${name} PRIVATE -O2 -sENVIRONMENT=web -sFILESYSTEM=0
    -sSTACK_SIZE=1MB -sINITIAL_MEMORY=4MB -sMAXIMUM_MEMORY=2GB -sABORTING_MALLOC=0
    "-sINCOMING_MODULE_JS_API=instantiateWasm,locateFile"
    # libc++ is built for size, and calls a function for each character. Inlining the smallest costs no download.
    -sBINARYEN_EXTRA_PASSES=--always-inline-max-function-size=8,--inlining-optimizing)
endfunction()

set(action_folders prompt remote language values agent actions replying deciding)
# Of deciding and values, the linker keeps in core only what describes tools and records: see src/actions/pipeline.h.
add_core_module(core EMBIND core FOLDERS ${action_folders})
add_core_module(core-deciding EMBIND core deciding FOLDERS ${action_folders} teaching)
add_core_module(core-memory EMBIND memory FOLDERS language values memory)
add_core_module(core-coding EMBIND coding FOLDERS prompt language agent deciding coding)
