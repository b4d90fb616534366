find_package(Catch2 REQUIRED)
find_package(rapidcheck REQUIRED)

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS *_test.cpp simulation/*.cpp support/*.cpp)
list(REMOVE_DUPLICATES test_sources)
add_executable(unit_tests EXCLUDE_FROM_ALL ${test_sources})
target_compile_options(unit_tests PRIVATE -O0 $<$<CXX_COMPILER_ID:Clang>:-fno-sanitize=fuzzer-no-link>)
target_link_libraries(unit_tests PRIVATE plenum_core Catch2::Catch2 rapidcheck)
if(PLENUM_PRECOMPILE)
  target_precompile_headers(unit_tests PRIVATE <rapidcheck.h> support/catch.h)
  set_source_files_properties(support/main.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
endif()

add_executable(plenum_toy EXCLUDE_FROM_ALL toy/guess.cpp ${PROJECT_SOURCE_DIR}/cli/main.cpp)
target_compile_options(plenum_toy PRIVATE -O0)
target_link_libraries(plenum_toy PRIVATE plenum_core)

include(Catch)
catch_discover_tests(unit_tests WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
