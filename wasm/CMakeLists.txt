# binaries.json lists each binary with the folders of bindings/ that it holds. The linker takes from the core what
# those call. "full" holds them all.
set(glue ${CMAKE_CURRENT_SOURCE_DIR}/glue)
set(embind -lembind -sEMBIND_AOT)
set(hot_bindings api/requests.cpp common/host_values.cpp reply/value_list.cpp validate/errors.cpp validate/read_plan.cpp
  validate/verdicts.cpp)

add_library(validator STATIC EXCLUDE_FROM_ALL)
target_link_libraries(validator
  PUBLIC gatehouse_internals PRIVATE gatehouse_base gatehouse_json gatehouse_unicode gatehouse_regex gatehouse_schema)
if(GATEHOUSE_PLAIN_JS)
  # Only the validator is built, so the layers above `schema` need no compiling.
  set(core validator)
else()
  set(core gatehouse)
endif()

function(gatehouse_bindings target)
  list(TRANSFORM ARGN REPLACE "(.+)" "bindings/\\1/*.cpp" OUTPUT_VARIABLE patterns)
  file(GLOB sources CONFIGURE_DEPENDS ${patterns})
  set_source_files_properties(${sources} PROPERTIES COMPILE_OPTIONS "${GATEHOUSE_COLD_FLAGS}")
  add_library(${target} OBJECT ${sources})
  target_link_libraries(${target} PUBLIC ${core})
  target_include_directories(${target} PUBLIC bindings)
  # Without type information, embind names a type with printf, which is 3 kB of each download. No other file needs it.
  foreach(source ${sources})
    file(STRINGS ${source} uses_embind REGEX "<emscripten/bind.h>")
    if(uses_embind)
      set_property(SOURCE ${source} PROPERTY COMPILE_FLAGS -frtti)
    endif()
  endforeach()
  if(NOT GATEHOUSE_PLAIN_JS)
    add_dependencies(${target} generated_headers)
  endif()
endfunction()

function(gatehouse_binary name)
  add_executable(${name})
  target_link_libraries(${name} PRIVATE ${ARGN})
  target_link_options(${name} PRIVATE ${GATEHOUSE_LINK_FLAGS}
    -sDYNAMIC_EXECUTION=0
    --js-library=${glue}/imports.js "SHELL:--pre-js \"${glue}/instantiate.js\""
    -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web -sFILESYSTEM=0 -sTEXTDECODER=2 --no-entry
    -sWASM_ASYNC_COMPILATION=0 -sINCOMING_MODULE_JS_API=locateFile
    -sABORTING_MALLOC=0 -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB -sSTACK_SIZE=3MB)
  if(NOT name STREQUAL "sanitized")
    # The stack comes first, so that running out of it traps and overwrites nothing. ASan has a layout of its own.
    target_link_options(${name} PRIVATE -Wl,--stack-first -sMALLOC=emmalloc -sINITIAL_HEAP=1MB)
  endif()
  set_target_properties(${name} PROPERTIES LINK_DEPENDS "${glue}/instantiate.js;${glue}/imports.js")
  if(GATEHOUSE_LAST_PASSES)
    set(binary $<TARGET_FILE_BASE_NAME:${name}>.wasm)
    add_custom_command(TARGET ${name} POST_BUILD
      COMMAND $ENV{EM_BINARYEN_ROOT}/bin/wasm-opt ${binary} ${GATEHOUSE_LAST_PASSES} -o ${binary} VERBATIM)
  endif()
endfunction()

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS binaries.json)
file(READ binaries.json binaries)
string(JSON count LENGTH ${binaries})
math(EXPR last "${count} - 1")
foreach(index RANGE ${last})
  string(JSON name MEMBER ${binaries} ${index})
  string(JSON folders GET ${binaries} ${name})
  string(REGEX MATCHALL "[a-z_]+" ${name}_folders ${folders})
  foreach(folder ${${name}_folders})
    if(NOT TARGET ${folder}_bindings)
      gatehouse_bindings(${folder}_bindings ${folder})
    endif()
  endforeach()
  list(TRANSFORM ${name}_folders APPEND _bindings OUTPUT_VARIABLE libraries)
  gatehouse_binary(${name}_wasm ${libraries})
  target_link_options(${name}_wasm PRIVATE ${embind})
  set_target_properties(${name}_wasm PROPERTIES OUTPUT_NAME ${name})
endforeach()
target_link_options(full_wasm PRIVATE "SHELL:--emit-tsd full.d.ts")
foreach(binary api_wasm decide_wasm reply_wasm route_wasm)
  # Functions with a large frame on the stack are not inlined. That saves 2 to 3 kB, and these are no slower for it.
  target_link_options(${binary} PRIVATE -Wl,-mllvm,-inline-max-stacksize=32)
  # The hot files have had partial redundancy elimination already. Doing without it at link time saves 0.4 kB.
  target_link_options(${binary} PRIVATE -Wl,-mllvm,-enable-pre=false,-mllvm,-enable-load-pre=false)
endforeach()

# The runtimes of built modules: for each tier, one that gives only verdicts and one with errors. They have no embind.
set(verdict_sources common/boundary options/callbacks common/host_values common/input common/memory validate/verdicts)
set(error_sources rules/rules validate/errors validate/forms)
foreach(kind verdict error)
  list(TRANSFORM ${kind}_sources REPLACE "(.+)" "bindings/\\1.cpp")
  add_library(${kind}_bindings OBJECT ${${kind}_sources})
  target_link_libraries(${kind}_bindings PUBLIC validator)
  target_include_directories(${kind}_bindings PUBLIC bindings)
endforeach()

# A download counts for more here than the last of the speed. So the core's hot files are compiled once more, for size,
# and the linker takes these objects before the library's.
add_library(small_core STATIC EXCLUDE_FROM_ALL)
foreach(layer json regex schema)
  file(STRINGS ../core/${layer}/hot.txt hot_files)
  list(TRANSFORM hot_files PREPEND ../core/${layer}/)
  target_sources(small_core PRIVATE ${hot_files})
endforeach()
target_compile_options(small_core PRIVATE ${GATEHOUSE_COLD_FLAGS})
target_link_libraries(small_core PRIVATE gatehouse_internals)

# The same goes for the whole schema layer in the tiny tier: see core/schema/program/op.hpp.
file(GLOB_RECURSE schema_sources CONFIGURE_DEPENDS ../core/schema/*.cpp)
add_library(tiny_schema STATIC EXCLUDE_FROM_ALL ${schema_sources})
target_compile_options(tiny_schema PRIVATE ${GATEHOUSE_COLD_FLAGS})
target_compile_definitions(tiny_schema PRIVATE GATEHOUSE_TINY_TIER GATEHOUSE_VERSION="${PROJECT_VERSION}")
target_link_libraries(tiny_schema PRIVATE gatehouse_internals)
set_target_properties(tiny_schema PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

function(gatehouse_runtime name tier load)
  gatehouse_binary(${name}_wasm ${ARGN} $<$<STREQUAL:${tier},tiny>:tiny_schema> small_core validator)
  target_sources(${name}_wasm PRIVATE bindings/built/load.cpp)
  target_compile_definitions(${name}_wasm PRIVATE GATEHOUSE_TOOLKIT=${tier}_toolkit GATEHOUSE_LOAD=${load})
  set_target_properties(${name}_wasm PROPERTIES OUTPUT_NAME ${name})
endfunction()

foreach(tier tiny small medium large)
  gatehouse_runtime(runtime-${tier}-verdict ${tier} load_verdicts verdict_bindings)
  gatehouse_runtime(runtime-${tier} ${tier} load verdict_bindings error_bindings)
endforeach()

# The bindings under ASan and UBSan. The core is linked as it is, because the native tests run it under both.
set(sanitizers -fsanitize=address,undefined -fno-sanitize=vptr -fno-sanitize-recover=all)
gatehouse_bindings(sanitized_bindings ${full_folders})
target_sources(sanitized_bindings PRIVATE bindings/sanitizer_options.cpp)
target_compile_options(sanitized_bindings PRIVATE ${sanitizers})
gatehouse_binary(sanitized sanitized_bindings)
target_link_options(sanitized PRIVATE ${embind} ${sanitizers})
set_target_properties(sanitized sanitized_bindings PROPERTIES EXCLUDE_FROM_ALL ON EXPORT_COMPILE_COMMANDS OFF)

list(TRANSFORM hot_bindings PREPEND bindings/)
set_source_files_properties(${hot_bindings} PROPERTIES COMPILE_OPTIONS "${GATEHOUSE_HOT_FLAGS}")

# Prints the layouts and enums for TypeScript. It needs only the core's headers, so most edits do not link it again.
add_executable(abi bindings/abi.cpp)
target_link_libraries(abi PRIVATE gatehouse_internals)
target_include_directories(abi PRIVATE bindings)
target_link_options(abi PRIVATE -O1 -sENVIRONMENT=node)
set_target_properties(abi PROPERTIES SUFFIX .cjs)
