#include "kinds/poll/forms/words/word_count.h"

#include <algorithm>

#include "kinds/poll/moderation.h"

namespace plenum::poll {

void WordCount::add(std::string_view text, int64_t weight) {
  Word& word = words_[key_of_word(counting_, text)];
  if (word.text.empty()) {
    word.text = text;
    word.order = spelled_++;
  }
  word.count += weight;
  if (word.withheld) withheld_ballots_ += weight;
}

void WordCount::set_withheld(std::string_view text, bool withheld) {
  Word& word = words_[key_of_word(counting_, text)];
  if (word.withheld != withheld) withheld_ballots_ += withheld ? word.count : -word.count;
  word.withheld = withheld;
}

std::vector<const WordCount::Word*> WordCount::top(size_t most) const {
  std::vector<const Word*> shown;
  for (const auto& [folded, word] : words_) {
    if (word.count > 0 && !word.withheld) shown.push_back(&word);
  }
  most = std::min(most, shown.size());
  std::partial_sort(shown.begin(), shown.begin() + static_cast<ptrdiff_t>(most), shown.end(),
                    [](const Word* left, const Word* right) {
                      return left->count != right->count ? left->count > right->count : left->order < right->order;
                    });
  shown.resize(most);
  return shown;
}

}  // namespace plenum::poll
