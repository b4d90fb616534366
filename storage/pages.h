// Answers the queries of bus/pages.h.
#pragma once

#include "storage/reads.h"

namespace plenum {

struct PageQuery;

// Null if it is none of these.
const PageQuery* find_page_query(std::string_view name);
Refusal read_page(const PageQuery& query, const ReadScope& scope, const bus::SignedHead& head, View request,
                  Packer& answer);

}  // namespace plenum
