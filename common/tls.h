// TLS 1.2 and 1.3 over memory, by GnuTLS. Whoever owns the socket moves the bytes.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "common/buffer.h"
#include "common/crypto.h"

struct gnutls_certificate_credentials_st;
struct gnutls_session_int;

namespace plenum {

class TlsCredentials {
 public:
  using Shared = std::shared_ptr<const TlsCredentials>;

  // A PEM chain and its key. Servers with the same key and secret resume each other's sessions. Each of these throws,
  // naming the fault.
  static Shared for_server(const std::string& chain, const std::string& key, const Secret& secret);
  // It trusts the certificates in a PEM file, or with none the system's.
  static Shared for_client(const std::string& authorities_file);

  TlsCredentials(const TlsCredentials&) = delete;
  ~TlsCredentials();

  // Of a server's certificate, in ms since 1970.
  int64_t valid_from_ms = 0;
  int64_t valid_until_ms = 0;

 private:
  friend class TlsSession;
  TlsCredentials();

  gnutls_certificate_credentials_st* certificates_ = nullptr;
  std::string ticket_key_;  // only a server has one
};

class TlsSession {
 public:
  enum class State : uint8_t { greeting, open, ended, failed };

  // A client checks that the certificate is trusted and names `host`, unless that is empty. It begins with
  // `receive({})`.
  explicit TlsSession(TlsCredentials::Shared credentials, const std::string& host = {});
  TlsSession(const TlsSession&) = delete;
  ~TlsSession();

  // Takes all that came from the wire, and appends what it says to `plain`.
  State receive(std::string_view wire, Buffer& plain);
  // Appends to `wire` what the protocol itself has to send, and then `plain`, which is dropped until the handshake is
  // done.
  void send(std::string_view plain, Buffer& wire);
  // Says that nothing more will be sent.
  void finish(Buffer& wire);

  State state() const { return state_; }
  bool wants_to_send() const { return !unsent_.empty(); }
  // Why it has failed.
  std::string fault() const;

 private:
  void greet();
  void fail(int error);

  TlsCredentials::Shared credentials_;
  gnutls_session_int* session_ = nullptr;
  std::unique_ptr<const std::string> host_;  // GnuTLS keeps a pointer to it
  std::string_view arriving_;
  Buffer unsent_;
  Buffer* leaving_ = &unsent_;
  int error_ = 0;
  State state_ = State::greeting;
  bool can_send_ = false;
};

}  // namespace plenum
