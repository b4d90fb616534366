# These link only under the preset `sanitize`. They are declared always, so that clang-tidy knows their flags.
add_library(fuzzing STATIC EXCLUDE_FROM_ALL fuzzer.cpp instance.cpp)
target_link_libraries(fuzzing PUBLIC plenum_core)

add_custom_target(fuzzers)
foreach(name audit bus http pair socket token)
  add_executable(${name}_fuzzer EXCLUDE_FROM_ALL ${name}_fuzzer.cpp)
  target_link_libraries(${name}_fuzzer PRIVATE fuzzing)
  target_link_options(${name}_fuzzer PRIVATE -fsanitize=fuzzer)
  add_dependencies(fuzzers ${name}_fuzzer)
endforeach()
