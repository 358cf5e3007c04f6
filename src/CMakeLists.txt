# One target a folder. A layer may include only those before it; scripts/check_layers.py reads this list.
set(NIMBER_LAYERS core input heap search formula model misere solve games rules catalog check host api protocol)

# The library ends at api. Only the front ends speak JSON.
if(NIMBER_CLI OR NIMBER_PYTHON OR NIMBER_TESTS OR NIMBER_FUZZ)
  find_package(nlohmann_json 3.11 REQUIRED)
else()
  list(REMOVE_ITEM NIMBER_LAYERS protocol)
endif()

# So that the same objects go into the Python module, or a user's shared library, at no cost in speed.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
# A parent project may name no build type, and the kernel is no use unoptimised.
add_compile_options($<$<CONFIG:>:-O2>)

set(below "")
foreach(layer IN LISTS NIMBER_LAYERS)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${layer}/*.cpp)
  add_library(nimber_${layer} STATIC ${sources})
  target_link_libraries(nimber_${layer} PUBLIC ${below})
  set(below nimber_${layer})
endforeach()

target_include_directories(nimber_core PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                              $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
target_compile_features(nimber_core PUBLIC cxx_std_20)
target_link_libraries(nimber_core PUBLIC fmt::fmt PRIVATE GMP::GMP PkgConfig::utf8proc)
target_link_libraries(nimber_input PRIVATE Iconv::Iconv EXPAT::EXPAT PkgConfig::cgraph PkgConfig::utf8proc)
# Graphviz's header defines many short macros.
set_source_files_properties(input/dot.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

target_compile_options(nimber_heap PRIVATE $<$<CONFIG:Release>:-O3>)
set_source_files_properties(heap/kernel/block.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# Highway's headers are all that a release build uses; see core/processor.hpp for why its library stays unloaded.
target_link_libraries(nimber_heap PRIVATE hwy::hwy Threads::Threads)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
target_include_directories(nimber_heap SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
# Only the instruction sets that kernel/block.cpp offers are built.
set(NIMBER_VECTOR_TARGETS HWY_COMPILE_ONLY_STATIC CACHE INTERNAL "")
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  set(NIMBER_VECTOR_TARGETS HWY_DISABLED_TARGETS=HWY_SSSE3 CACHE INTERNAL "")
endif()
set_source_files_properties(heap/kernel/block.cpp PROPERTIES COMPILE_DEFINITIONS ${NIMBER_VECTOR_TARGETS})
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  target_link_options(nimber_heap INTERFACE LINKER:--as-needed)
endif()

include(EmbedLean)
embed_lean(nimber_check ${PROJECT_SOURCE_DIR}/proofs)

target_link_libraries(nimber_rules PRIVATE Lua::Lua)
target_link_libraries(nimber_search PRIVATE Threads::Threads)
target_link_libraries(nimber_games PRIVATE Nauty::Nauty hwy::hwy)
set_source_files_properties(games/cram/space.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
                                                            COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)
# nauty's header defines many short macros.
set_source_files_properties(games/graphs/canonical_form.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

target_compile_definitions(nimber_api PRIVATE NIMBER_VERSION="${PROJECT_VERSION}")
if(TARGET nimber_protocol)
  target_link_libraries(nimber_protocol PRIVATE nlohmann_json::nlohmann_json Threads::Threads)
endif()

# What users link: the layers' code, and none of their headers.
add_library(nimber_library INTERFACE)
add_library(nimber::nimber ALIAS nimber_library)
set_target_properties(nimber_library PROPERTIES EXPORT_NAME nimber)
target_compile_features(nimber_library INTERFACE cxx_std_20)
target_include_directories(nimber_library INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                                    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(nimber_library INTERFACE $<LINK_ONLY:nimber_api>)

list(REMOVE_ITEM NIMBER_LAYERS protocol)
list(TRANSFORM NIMBER_LAYERS PREPEND nimber_)
set(NIMBER_LIBRARY_LAYERS ${NIMBER_LAYERS} PARENT_SCOPE)
