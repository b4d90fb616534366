#include <algorithm>

#include "kinds/poll/forms/form.h"

namespace plenum::poll {

using Maker = Form();
Maker single_form, multiple_form, ranked_form, scale_form, words_form;

namespace {

std::vector<Maker*>& makers() {
  static std::vector<Maker*> all{single_form, multiple_form, ranked_form, scale_form, words_form};
  return all;
}

Fields gathered(Fields Form::*part) {
  Fields all;
  for (const Form& form : all_forms()) {
    for (const Field& field : form.*part) {
      if (find_field(all, field.name) == nullptr) all.push_back(field);
    }
  }
  return all;
}

}  // namespace

bool add_form(Form (*make)()) {
  makers().push_back(make);
  return true;
}

std::span<const Form> all_forms() {
  static const std::vector<Form> forms = [] {
    std::vector<Form> made;
    for (Maker* make : makers()) {
      Form form = make();
      ensure(std::ranges::count(made, form.name, &Form::name) == 0, "two forms share a name");
      made.push_back(std::move(form));
    }
    return made;
  }();
  return forms;
}

const std::vector<const Format*>& all_formats() {
  static const std::vector<const Format*> formats = [] {
    std::vector<const Format*> all;
    for (const Form& form : all_forms()) {
      if (std::ranges::count(all, form.format) == 0) all.push_back(form.format);
    }
    return all;
  }();
  return formats;
}

const Fields& all_form_settings() {
  static const Fields settings = gathered(&Form::settings);
  return settings;
}

const Fields& all_form_tallies() {
  static const Fields tallies = gathered(&Form::tally);
  return tallies;
}

}  // namespace plenum::poll
