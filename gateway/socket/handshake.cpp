#include "gateway/socket/handshake.h"

#include <nettle/sha1.h>

#include "common/encoding.h"
#include "common/refusal.h"

namespace plenum::websocket {
namespace {

constexpr std::string_view key_suffix = "258EAFA5-E914-47DA-95CA-C5AB0DC85B11";
constexpr size_t key_bytes = 16;
constexpr int upgrade_required = 426;

std::string proof_of(std::string_view key) {
  sha1_ctx context;
  sha1_init(&context);
  for (const std::string_view piece : {key, key_suffix}) {
    sha1_update(&context, piece.size(), reinterpret_cast<const uint8_t*>(piece.data()));
  }
  std::string digest(SHA1_DIGEST_SIZE, '\0');
  sha1_digest(&context, digest.size(), reinterpret_cast<uint8_t*>(digest.data()));
  return to_base64(digest);
}

}  // namespace

bool accept(HttpSession& session) {
  const auto& offer = session.request().websocket;
  if (!offer || offer->version != "13") {
    session.add_header("Upgrade", "websocket");
    session.add_header("Connection", "upgrade");
    session.add_header("Sec-WebSocket-Version", "13");
    session.reject(
        upgrade_required,
        offer
            ? refused<Code::invalid_input, "badHandshake", "Sec-WebSocket-Version must be 13.">()
            : refused<
                  Code::invalid_input, "notUpgraded",
                  "This is a WebSocket. A proxy must use HTTP/1.1, and pass on the Upgrade and Connection headers.">());
    return false;
  }
  if (from_base64(offer->key).value_or("").size() != key_bytes) {
    session.refuse({}, refused<Code::invalid_input, "badHandshake", "Sec-WebSocket-Key must be 16 bytes in base64.">());
    return false;
  }
  Buffer& out = session.connection().output();
  out.append("HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: upgrade\r\nSec-WebSocket-Accept: ");
  out.append(proof_of(offer->key));
  out.append("\r\n\r\n");
  return true;
}

}  // namespace plenum::websocket
