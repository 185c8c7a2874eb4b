# Two binaries: "validate" has the bindings in common/ and validate/; "full" adds those in full/.
file(GLOB shared_bindings CONFIGURE_DEPENDS bindings/common/*.cpp bindings/validate/*.cpp)
file(GLOB full_bindings CONFIGURE_DEPENDS bindings/full/*.cpp)
set_source_files_properties(${shared_bindings} ${full_bindings} PROPERTIES COMPILE_OPTIONS "${GATEHOUSE_COLD_FLAGS}")
set_source_files_properties(bindings/common/host_values.cpp bindings/validate/verdicts.cpp
  PROPERTIES COMPILE_OPTIONS "${GATEHOUSE_HOT_FLAGS}")

add_library(bindings OBJECT ${shared_bindings})
target_link_libraries(bindings PUBLIC gatehouse)
target_include_directories(bindings PUBLIC bindings)

set(glue ${CMAKE_CURRENT_SOURCE_DIR}/glue)
set(js_libraries ${glue}/embind.js ${glue}/imports.js)
list(TRANSFORM js_libraries REPLACE "(.+)" "--js-library=\\1" OUTPUT_VARIABLE js_library_options)

function(gatehouse_binary name)
  add_executable(${name} ${ARGN} $<TARGET_OBJECTS:bindings>)
  target_link_libraries(${name} PRIVATE gatehouse)
  target_include_directories(${name} PRIVATE bindings)
  target_link_options(${name} PRIVATE
    # Ours come after embind, to replace its functions.
    -lembind ${js_library_options} "SHELL:--pre-js \"${glue}/instantiate.js\""
    -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web -sDYNAMIC_EXECUTION=0 -sFILESYSTEM=0
    -sWASM_ASYNC_COMPILATION=0 -sINCOMING_MODULE_JS_API=locateFile -sMALLOC=emmalloc -sABORTING_MALLOC=0
    -sALLOW_MEMORY_GROWTH -sINITIAL_HEAP=1MB -sMAXIMUM_MEMORY=2GB
    # The stack comes first, so that running out of it traps and overwrites nothing.
    -sSTACK_SIZE=3MB -Wl,--stack-first --no-entry -Wno-version-check)
  set_target_properties(${name} PROPERTIES LINK_DEPENDS "${glue}/instantiate.js;${js_libraries}")
  if(NOT (GATEHOUSE_QUICK OR GATEHOUSE_PLAIN_JS))
    set(compact ${PROJECT_SOURCE_DIR}/tools/build/compact-binary.js)
    set_property(TARGET ${name} APPEND PROPERTY LINK_DEPENDS ${compact})
    add_custom_command(TARGET ${name} POST_BUILD
      COMMAND ${GATEHOUSE_NODE} ${compact} $ENV{EM_BINARYEN_ROOT}/bin/wasm-opt ${name}.wasm
      VERBATIM)
  endif()
endfunction()

gatehouse_binary(validate)
if(NOT GATEHOUSE_PLAIN_JS)
  gatehouse_binary(full ${full_bindings})
endif()
