#include "kinds/poll/electorates/invite_lists.h"

#include "common/csv.h"
#include "kinds/poll/electorates/invite_code.h"
#include "kinds/poll/electorates/invites.h"
#include "kinds/poll/limits.h"
#include "kinds/poll/queries.h"
#include "kinds/routes.h"

namespace plenum::poll {
namespace {

struct Listed {
  int64_t number;  // from 1
  std::string code;
  bool revoked;
};

// Gives the page of codes after the first `skipped`, with storage's answer.
void read_codes(const ExchangePointer& exchange, int64_t skipped,
                std::function<void(const std::vector<Listed>& listed, View page)> then) {
  exchange->read(exchange->query("_codes").add("from", skipped), [=, then = std::move(then)](View page) {
    const InviteCodes codes(exchange->secret(), exchange->id());
    std::vector<Listed> listed;
    for (const View revoked : page["revoked"].items()) {
      const int64_t serial = skipped + std::ssize(listed);
      listed.push_back({serial + 1, codes.code(static_cast<uint32_t>(serial), page["tagged"].flag()), revoked.flag()});
    }
    then(listed, page);
  });
}

void write_codes(const ExchangePointer& exchange, int64_t skipped) {
  read_codes(exchange, skipped, [=](const std::vector<Listed>& listed, View page) {
    Csv csv;
    if (skipped == 0) {
      exchange->begin(csv_type, std::string(page["name"].text()) + "invites.csv");
      csv.start_file().text("code").text("link").text("number").text("revoked").end_row();
    }
    const std::string link = item_url(exchange->base_url(), exchange->id()) + "#invite=";
    for (const auto& [number, code, revoked] : listed) {
      csv.name(code).text(link + code).integer(number).integer(revoked ? 1 : 0).end_row();
    }
    exchange->write(csv.take(), [exchange, next = skipped + std::ssize(listed), issued = page["issued"].integer()] {
      next < issued ? write_codes(exchange, next) : exchange->end();
    });
  });
}

void serve_invite_totals(const ExchangePointer& exchange) { reply_with_query(exchange, "invites"); }

void serve_invite_codes(const ExchangePointer& exchange) {
  read_codes(exchange, exchange->parameters()["from"].integer() - 1,
             [exchange](const std::vector<Listed>& listed, View /*page*/) {
               Value codes = Value::array();
               for (const auto& [number, code, revoked] : listed) {
                 codes.push(Value::object({{"number", number}, {"code", code}, {"revoked", revoked}}));
               }
               exchange->reply(Value::object({{"codes", std::move(codes)}}));
             });
}

void serve_invites_csv(const ExchangePointer& exchange) { write_codes(exchange, 0); }

}  // namespace

std::vector<ReadRoute> invite_list_routes() {
  using namespace shape;
  const Shape code =
      object(
          {{"number", integer(1), is::required}, {"code", string(), is::required}, {"revoked", flag(), is::required}})
          .named("InviteCode");
  return {
      {"/api/polls/:id/invites", "How many invites were issued, used and revoked", serve_invite_totals,
       object(invite_total_fields() + Fields{{"used", count(), is::required}}).named("InviteTotals")},
      {"/api/polls/:id/invites/codes", "A page of invite codes", serve_invite_codes,
       object({{"codes", list(code, 0, codes_per_page), is::required}}).named("InvitePage"),
       object({{"from", integer(1, invites_per_poll), 0, "a code's number", 1}})},
      {"/api/polls/:id/invites.csv", "Every invite code and its link", serve_invites_csv, file("text/csv")},
  };
}

}  // namespace plenum::poll
