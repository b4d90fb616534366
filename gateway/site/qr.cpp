#include "gateway/site/qr.h"

#include <qrencode.h>

#include <array>
#include <memory>
#include <string_view>

#include "common/error.h"

namespace plenum::site {
namespace {

class QrCode {
 public:
  explicit QrCode(const std::string& link)
      : code_(QRcode_encodeString(link.c_str(), 0, QR_ECLEVEL_M, QR_MODE_8, 1), QRcode_free) {
    if (!code_) throw_errno("cannot make a QR code");
  }

  // Sizes and places count modules, the margin included.
  int size() const { return code_->width + 2 * margin; }
  bool is_dark(int x, int y) const {
    const auto is_inside = [&](int place) { return place >= margin && place < size() - margin; };
    return is_inside(x) && is_inside(y) && (code_->data[(y - margin) * code_->width + x - margin] & 1) != 0;
  }

 private:
  static constexpr int margin = 4;

  std::unique_ptr<QRcode, decltype(&QRcode_free)> code_;
};

}  // namespace

std::string qr_svg(const std::string& link) {
  const QrCode code(link);
  const std::string size = std::to_string(code.size());
  std::string svg = R"(<svg xmlns="http://www.w3.org/2000/svg" shape-rendering="crispEdges" viewBox="0 0 )" + size +
                    ' ' + size + R"("><rect width="100%" height="100%" fill="#fff"/><path d=")";
  for (int y = 0; y < code.size(); ++y) {
    for (int x = 0; x < code.size(); ++x) {
      if (code.is_dark(x, y)) svg += 'M' + std::to_string(x) + ' ' + std::to_string(y) + "h1v1h-1z";
    }
  }
  return svg + R"("/></svg>)";
}

std::string qr_for_terminal(const std::string& link) {
  constexpr std::string_view black_on_white = "\x1b[30;107m";
  constexpr std::string_view usual_colours = "\x1b[0m";
  constexpr std::array<std::string_view, 4> blocks{" ", "▀", "▄", "█"};
  const QrCode code(link);
  std::string text;
  for (int y = 0; y < code.size(); y += 2) {
    text += black_on_white;
    for (int x = 0; x < code.size(); ++x) {
      text += blocks[(code.is_dark(x, y) ? 1 : 0) + (code.is_dark(x, y + 1) ? 2 : 0)];
    }
    text.append(usual_colours).append("\n");
  }
  return text;
}

}  // namespace plenum::site
