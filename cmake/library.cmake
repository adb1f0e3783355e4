# The core's logic, shared by the WebAssembly modules and the native tests.
file(GLOB_RECURSE coding_sources CONFIGURE_DEPENDS src/coding/*.cpp src/agent/coding/*.cpp)
file(GLOB_RECURSE memory_sources CONFIGURE_DEPENDS src/memory/*.cpp)
file(GLOB_RECURSE agent_sources CONFIGURE_DEPENDS src/*.cpp)
list(FILTER agent_sources EXCLUDE REGEX "/src/engine/")
list(REMOVE_ITEM agent_sources ${coding_sources} ${memory_sources})

foreach(part agent memory coding)
  add_library(pipit_${part} STATIC ${${part}_sources})
  target_include_directories(pipit_${part} SYSTEM PUBLIC ${PIPIT_SOURCES}/hnswlib)
endforeach()
target_link_libraries(pipit_agent PUBLIC pipit_options)
target_link_libraries(pipit_memory PUBLIC pipit_agent)
target_link_libraries(pipit_coding PUBLIC pipit_agent)
