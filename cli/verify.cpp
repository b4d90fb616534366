#include "cli/verify.h"

#include <unistd.h>

#include <cstring>
#include <fstream>
#include <iostream>

#include "common/encoding.h"
#include "common/text.h"
#include "kinds/poll/audit.h"
#include "kinds/poll/report.h"

namespace plenum {
namespace {

constexpr int failed = 1;
constexpr int unreadable = 2;
constexpr size_t key_bytes = 32;
constexpr size_t most_line_bytes = 4 * 1024 * 1024;
constexpr uint64_t lines_per_progress = 250'000;

int complain(int status, const std::string& message) {
  std::cerr << message << '\n';
  return status;
}

// Lines without their LF or CRLF. Editors add and strip blank ones, which are no part of an audit file.
class Lines {
 public:
  // Standard input is not opened by name, which fails for a socket, or for a pipe that another user made.
  explicit Lines(const std::string& path) : input_(path == "-" ? std::cin : file_) {
    std::ios::sync_with_stdio(false);  // or std::cin takes a byte at a time
    if (path != "-") file_.open(path, std::ios::binary);
    is_open_ = !input_.fail();
  }

  std::optional<std::string_view> next() {
    while (input_.getline(line_.data(), static_cast<std::streamsize>(line_.size()))) {
      const std::string_view line(line_.data(), static_cast<size_t>(input_.gcount()) - (input_.eof() ? 0 : 1));
      if (const std::string_view content = trim_spaces(line); !content.empty()) return content;
    }
    return std::nullopt;
  }

  // Why `next` stopped before the end, if it did.
  std::string trouble() const {
    if (!is_open_ || input_.bad()) return std::strerror(errno);
    return input_.eof() ? "" : "a line is longer than " + std::to_string(most_line_bytes) + " bytes";
  }

 private:
  std::string line_ = std::string(most_line_bytes + 1, '\0');
  std::ifstream file_;
  std::istream& input_;
  bool is_open_;
};

struct Receipt {
  std::optional<uint64_t> index;
  Pseudonym voter;
};

std::optional<Receipt> read_receipt(std::string_view text) {
  Receipt receipt;
  if (const size_t colon = text.find(':'); colon != std::string_view::npos) {
    receipt.index = from_decimal(text.substr(0, colon));
    if (!receipt.index) return std::nullopt;
    text.remove_prefix(colon + 1);
  }
  receipt.voter = Pseudonym::from(from_base64url(text).value_or(""));
  return receipt.voter ? std::optional(receipt) : std::nullopt;
}

void read_ballots(Lines& lines, poll::Audit& audit) {
  const bool on_terminal = isatty(STDERR_FILENO) != 0;
  uint64_t count = 0;
  while (const auto line = lines.next()) {
    audit.add(*line);
    if (++count % lines_per_progress != 0) continue;
    std::cerr << "Checked " << count << " of " << audit.tally()["size"].natural() << " ballots"
              << (on_terminal ? '\r' : '\n');
  }
  if (on_terminal && count >= lines_per_progress) std::cerr << "\x1b[K";
}

int look_up(poll::Audit& audit, const Receipt& receipt) {
  const auto found = audit.ballot_of(receipt.voter);
  if (!found || (receipt.index && audit.watched_voter() != receipt.voter)) {
    return complain(failed, "FAILED: the receipt's ballot is not in this file.");
  }
  if (receipt.index && *receipt.index != found->index) {
    std::cout << "Ballot " << *receipt.index << " is in the log, and the same voter replaced it later.\n";
  }
  std::cout << "Ballot " << found->index
            << " is counted for this voter: " << poll::report_ballot(audit.poll(), found->ballot) << '\n';
  return 0;
}

}  // namespace

int run_verify(const VerifyRequest& request) {
  const std::string given_key = from_hex(trim_spaces(request.key)).value_or("");
  if (!request.key.empty() && given_key.size() != key_bytes) {
    return complain(unreadable, "--key must be 64 hex digits: the tabulator's key from GET /api/server.");
  }
  const auto receipt = read_receipt(request.receipt);
  if (!request.receipt.empty() && !receipt) {
    return complain(unreadable, "--receipt must be a receipt's voter, or INDEX:VOTER.");
  }

  Lines lines(request.file);
  const auto cannot_read = [&](const std::string& reason) {
    return complain(unreadable, "Can't read " + request.file + ": " + (reason.empty() ? "it is empty" : reason) + '.');
  };
  const auto first_line = lines.next();
  if (!first_line) return cannot_read(lines.trouble());
  auto audit = poll::Audit::start(*first_line);
  if (!audit) return complain(unreadable, request.file + " is not an audit file. " + audit.error().message);
  if (receipt && receipt->index) audit->watch(*receipt->index);
  read_ballots(lines, *audit);
  if (const std::string trouble = lines.trouble(); !trouble.empty()) return cannot_read(trouble);

  const auto faults = audit->faults(given_key.empty() ? audit->key() : given_key);
  for (const std::string& fault : faults) std::cerr << "FAILED: " << fault << '\n';
  if (!faults.empty()) return failed;
  std::cout << poll::report_result(audit->poll(), audit->tally())
            << "\nOK: the signature, the Merkle root and the recount all hold.\n";
  if (given_key.empty()) {
    std::cout << "Trusted the key in the file itself, " << to_hex(audit->key())
              << ". Anyone can sign a file: pass the server's key as --key to rule that out.\n";
  }
  return receipt ? look_up(*audit, *receipt) : 0;
}

}  // namespace plenum
