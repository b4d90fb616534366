#include "gateway/site/site.h"

namespace plenum {

bool serve_site(HttpSession& /*session*/) { return false; }

}  // namespace plenum
