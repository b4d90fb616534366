// QR codes of links.
#pragma once

#include <string>

namespace plenum::site {

// Both are black on white with the standard margin, and throw if the link is too long for a QR code.
std::string qr_svg(const std::string& link);
// Two rows of modules to a line, with ANSI colours.
std::string qr_for_terminal(const std::string& link);

}  // namespace plenum::site
