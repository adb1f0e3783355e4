# llama-server for this very processor, from the llama.cpp that Pipit holds. llama-server.mjs builds it.
cmake_minimum_required(VERSION 3.25)
project(native_server C CXX)

set(CMAKE_BUILD_TYPE Release)
foreach(option GGML_NATIVE LLAMA_BUILD_COMMON LLAMA_BUILD_TOOLS LLAMA_BUILD_SERVER)
  set(${option} ON CACHE BOOL "" FORCE)
endforeach()
foreach(option BUILD_SHARED_LIBS GGML_CCACHE LLAMA_ALL_WARNINGS LLAMA_OPENSSL LLAMA_USE_PREBUILT_UI)
  set(${option} OFF CACHE BOOL "" FORCE)
endforeach()
set(llama ${PIPIT_SOURCES}/llama.cpp)
add_subdirectory(${llama} llama.cpp EXCLUDE_FROM_ALL SYSTEM)

# ggml, where the time goes, keeps llama.cpp's own flags, and so does what runs for each word of the vocabulary.
# The rest is optimised less, and not at all where no request reaches it. That saves most of the build's time.
function(optimise level target folder)
  list(TRANSFORM ARGN PREPEND ${llama}/${folder}/)
  list(TRANSFORM ARGN APPEND .cpp)
  set_source_files_properties(${ARGN} TARGET_DIRECTORY ${target} PROPERTIES COMPILE_OPTIONS ${level})
endfunction()

foreach(target llama llama-common server-context)
  target_compile_options(${target} PRIVATE -O1)
endforeach()
foreach(target mtmd llama-server-impl cpp-httplib)
  target_compile_options(${target} PRIVATE -O0)
endforeach()
optimise(-O3 llama src llama-grammar llama-sampler)
optimise(-O3 llama-common common sampling)
optimise(-O0 llama src llama-quant llama-model-saver llama-model-loader llama-adapter llama-kv-cache-dsv4)
optimise(-O0 llama-common common arg console download fit hf-cache preset)
optimise(-O0 server-context tools/server server-decision server-mcp server-realtime server-tools)

file(GLOB vision_models ${llama}/tools/mtmd/models/*.cpp)
file(GLOB parsers ${llama}/common/parsers/*.cpp)
set_target_properties(mtmd llama-common PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
set_source_files_properties(${vision_models} TARGET_DIRECTORY mtmd PROPERTIES UNITY_GROUP models)
set_source_files_properties(${parsers} TARGET_DIRECTORY llama-common PROPERTIES UNITY_GROUP parsers)
