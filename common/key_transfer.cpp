#include "common/key_transfer.h"

#include <algorithm>
#include <filesystem>

#include "common/files.h"
#include "common/json.h"
#include "common/settings.h"

namespace plenum {
namespace {

// Not under keys/, since a backup, which has the data, must not carry it.
constexpr const char* imported_mark = "/imported";

bool is_account_file(std::string_view name) {
  return name.ends_with(".json") && name.find_first_of(std::string_view("/\0", 2)) == std::string_view::npos;
}

bool is_export(const Value& bundle) {
  const std::vector<std::string> stages = Settings().stages;
  const auto has_stage = [&](const std::string& stage) {
    return !bundle["keys"][stage].text().empty() && !bundle["accounts"][stage + ".json"].text().empty();
  };
  const auto& accounts = bundle["accounts"].members();
  return !bundle["secret"].text().empty() && std::all_of(stages.begin(), stages.end(), has_stage) &&
         std::all_of(accounts.begin(), accounts.end(), [](const auto& file) { return is_account_file(file.key); });
}

}  // namespace

std::string export_keys(const std::string& data) {
  Value bundle = Value::object({{"secret", read_file(data + "/keys/secret")}});
  Value keys;
  for (const std::string& stage : Settings().stages) keys.add(stage, read_file(data + "/keys/" + (stage + ".key")));
  Value accounts;
  for (const std::string& name : names_in(data + "/accounts")) {
    if (is_account_file(name)) accounts.add(name, read_file(data + ("/accounts/" + name)));
  }
  return to_json(bundle.add("keys", std::move(keys)).add("accounts", std::move(accounts)));
}

// The secret goes last, since it marks a folder as complete.
void import_keys(const std::string& data, std::string_view exported) {
  const auto parsed = from_json(exported);
  if (!parsed || !is_export(*parsed)) throw std::runtime_error("this is not what plenum keys export prints");
  const Value& bundle = *parsed;
  const std::string secret_path = data + "/keys/secret";
  const bool is_new = !path_exists(secret_path);
  if (!is_new && read_file(secret_path) != bundle["secret"].text()) {
    throw std::runtime_error(data + " has the keys of another instance: import into a new folder");
  }

  for (const char* folder : {"", "/keys", "/accounts"}) make_private_folder(data + folder);
  for (const std::string& stage : Settings().stages) {
    write_private_file(data + "/keys/" + (stage + ".key"), bundle["keys"][stage].text());
  }
  const std::string accounts = data + "/accounts/";
  for (const auto& [name, content] : bundle["accounts"].members()) write_private_file(accounts + name, content.text());
  for (const std::string& name : names_in(accounts)) {
    if (is_account_file(name) && bundle["accounts"][name].is_null()) std::filesystem::remove(accounts + name);
  }
  if (!is_new) return;
  write_private_file(data + imported_mark, "");
  write_private_file(secret_path, bundle["secret"].text());
}

bool has_imported_keys(const std::string& data) { return path_exists(data + imported_mark); }

}  // namespace plenum
