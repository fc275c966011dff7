# Builds OpenCL C files into programs, so that nothing is read from disk at run time.

set(CAIRN_GENERATED_DIR ${PROJECT_BINARY_DIR}/generated)

# cairn_flatten(<output> [NAME namespace::name] INPUTS <file>... DEPENDS <file>...)
# Inputs are relative to the project's root. See flatten.cmake.
function(cairn_flatten output)
  cmake_parse_arguments(arg "" NAME "INPUTS;DEPENDS" ${ARGN})
  set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/flatten.cmake)
  add_custom_command(
    OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} "-DINPUTS=${arg_INPUTS}"
            -DOUTPUT=${output} -DNAME=${arg_NAME} -P ${script}
    DEPENDS ${script} ${arg_DEPENDS}
    VERBATIM)
endfunction()

# cairn_embed_kernels(<target> <file.cl>...)
# After it, `#include "tests/allocator/reuse.cl.hpp"` gives `embedded::tests::reuse_cl`. A file may
# include others from under its top folder, by their path from the project's root. A container's file
# has its folder in its name, as in `embedded::structures::list_bulk_cl`.
function(cairn_embed_kernels target)
  foreach(file IN LISTS ARGN)
    cmake_path(ABSOLUTE_PATH file)
    cmake_path(RELATIVE_PATH file BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
    cmake_path(GET file STEM stem)
    string(REGEX MATCH "^[^/]+" top ${file})
    if(file MATCHES "^structures/([^/]+)/")
      string(PREPEND stem ${CMAKE_MATCH_1}_)
    endif()
    file(GLOB_RECURSE neighbours ${PROJECT_SOURCE_DIR}/${top}/*.cl ${PROJECT_SOURCE_DIR}/${top}/*.h
         ${PROJECT_SOURCE_DIR}/allocator/*.cl)
    set(header ${CAIRN_GENERATED_DIR}/${target}/${file}.hpp)
    cairn_flatten(${header} NAME embedded::${top}::${stem}_cl INPUTS ${file} DEPENDS ${neighbours})
    target_sources(${target} PRIVATE ${header})
  endforeach()
  target_include_directories(${target} PRIVATE ${CAIRN_GENERATED_DIR}/${target}
                                               ${PROJECT_SOURCE_DIR})
endfunction()

# cairn_add_folder(<target> <folder>)
# Adds a folder's C++ files, compiled as one unit because Boost.Compute is slow to parse, and embeds
# its kernels.
function(cairn_add_folder target folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  file(GLOB kernels CONFIGURE_DEPENDS ${folder}/*.cl)
  cmake_path(GET folder FILENAME group)
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${group})
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  target_sources(${target} PRIVATE ${sources})
  cairn_embed_kernels(${target} ${kernels})
endfunction()
