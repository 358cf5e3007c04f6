# Two programs from one set of objects: engine.wasm, which answers requests, and the command for Node.js.

# Takes the sources that match `pattern` out of `target`, and lists them in `taken`.
function(take_sources target pattern)
  get_target_property(kept ${target} SOURCES)
  set(taken ${kept})
  list(FILTER kept EXCLUDE REGEX "/(${pattern})\\.cpp$")
  list(FILTER taken INCLUDE REGEX "/(${pattern})\\.cpp$")
  set_target_properties(${target} PROPERTIES SOURCES "${kept}")
  set(taken ${taken} PARENT_SCOPE)
endfunction()

set_target_properties(${NIMBER_LIBRARY_LAYERS} nimber_protocol PROPERTIES POSITION_INDEPENDENT_CODE OFF)

# Every visitor downloads the engine, and these layers have no hot loops, or few.
foreach(layer input model solve catalog check api protocol)
  target_compile_options(nimber_${layer} PRIVATE -Oz)
endforeach()
foreach(layer core formula misere games rules)
  target_compile_options(nimber_${layer} PRIVATE -Os)
endforeach()
target_compile_options(nimber_commands PRIVATE -Oz)

# There are no threads or processes here.
take_sources(nimber_host ".*")
target_sources(nimber_host PRIVATE host.cpp)
take_sources(nimber_protocol worker_pool)
target_sources(nimber_protocol PRIVATE one_worker.cpp)
take_sources(nimber_commands hand_over)
target_sources(nimber_commands PRIVATE command/system.cpp)

# Only the command reads graph files, and not those that need Graphviz or Expat.
take_sources(nimber_input "dot|graphml")
take_sources(nimber_input "adjacency_list|dimacs|edge_header|edge_list|edge_rows|graph_file|other_formats")
add_library(nimber_graph_files OBJECT ${taken} command/unread_formats.cpp)
target_link_libraries(nimber_graph_files PRIVATE nimber_input)

# With the stack first, an overflow traps instead of writing over the data.
set(memory -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -sSTACK_SIZE=8MB -Wl,--stack-first -sINITIAL_MEMORY=16MB)

# It comes with no JavaScript: web/src/engine/wasm/instance.ts gives it the few functions that it imports.
add_executable(nimber_engine engine.cpp)
target_link_libraries(nimber_engine PRIVATE nimber_protocol)
target_link_options(nimber_engine PRIVATE ${memory} -sSTANDALONE_WASM --no-entry)
set_target_properties(nimber_engine PROPERTIES OUTPUT_NAME engine SUFFIX .wasm
                                               RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

set(prelude ${CMAKE_CURRENT_SOURCE_DIR}/command/prelude.js)
target_link_libraries(nimber PRIVATE nimber_graph_files)
# Optimising it again as a whole would take most of a minute, and mainly saves size.
target_link_options(nimber PRIVATE ${memory} -O1 -sENVIRONMENT=node -sNODERAWFS -sEXIT_RUNTIME --pre-js=${prelude})
set_target_properties(nimber PROPERTIES SUFFIX .cjs LINK_DEPENDS ${prelude})
