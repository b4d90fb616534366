#include "kinds/write.h"

namespace plenum {

WriteRoute WriteRoute::creating() && {
  status = 201;
  return std::move(*this);
}

WriteRoute WriteRoute::packed_by(Refusal (*step)(Validation&), Value (*spelled_by)(View body)) && {
  pack = step;
  spell = spelled_by;
  return std::move(*this);
}

WriteRoute WriteRoute::finished_by(void (*step)(Finishing&)) && {
  finish = step;
  return std::move(*this);
}

WriteRoute WriteRoute::light() && {
  is_light = true;
  return std::move(*this);
}

WriteRoute WriteRoute::upkeep(bool (*adding)(View body)) && {
  adds = adding;
  return std::move(*this);
}

}  // namespace plenum
