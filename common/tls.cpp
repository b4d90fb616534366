#include "common/tls.h"

#include <gnutls/gnutls.h>
#include <gnutls/x509.h>

#include <arpa/inet.h>

#include <cerrno>
#include <stdexcept>

#include "common/error.h"

namespace plenum {
namespace {

// Forward secrecy and authenticated encryption only. The server's order wins, as P-384 costs it four times X25519.
constexpr const char* algorithms =
    "NORMAL:-VERS-ALL:+VERS-TLS1.3:+VERS-TLS1.2:-CIPHER-ALL:+AES-128-GCM:+CHACHA20-POLY1305:+AES-256-GCM:"
    "-KX-ALL:+ECDHE-ECDSA:+ECDHE-RSA:-GROUP-ALL:+GROUP-X25519:+GROUP-SECP256R1:+GROUP-SECP384R1:"
    "-SIGN-RSA-SHA1:-SIGN-ECDSA-SHA1:%SERVER_PRECEDENCE";
constexpr size_t record_bytes = 16 * 1024;

void check(int status, const std::string& what) {
  if (status < 0) throw std::runtime_error(what + ": " + gnutls_strerror(status));
}

gnutls_datum_t datum_of(std::string_view bytes) {
  return {reinterpret_cast<unsigned char*>(const_cast<char*>(bytes.data())), static_cast<unsigned>(bytes.size())};
}

gnutls_priority_t priorities() {
  static const gnutls_priority_t shared = [] {
    gnutls_priority_t made = nullptr;
    check(gnutls_priority_init(&made, algorithms, nullptr), "cannot choose TLS algorithms");
    return made;
  }();
  return shared;
}

bool is_address(const std::string& host) {
  in6_addr unused{};
  return inet_pton(AF_INET, host.c_str(), &unused) == 1 || inet_pton(AF_INET6, host.c_str(), &unused) == 1;
}

}  // namespace

TlsCredentials::TlsCredentials() { check(gnutls_certificate_allocate_credentials(&certificates_), "cannot start TLS"); }

TlsCredentials::~TlsCredentials() { gnutls_certificate_free_credentials(certificates_); }

TlsCredentials::Shared TlsCredentials::for_server(const std::string& chain, const std::string& key,
                                                  const Secret& secret) {
  const std::shared_ptr<TlsCredentials> made(new TlsCredentials());
  const gnutls_datum_t chain_pem = datum_of(chain);
  const gnutls_datum_t key_pem = datum_of(key);
  gnutls_x509_crt_t first = nullptr;
  check(gnutls_x509_crt_init(&first), "cannot start TLS");
  const std::unique_ptr<gnutls_x509_crt_int, void (*)(gnutls_x509_crt_t)> owned(first, gnutls_x509_crt_deinit);
  check(gnutls_x509_crt_import(first, &chain_pem, GNUTLS_X509_FMT_PEM), "the certificate is not a PEM certificate");
  made->valid_from_ms = gnutls_x509_crt_get_activation_time(first) * 1000;
  made->valid_until_ms = gnutls_x509_crt_get_expiration_time(first) * 1000;
  check(gnutls_certificate_set_x509_key_mem(made->certificates_, &chain_pem, &key_pem, GNUTLS_X509_FMT_PEM),
        "the key is not that certificate's, in PEM with no password");
  // GnuTLS derives a key for each few hours from this. It goes with the certificate's key, so each renewal replaces it.
  for (const char* half : {"1", "2"}) made->ticket_key_ += secret.derive("TLS tickets", {half, key}).view();
  return made;
}

TlsCredentials::Shared TlsCredentials::for_client(const std::string& authorities_file) {
  const std::shared_ptr<TlsCredentials> made(new TlsCredentials());
  check(authorities_file.empty() ? gnutls_certificate_set_x509_system_trust(made->certificates_)
                                 : gnutls_certificate_set_x509_trust_file(made->certificates_, authorities_file.c_str(),
                                                                          GNUTLS_X509_FMT_PEM),
        "cannot read the trusted certificates " + authorities_file);
  return made;
}

TlsSession::TlsSession(TlsCredentials::Shared credentials, const std::string& host)
    : credentials_(std::move(credentials)) {
  const bool serves = !credentials_->ticket_key_.empty();
  const unsigned role = serves ? GNUTLS_SERVER | GNUTLS_NO_AUTO_SEND_TICKET : GNUTLS_CLIENT | GNUTLS_KEY_SHARE_TOP;
  ensure(gnutls_init(&session_, role | GNUTLS_NONBLOCK) == 0 && gnutls_priority_set(session_, priorities()) == 0 &&
             gnutls_credentials_set(session_, GNUTLS_CRD_CERTIFICATE, credentials_->certificates_) == 0,
         "no memory for a TLS session");
  const gnutls_datum_t protocol = datum_of("http/1.1");
  gnutls_alpn_set_protocols(session_, &protocol, 1, 0);
  gnutls_handshake_set_timeout(session_, 0);
  if (serves) {
    const gnutls_datum_t key = datum_of(credentials_->ticket_key_);
    gnutls_session_ticket_enable_server(session_, &key);
    gnutls_handshake_set_max_packet_length(session_, record_bytes);
  } else if (!host.empty()) {
    host_ = std::make_unique<std::string>(host);
    if (!is_address(host)) gnutls_server_name_set(session_, GNUTLS_NAME_DNS, host.data(), host.size());
    gnutls_session_set_verify_cert(session_, host_->c_str(), 0);
  }

  gnutls_transport_set_ptr(session_, this);
  gnutls_transport_set_push_function(session_, [](void* self, const void* bytes, size_t size) {
    static_cast<TlsSession*>(self)->leaving_->write(static_cast<const char*>(bytes), size);
    return static_cast<ssize_t>(size);
  });
  gnutls_transport_set_pull_function(session_, [](void* self, void* bytes, size_t size) -> ssize_t {
    std::string_view& arriving = static_cast<TlsSession*>(self)->arriving_;
    if (arriving.empty()) {
      errno = EAGAIN;
      return -1;
    }
    size = arriving.copy(static_cast<char*>(bytes), size);
    arriving.remove_prefix(size);
    return static_cast<ssize_t>(size);
  });
}

TlsSession::~TlsSession() { gnutls_deinit(session_); }

TlsSession::State TlsSession::receive(std::string_view wire, Buffer& plain) {
  arriving_ = wire;
  if (state_ == State::greeting) greet();
  while (state_ == State::open && !arriving_.empty()) {
    const size_t before = plain.size();
    const ssize_t size = gnutls_record_recv(session_, plain.extend(record_bytes), record_bytes);
    plain.truncate(before + static_cast<size_t>(std::max<ssize_t>(size, 0)));
    if (size == 0) state_ = State::ended;
    if (size == GNUTLS_E_REHANDSHAKE || gnutls_error_is_fatal(static_cast<int>(size)) != 0)
      fail(static_cast<int>(size));
  }
  arriving_ = {};
  return state_;
}

void TlsSession::greet() {
  int status = 0;
  do {
    status = gnutls_handshake(session_);
  } while (status != 0 && gnutls_error_is_fatal(status) == 0 && !arriving_.empty());
  if (gnutls_error_is_fatal(status) != 0) return fail(status);
  if (status != 0) return;
  state_ = State::open;
  can_send_ = true;
  // One ticket in place of two. In TLS 1.2 it has come with the handshake, and this does nothing.
  if (!credentials_->ticket_key_.empty()) gnutls_session_ticket_send(session_, 1, 0);
}

void TlsSession::fail(int error) {
  error_ = error;
  state_ = State::failed;
  can_send_ = false;
  gnutls_alert_send_appropriate(session_, error);
}

void TlsSession::send(std::string_view plain, Buffer& wire) {
  if (!unsent_.empty()) {
    wire.append(unsent_.view());
    unsent_.release();
  }
  leaving_ = &wire;
  while (can_send_ && !plain.empty()) {
    const ssize_t size = gnutls_record_send(session_, plain.data(), plain.size());
    size < 0 ? fail(static_cast<int>(size)) : plain.remove_prefix(static_cast<size_t>(size));
  }
  leaving_ = &unsent_;
}

void TlsSession::finish(Buffer& wire) {
  if (std::exchange(can_send_, false)) gnutls_bye(session_, GNUTLS_SHUT_WR);
  send({}, wire);
}

std::string TlsSession::fault() const {
  gnutls_datum_t words{};
  if (error_ != GNUTLS_E_CERTIFICATE_VERIFICATION_ERROR ||
      gnutls_certificate_verification_status_print(gnutls_session_get_verify_cert_status(session_), GNUTLS_CRT_X509,
                                                   &words, 0) != 0) {
    return gnutls_strerror(error_);
  }
  std::string text(reinterpret_cast<const char*>(words.data), words.size);
  gnutls_free(words.data);
  return text;
}

}  // namespace plenum
