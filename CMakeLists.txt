cmake_minimum_required(VERSION 3.25)
project(plenum VERSION 0.1.0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_CXX_FLAGS_RELEASE "-O3 -fno-plt -DNDEBUG")

option(PLENUM_WARNINGS_AS_ERRORS "Fail the build on a compiler warning" ON)
set(CMAKE_COMPILE_WARNING_AS_ERROR ${PLENUM_WARNINGS_AS_ERRORS})
# g++ 12 reports false overlaps in std::string concatenation.
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)
add_link_options(-fuse-ld=mold LINKER:--as-needed)

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(Boost 1.74 REQUIRED)
find_package(absl REQUIRED)
find_package(simdjson REQUIRED)
find_package(spdlog REQUIRED)
pkg_check_modules(system REQUIRED IMPORTED_TARGET
  gnutls libnats libpng libqrencode libsodium libsystemd liburing libutf8proc libxxhash libzmq lmdb
  nettle prometheus-cpp-core)

add_subdirectory(web)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS
  bus/*.cpp cli/*.cpp common/*.cpp gateway/*.cpp kinds/*.cpp storage/*.cpp tabulator/*.cpp validator/*.cpp)
list(FILTER sources EXCLUDE REGEX "cli/main\\.cpp$")
add_library(plenum_core STATIC ${sources})
target_include_directories(plenum_core PUBLIC ${PROJECT_SOURCE_DIR})
target_compile_definitions(plenum_core PUBLIC MSGPACK_NO_BOOST PLENUM_VERSION="${PROJECT_VERSION}")
target_link_libraries(plenum_core PUBLIC
  PkgConfig::system Threads::Threads Boost::headers absl::flat_hash_map absl::btree absl::time simdjson::simdjson
  absl::strings spdlog::spdlog plenum_web)

file(READ cli/demo_room.json demo_room)
file(CONFIGURE OUTPUT embedded/demo_room.inc CONTENT "R\"json(@demo_room@)json\"" @ONLY)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS cli/demo_room.json)
set_source_files_properties(cli/demo.cpp PROPERTIES INCLUDE_DIRECTORIES ${PROJECT_BINARY_DIR}/embedded)

option(PLENUM_PRECOMPILE "Precompile the common headers, which speeds up a first build but bypasses ccache" OFF)
if(PLENUM_PRECOMPILE)
  target_precompile_headers(plenum_core PRIVATE
    <algorithm> <any> <deque> <filesystem> <functional> <list> <map> <memory> <mutex> <optional> <set> <span>
    <unordered_map> <absl/container/flat_hash_map.h> common/packer.h common/refusal.h)
endif()

# RapidJSON 1.1.0 adds an offset to a null pointer before it first allocates, which would stop a sanitized build.
set_source_files_properties(common/json.cpp PROPERTIES COMPILE_OPTIONS -fno-sanitize=pointer-overflow)

add_executable(plenum cli/main.cpp)
target_link_libraries(plenum PRIVATE plenum_core)

file(GLOB crowd_sources CONFIGURE_DEPENDS bench/crowd/*.cpp)
add_executable(crowd EXCLUDE_FROM_ALL ${crowd_sources})
target_link_libraries(crowd PRIVATE plenum_core)
add_executable(floor EXCLUDE_FROM_ALL bench/peers/floor.cpp)

include(cmake/packaging.cmake)

add_subdirectory(tests/fuzz)

option(BUILD_TESTING "Configure the C++ tests, which need Catch2 and RapidCheck" OFF)
if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()
