// Random choices inside `rc::check`.
#pragma once

#include <rapidcheck.h>

namespace plenum {

// From the whole range in every run, where rapidcheck would start with small numbers.
template <typename Integer>
Integer below(Integer limit) {
  return *rc::gen::resize(100, rc::gen::inRange<Integer>(0, limit));
}

}  // namespace plenum
