find_package(GTest REQUIRED)
# The one that the module is built for.
if(Python_EXECUTABLE)
  set(Python3_EXECUTABLE ${Python_EXECUTABLE})
endif()
find_package(Python3 3.11 REQUIRED COMPONENTS Interpreter)

include(GoogleTest)
function(unit_tests name)
  add_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE nimber_protocol hwy::hwy GTest::gtest_main)
  target_compile_definitions(${name} PRIVATE NIMBER_KNOWN="${CMAKE_CURRENT_SOURCE_DIR}/known" ${NIMBER_VECTOR_TARGETS})
  target_include_directories(${name} PRIVATE .)
  # The tests' own code takes far longer to optimise than to run.
  target_compile_options(${name} PRIVATE -Og)
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 300 LABELS ${name})
endfunction()

# scripts/test runs the vector kernel's tests both optimised and sanitized, and the others only sanitized.
file(GLOB heap_sources CONFIGURE_DEPENDS heap/*_test.cpp)
file(GLOB sources CONFIGURE_DEPENDS */*_test.cpp)
list(FILTER sources EXCLUDE REGEX "/(fuzz|heap)/[^/]*$")
unit_tests(nimber_heap_tests ${heap_sources})
unit_tests(nimber_tests EXCLUDE_FROM_ALL ${sources})
set_target_properties(nimber_tests PROPERTIES UNITY_BUILD_BATCH_SIZE 20)

# A game whose list of shortcuts is wrong must not compile.
function(compile_test name expected)
  add_test(NAME Shortcuts.${name}
           COMMAND ${CMAKE_CXX_COMPILER} -std=c++20 -fsyntax-only ${ARGN} ${CMAKE_CURRENT_SOURCE_DIR}/catalog/faulty_list.cpp
                   "-I$<JOIN:$<TARGET_PROPERTY:nimber_model,INCLUDE_DIRECTORIES>,;-I>"
           COMMAND_EXPAND_LISTS)
  set_tests_properties(Shortcuts.${name} PROPERTIES PASS_REGULAR_EXPRESSION "${expected}")
endfunction()
compile_test(Right "^$")
compile_test(Misspelt "a listed shortcut is missing" -DMISSPELT)
compile_test(Mistyped "a listed shortcut is missing" -DMISTYPED -DOWN)
compile_test(Unlisted "that it does not list" -DUNLISTED)

# Each cli/test_*.py drives the built program as a user would. They run on the optimised build only.
if(NIMBER_CLI AND NOT NIMBER_SANITIZE)
  file(GLOB scripts CONFIGURE_DEPENDS cli/test_*.py)
  if(NOT NIMBER_PAGE OR NOT NIMBER_PYTHON)
    list(FILTER scripts EXCLUDE REGEX "test_(front_ends|releases).py$")
  endif()
  if(NOT NIMBER_PAGE)
    list(FILTER scripts EXCLUDE REGEX "test_(serve|manual).py$")
  endif()
  if(NOT TARGET nimber-mpi)
    list(FILTER scripts EXCLUDE REGEX "test_(mpi|manual).py$")
  endif()
  foreach(script IN LISTS scripts)
    cmake_path(GET script STEM name)
    add_test(NAME cli.${name} COMMAND Python3::Interpreter -B -m unittest ${name}
             WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/cli)
    set_tests_properties(cli.${name} PROPERTIES ENVIRONMENT NIMBER=$<TARGET_FILE:nimber> TIMEOUT 600)
  endforeach()
  file(GLOB releases CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/release release/[0-9]*)
  foreach(release IN LISTS releases)
    add_executable(release_${release} release/${release}/program.cpp)
    target_link_libraries(release_${release} PRIVATE nimber::nimber)
    target_compile_options(release_${release} PRIVATE -O0)
  endforeach()
  # Lean's are the longest, so they start first.
  set_tests_properties(cli.test_certificates cli.test_rule_proofs cli.test_prove cli.test_lean_library PROPERTIES COST 100)
  if(TEST cli.test_manual)
    # Both install from the build folder, and write their manifest there.
    set_tests_properties(cli.test_manual cli.test_install PROPERTIES RESOURCE_LOCK install)
  endif()
  if(TARGET nimber-mpi)
    set_property(TEST cli.test_mpi APPEND PROPERTY ENVIRONMENT MPIEXEC=${MPIEXEC_EXECUTABLE})
  endif()
endif()

# The page in Chromium, against the built program. The other specs try only the page's own logic, and run on the site.
if(TARGET nimber-serve AND NOT NIMBER_SANITIZE)
  add_test(NAME page COMMAND ${NPM} test -- --project=server access failure workbench
           WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/web)
  set_tests_properties(page PROPERTIES ENVIRONMENT NIMBER=$<TARGET_FILE:nimber> PROCESSORS 2 TIMEOUT 1800)
endif()

# The threaded search under ThreadSanitizer, which cannot share a program with ASan. Only these few files share
# its table.
if(NOT NIMBER_SANITIZE)
  set(threaded search/checkpoint.cpp search/pruned.cpp search/transposition_table.cpp games/graphs/canonical_form.cpp)
  list(TRANSFORM threaded PREPEND ${PROJECT_SOURCE_DIR}/src/)
  add_executable(nimber_thread_tests search/search_test.cpp ${threaded})
  set_target_properties(nimber_thread_tests PROPERTIES UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF)
  target_include_directories(nimber_thread_tests PRIVATE .)
  target_compile_options(nimber_thread_tests PRIVATE -fsanitize=thread -O1 -g1)
  target_link_options(nimber_thread_tests PRIVATE -fsanitize=thread)
  target_link_libraries(nimber_thread_tests PRIVATE nimber_games Nauty::Nauty GTest::gtest_main)
  add_test(NAME ThreadSanitizer COMMAND nimber_thread_tests --gtest_filter=PrunedSearch.Threads*)
  set_tests_properties(ThreadSanitizer PROPERTIES TIMEOUT 600)
endif()
