#include "tests/fuzz/fuzzer.h"

#include "common/crypto.h"

extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
  plenum::init_crypto();
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* bytes, size_t size) {
  plenum::fuzzing::fuzz({reinterpret_cast<const char*>(bytes), size});
  return 0;
}
