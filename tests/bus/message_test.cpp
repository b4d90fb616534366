// The store, a cluster's stream and outside workers hold these layouts, so each is spelled out.
#include "bus/derived.h"
#include "bus/heartbeat.h"
#include "bus/news.h"
#include "bus/stream.h"
#include "common/json.h"
#include "storage/progress.h"
#include "tests/support/catch.h"
#include "tests/support/folder.h"

namespace plenum::bus {
namespace {

// Bytes show as base64url, so "bin" is "Ymlu". It also checks that reading and packing again changes nothing.
template <typename Message>
std::string layout_of(const Message& message) {
  const std::string bytes = packed(message);
  Document document;
  const View view = document.unpack(bytes);
  CHECK(packed(read<Message>(view)) == bytes);
  return to_json(view);
}

TEST_CASE("a batch repeats no head, and a head without a key has no claim") {
  const SignedHead plain{2, "id", 3, 4, {}, 5};
  SignedHead keyed = plain;
  keyed.claim = {"item", Role::host, 6};
  const Value body(7);
  RequestWriter<SignedHead> requests;
  requests.add({Any::of(plain), {}, Any::of(body)});
  requests.add({{}, Any::of(Memo()), {}});
  requests.add({Any::of(keyed), {}, {}});
  const SignedBatch batch{{8, Lane::reads, 9, 10, "bin"}, requests};
  CHECK(layout_of(batch) == R"([[8,1,9,10,"Ymlu"],[[2,"id",3,4,"AAAAAAAAAAAAAA",5,"AAAAAAAAAAA"],null,7,)"
                            R"(null,"AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA",null,)"
                            R"([2,"id",3,4,"AAAAAAAAAAAAAA",5,"AAAAAAAAAAA","item",3,6],null,null]])");

  const std::string bytes = packed(batch);
  Document document;
  std::vector<std::tuple<size_t, bool, uint32_t, bool>> seen;
  for (RequestReader request(read<SignedBatch>(document.unpack(bytes)).requests); request.next();) {
    seen.emplace_back(request.place, request.has_new_head, request.head.claim.serial, !request.message_id.is_null());
  }
  CHECK(seen == decltype(seen){{0, true, 0, false}, {1, false, 0, true}, {2, true, 6, false}});
}

TEST_CASE("diffs, errors, derived nodes and a stream's messages keep their layouts") {
  const Value patch = Value::object({{"a", 1}});
  ListWriter<NodeChange> nodes;
  nodes.add({"/tally", Any::of(patch), 1, 2});
  ListWriter<ItemChange> items;
  items.add({"id", Fate::deleted, nodes, 3, "bin", 4});
  CHECK(layout_of(Diff{5, -6, items}) == R"([5,-6,[["id",1,[["/tally",{"a":1},1,2]],3,"Ymlu",4]]])");
  CHECK(layout_of(Derived{1, 2, Any::of(patch)}) == R"([1,2,{"a":1}])");
  CHECK(to_json(packed_error(Error(Code::gone, "text", std::make_shared<Value>(patch)).retry_after(7))) ==
        R"([6,"text",7,{"a":1}])");

  ListWriter<StreamedBatch> writes;
  writes.add({1, 2, "bin"});
  writes.add({3, 4, ""});
  CHECK(layout_of(StreamEntry{"name", 5, {}, writes}) == R"(["name",5,"AAAAAAAAAAAAAAAAAAAAAA",[1,2,"Ymlu",3,4,""]])");
  CHECK(layout_of(StreamPart{1, 2, 3, 4, "bin"}) == R"([1,2,3,4,"Ymlu"])");
  CHECK(layout_of(Hello{1, {"tcp"}, true, 2}) == R"({"session":1,"gateways":["tcp"],"spare":true,"seq":2})");
}

TEST_CASE("the store's progress keeps its layout") {
  const TemporaryFolder folder;
  Store store(folder.path);
  store.begin_writing();
  Progress{1, 2, 3, 4, 5, 6, {7, 8}, {{9, {10, 11}}}, {{12, 13}}}.save(store);
  Progress::load(store).save(store);
  CHECK_THAT(to_json(from_msgpack(store.get(Table::meta, "state").value_or(""))),
             Catch::Matchers::EndsWith(R"(,"seq":1,"diffsAfter":2,"restoredAt":3,"diffBytes":4,"time":5,"elapsed":6,)"
                                       R"("derived":[7,8],"gateways":[[9,10,11]],"jumps":[[12,13]]})"));
}

TEST_CASE("what is missing from a message, or has the wrong type, reads as nothing") {
  CHECK(read<Question>(Packed(Value::array({"text", 1}))).item.empty());
  CHECK_FALSE(read<Heartbeat>(Packed(Value::object({{"metrics", 1}}))).seq);
  CHECK(read<News>(Packed(Value(1))).diffs.empty());
}

}  // namespace
}  // namespace plenum::bus
