# The library from its source, for add_subdirectory() or FetchContent. It gives netgizmo::netgizmo, which is static
# unless BUILD_SHARED_LIBS is set. The sources are those that Meson's lists name.
cmake_minimum_required(VERSION 3.18)
get_filename_component(shared "${CMAKE_CURRENT_LIST_DIR}" DIRECTORY)

file(STRINGS "${shared}/include/netgizmo/netgizmo.h" version REGEX "^#define NG_VERSION ")
string(REGEX MATCH "[0-9.]+" version "${version}")
project(netgizmo VERSION ${version} LANGUAGES C)

add_library(netgizmo)
add_library(netgizmo::netgizmo ALIAS netgizmo)

# Adds the sources that are named in whatever parts of a file match the pattern.
function(netgizmo_add_sources list_file pattern folder)
  file(READ "${list_file}" text)
  string(REGEX MATCHALL "${pattern}" parts "${text}")
  string(REGEX MATCHALL "[A-Za-z0-9_/]+\\.c" sources "${parts}")
  list(TRANSFORM sources PREPEND "${folder}/")
  target_sources(netgizmo PRIVATE ${sources})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${list_file}")
endfunction()

file(GLOB_RECURSE lists "${shared}/meson.build")
foreach(list_file IN LISTS lists)
  get_filename_component(folder "${list_file}" DIRECTORY)
  netgizmo_add_sources("${list_file}" "core_sources \\+= files\\([^)]*" "${folder}")
endforeach()
foreach(table commands kinds)
  netgizmo_add_sources("${shared}/sim/${table}.def" "\nNG_[^)]*" "${shared}/sim/${table}")
endforeach()

# Only cglm's headers, which are the same for every target.
find_path(CGLM_INCLUDE_DIR cglm/cglm.h REQUIRED CMAKE_FIND_ROOT_PATH_BOTH DOC "The folder that has cglm/cglm.h")
# They are copied, since the folder may also have the C library of another system than the target.
file(COPY "${CGLM_INCLUDE_DIR}/cglm/" DESTINATION "${PROJECT_BINARY_DIR}/include/cglm" NO_SOURCE_PERMISSIONS)

target_include_directories(netgizmo PUBLIC "$<BUILD_INTERFACE:${shared}/include>" PRIVATE "${shared}/..")
target_include_directories(netgizmo SYSTEM PRIVATE "${PROJECT_BINARY_DIR}/include")
target_compile_options(netgizmo PRIVATE -fno-fast-math)
target_link_libraries(netgizmo PRIVATE m)
if(MINGW)
  target_link_options(netgizmo PRIVATE -static-libgcc)
endif()
set_target_properties(netgizmo PROPERTIES
  C_STANDARD 11
  C_VISIBILITY_PRESET hidden
  DEFINE_SYMBOL NG_BUILDING_DLL
  POSITION_INDEPENDENT_CODE ON
  VERSION ${PROJECT_VERSION}
  SOVERSION 0)
