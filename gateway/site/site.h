// The browser client's pages and files.
#pragma once

#include "gateway/http/http_session.h"

namespace plenum {

// Answers a GET that no other route has taken. False if the path is none of the site's.
bool serve_site(HttpSession& session);

// For a path that nothing else serves: leads a browser to the page that was meant, or shows that there is none.
bool serve_stray_link(HttpSession& session);

}  // namespace plenum
