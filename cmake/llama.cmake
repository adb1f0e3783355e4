# llama.cpp, unpatched. Its objects allow threads, so that they link with and without shared memory.
add_compile_options(-O3 -DNDEBUG -pthread)
set(LLAMA_WASM_MEM64 OFF CACHE BOOL "" FORCE)
set(LLAMA_BUILD_HTML OFF CACHE BOOL "" FORCE)
set(LLAMA_ALL_WARNINGS OFF CACHE BOOL "" FORCE)
set(GGML_OPENMP OFF CACHE BOOL "" FORCE)
set(GGML_CCACHE OFF CACHE BOOL "" FORCE)
block()
  # It holds unique pointers to incomplete types, which Clang refuses in C++23.
  set(CMAKE_CXX_STANDARD 17)
  add_subdirectory(${PIPIT_SOURCES}/llama.cpp llama.cpp EXCLUDE_FROM_ALL SYSTEM)
endblock()

# Model loading and graph building are not hot, and are most of the download.
target_compile_options(llama PRIVATE -Os)
# The exception is the vocabulary, which takes as long to load as the weights.
set(llama_sources ${PIPIT_SOURCES}/llama.cpp/src)
set_source_files_properties(${llama_sources}/llama-vocab.cpp ${llama_sources}/unicode.cpp TARGET_DIRECTORY llama
  PROPERTIES COMPILE_OPTIONS -O3)

# ggml asks for -pthread when linking; each module decides that for itself.
foreach(target ggml-base ggml ggml-cpu llama)
  get_target_property(libraries ${target} INTERFACE_LINK_LIBRARIES)
  list(FILTER libraries EXCLUDE REGEX "Threads::Threads")
  set_target_properties(${target} PROPERTIES INTERFACE_LINK_LIBRARIES "${libraries}")
endforeach()
