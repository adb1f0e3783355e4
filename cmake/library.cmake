# The core's logic, shared by the WebAssembly modules and the native tests. Each folder of src/ is a library.
set(core_folders base schema parser prompt remote language values agent actions replying deciding teaching memory coding)

foreach(folder ${core_folders})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/${folder}/*.cpp)
  add_library(pipit_${folder} STATIC ${sources})
  target_include_directories(pipit_${folder} SYSTEM PUBLIC ${PIPIT_SOURCES}/hnswlib)
  target_link_libraries(pipit_${folder} PUBLIC pipit_options)
endforeach()
