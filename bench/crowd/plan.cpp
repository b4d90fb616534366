#include "bench/crowd/plan.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <random>
#include <stdexcept>

#include "common/encoding.h"
#include "common/json.h"

namespace plenum::bench {
namespace {

size_t size_or(const Value& value, size_t otherwise) { return value.is_null() ? otherwise : value.natural(); }

std::vector<std::string> texts(const Value& list) {
  std::vector<std::string> result;
  for (const Value& entry : list.items()) result.emplace_back(entry.text());
  if (result.empty()) result.emplace_back();
  return result;
}

}  // namespace

Plan::Plan(const Value& json)
    : sockets(size_or(json["sockets"], 1)),
      senders(size_or(json["senders"], sockets)),
      window(size_or(json["window"], 1)),
      items(texts(json["items"])),
      tokens(texts(json["tokens"])),
      subscribe(json["subscribe"].text()),
      stream(json["stream"].text()),
      channel(json["channel"].is_null() ? "poll/vote" : json["channel"].text()),
      message(json["message"].text()),
      http(json["http"].text()),
      count(json["count"].integer()),
      seconds(json["seconds"].number()),
      rate(json["rate"].number()),
      rounds(json["rounds"].integer()),
      pause_seconds(json["pauseSeconds"].number()),
      watch_key(json["watchKey"].text()),
      watch_target(json["watchTarget"].integer()),
      answer_key(json["answerKey"].text()),
      allow_errors(json["allowErrors"].flag()),
      tls(json["tls"].flag()),
      meeting_folder(json["meetIn"].text()),
      crowds(size_or(json["crowds"], 1)) {
  for (const Value& port : json["ports"].items()) ports.push_back(static_cast<uint16_t>(port.integer()));
  for (const Value& pid : json["pids"].items()) pids.push_back(pid.integer());
  if (ports.empty()) throw std::runtime_error("the plan names no ports");
}

Template::Template(std::string_view text) {
  static const std::map<std::string_view, Slot> slots{
      {"item", Slot::item},     {"token", Slot::token}, {"n", Slot::number},      {"scattered", Slot::scattered},
      {"socket", Slot::socket}, {"cycle", Slot::cycle}, {"random", Slot::random}, {"order", Slot::order}};
  for (size_t open = 0; (open = text.find('<')) != std::string_view::npos;) {
    const size_t close = text.find('>', open);
    const std::string_view inside = text.substr(open + 1, close - open - 1);
    const size_t space = inside.find(' ');
    const auto range = space == std::string_view::npos ? 1 : from_decimal(inside.substr(space + 1)).value_or(1);
    pieces_.push_back(
        {std::string(text.substr(0, open)), slots.at(inside.substr(0, space)), static_cast<uint64_t>(range)});
    text.remove_prefix(close + 1);
  }
  pieces_.push_back({std::string(text)});
}

void Template::fill(Buffer& out, const Values& values) const {
  static std::minstd_rand random;
  const auto write = [&](uint64_t number) { write_decimal(out, static_cast<int64_t>(number)); };
  for (const Piece& piece : pieces_) {
    out.append(piece.text);
    if (piece.slot == Slot::item) out.append(values.item);
    if (piece.slot == Slot::token) out.append(values.token);
    if (piece.slot == Slot::number) write(values.number);
    if (piece.slot == Slot::scattered) write(values.number * 2654435761 % 4294967311);
    if (piece.slot == Slot::socket) write(values.socket);
    if (piece.slot == Slot::cycle) write((values.socket + values.turn) % piece.range);
    if (piece.slot == Slot::random) write(random() % piece.range);
    if (piece.slot != Slot::order) continue;
    std::vector<uint64_t> order(piece.range);
    std::iota(order.begin(), order.end(), 0);
    std::shuffle(order.begin(), order.end(), random);
    for (const uint64_t option : order) {
      if (option != order.front()) out.append(',');
      write(option);
    }
  }
}

}  // namespace plenum::bench
