find_package(CLI11 2.1 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp survey/*.cpp)
add_library(nimber_commands OBJECT ${sources})
target_include_directories(nimber_commands PUBLIC .)
target_link_libraries(nimber_commands PUBLIC nimber_protocol Threads::Threads PRIVATE CLI11::CLI11)
set_source_files_properties(arguments.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -Os)

add_executable(nimber mpi/absent.cpp)
target_link_libraries(nimber PRIVATE nimber_commands)
set_target_properties(nimber PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
install(TARGETS nimber)

# The program writes its own man page and completions, from the table that gives --help.
function(install_generated kind folder name)
  add_custom_command(TARGET nimber POST_BUILD COMMAND nimber --generate ${kind} > generated.${kind}
                     BYPRODUCTS generated.${kind})
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/generated.${kind} DESTINATION ${folder} RENAME ${name})
endfunction()
if(NOT CMAKE_CROSSCOMPILING AND NOT NIMBER_SANITIZE)
  install_generated(man ${CMAKE_INSTALL_MANDIR}/man1 nimber.1)
  install_generated(bash ${CMAKE_INSTALL_DATADIR}/bash-completion/completions nimber)
  # Debian's zsh looks in the first for packages, and every zsh in the second under /usr/local.
  install_generated(zsh ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions _nimber)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/generated.zsh DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/site-functions
          RENAME _nimber)
endif()

if(NIMBER_PAGE)
  add_subdirectory(server)
endif()

set(MPI_CXX_SKIP_MPICXX ON)
if(NIMBER_MPI STREQUAL "AUTO")
  find_package(MPI QUIET COMPONENTS CXX)
elseif(NIMBER_MPI)
  find_package(MPI REQUIRED COMPONENTS CXX)
endif()
if(MPI_CXX_FOUND)
  add_subdirectory(mpi)
endif()
