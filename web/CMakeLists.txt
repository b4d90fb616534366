# Bundles the browser client into a source file of the binary. Nothing runs while its inputs are unchanged.
find_program(NODE_PROGRAM node REQUIRED)
find_program(NPM_PROGRAM npm REQUIRED)

file(GLOB_RECURSE client_files CONFIGURE_DEPENDS src/* images/*)
add_custom_command(
  OUTPUT embedded.cpp
  COMMAND ${NPM_PROGRAM} ls --silent > /dev/null || ${NPM_PROGRAM} ci --loglevel=error
  COMMAND ${NODE_PROGRAM} ${CMAKE_CURRENT_SOURCE_DIR}/build.js ${CMAKE_CURRENT_BINARY_DIR}
  DEPENDS ${client_files} build.js shell.html tsconfig.json ${PROJECT_SOURCE_DIR}/package-lock.json
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
  COMMENT "Bundling the browser client")

add_library(plenum_web STATIC embedded.cpp)
target_include_directories(plenum_web PRIVATE ${PROJECT_SOURCE_DIR})
