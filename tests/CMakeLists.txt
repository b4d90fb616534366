find_package(Catch2 REQUIRED)
find_package(rapidcheck REQUIRED)

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS *_test.cpp simulation/*.cpp support/*.cpp)
list(REMOVE_DUPLICATES test_sources)
add_executable(unit_tests EXCLUDE_FROM_ALL ${test_sources})
target_compile_options(unit_tests PRIVATE -O0)
target_link_libraries(unit_tests PRIVATE plenum_core Catch2::Catch2 rapidcheck)

include(Catch)
catch_discover_tests(unit_tests WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
