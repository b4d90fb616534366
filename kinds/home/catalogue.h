// The public items. Storage keeps a node of the home for each, so that the indexer can list them, and list them again
// after a restart, without reading any other item.
#pragma once

#include <memory>

#include "kinds/derivation.h"
#include "kinds/schema/shape.h"

namespace plenum::home {

// At the end of a batch that changed a public item's own state, or deleted it.
void note_use(World& world, const Item& item);
void note_deletion(World& world, std::string_view item);

std::vector<Shape> catalogue_nodes();
bool is_listing(std::string_view part);
Value blank_listing();
std::unique_ptr<Derivation> derive_listings();

}  // namespace plenum::home
