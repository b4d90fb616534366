// Reading the history, for hosts and moderators. The kind checks their rights.
#pragma once

#include "kinds/read.h"

namespace plenum::canvas {

// The query "pixel", with {"x", "y", "cursor"}.
Result<Value> pixel_history(const Query& query);
// The query "_csv", with {"after"}, a stamp: {"rows", "reached", "stamp"}.
Value csv_page(const Query& query);

void serve_pixel_history(const ExchangePointer& exchange);
void serve_bans(const ExchangePointer& exchange);
void serve_csv(const ExchangePointer& exchange);

}  // namespace plenum::canvas
