// CSV that a spreadsheet opens correctly.
#pragma once

#include <string>
#include <string_view>

#include "common/buffer.h"

namespace plenum {

class Csv {
 public:
  // Starts a file: the byte-order mark tells a spreadsheet that it is UTF-8.
  Csv& start_file();
  // An apostrophe goes before whatever a spreadsheet would run as a formula, wherever it splits the row.
  Csv& text(std::string_view text);
  // As it is: for cells that are CSV already, and for a name that Plenum made of letters, digits and "-_:", which must
  // match wherever else it is shown.
  Csv& name(std::string_view name);
  Csv& integer(int64_t number);
  Csv& real(double number);
  Csv& end_row();
  // What has been written since the last call.
  std::string take();

 private:
  void start_cell();

  Buffer out_;
  bool row_started_ = false;
};

}  // namespace plenum
