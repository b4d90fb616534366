#define CATCH_CONFIG_RUNNER
#include "common/crypto.h"
#include "tests/support/catch.h"

int main(int argc, char** argv) {
  plenum::init_crypto();
  return Catch::Session().run(argc, argv);
}
