// The stated limits of the mechanism. Each kind of content keeps its own in kinds/KIND/limits.h.
#pragma once

#include <cstddef>
#include <cstdint>

namespace plenum::limits {

// Past these, a request is refused with TooLarge or InvalidInput.
constexpr size_t message_bytes = 256 * 1024;
constexpr size_t header_bytes = 16 * 1024;
constexpr size_t nesting_depth = 32;
constexpr size_t message_id_characters = 64;
constexpr size_t unscoped_message_id_characters = 22;  // the least, from a caller with no token and no key
constexpr size_t node_id_bytes = 120;
constexpr size_t subscriptions_per_client = 1000;

// Past these, a gateway stops reading from a socket until some of its requests are answered.
constexpr size_t unanswered_per_client = 256;
constexpr size_t unanswered_in_all = 20'000;
// Past these, it refuses with Unavailable.
constexpr size_t queued_requests = 80'000;
constexpr size_t queued_bytes = 32 * 1024 * 1024;

// A client with this much unsent output is skipped by updates, and gets the latest state once it has caught up.
constexpr size_t slow_reader_bytes = 64 * 1024;
// A client with this much is closed.
constexpr size_t output_bytes = 8 * 1024 * 1024;

constexpr size_t batch_requests = 4096;
constexpr size_t batch_bytes = 256 * 1024;
constexpr size_t commit_bytes = 4 * 1024 * 1024;
constexpr size_t page_bytes = 512 * 1024;
constexpr size_t bus_message_bytes = 64 * 1024 * 1024;

// An accepted msgId is remembered until either has passed.
constexpr int64_t memo_lifetime_ms = 10 * 60 * 1000;
constexpr size_t memo_count = 1'000'000;

constexpr int64_t answer_timeout_ms = 7000;
constexpr int64_t resend_after_ms = 1000;
constexpr int64_t heartbeat_ms = 500;
constexpr int64_t peer_silence_ms = 3000;
constexpr int64_t request_timeout_ms = 20'000;  // to finish an HTTP request or a socket's handshake
constexpr int64_t ping_interval_ms = 20'000;
constexpr int64_t ping_timeout_ms = 50'000;
constexpr int64_t idle_item_ms = 10 * 60 * 1000;  // then its caches are dropped

}  // namespace plenum::limits
