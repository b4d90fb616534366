// The queries by which a watcher, or a gateway's image, gets from what it has to what the canvas shows now. They give
// only present colours: what was painted over or rolled back is for moderators.
#pragma once

#include "kinds/read.h"

namespace plenum::canvas {

// "since", which starts a subscription to ID/pixels.
Value pixels_since(const Query& query);
// Makes the path in its "image" a URL.
void finish_image_link(Value& answer, std::string_view base_url);

// "_outline": {"width", "height", "stamp", "restoredAt", "moderates"}, where `stamp` is the newest change's and
// `moderates` is about the reader.
Value outline(const Query& query);

// "_blocks", with {"from"}: {"stamp", "blocks": [[number, RGB bytes]]} and, if there are more, "next". Blocks that were
// never painted are left out.
Value block_page(const Query& query);

// "_changed", with {"after"}, a stamp: {"pixels", "colors", "reached", "stamp"}. It lists the pixels of the changes up
// to `reached`, with their RGB bytes.
Value changed_page(const Query& query);

}  // namespace plenum::canvas
