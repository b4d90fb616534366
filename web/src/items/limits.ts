// The server's limits, so that a form can say what is wrong before sending it. build.js reads them from the C++.
import * as board from "../../../kinds/board/limits.h";
import * as canvas from "../../../kinds/canvas/limits.h";
import * as item from "../../../kinds/limits.h";
import * as poll from "../../../kinds/poll/limits.h";
import * as room from "../../../kinds/room/limits.h";

export const TITLE_LIMIT: number = item.title_characters;
export const MOST_VOTERS_PER_ADDRESS: number = item.most_voters_per_address;

export const OPTION_LIMIT: number = poll.option_characters;
export const MOST_OPTIONS: number = poll.most_options;
export const WORD_LIMIT: number = poll.word_characters;
export const RELAYED_NAME_LIMIT: number = poll.relayed_name_characters;
export const MOST_INVITES_AT_ONCE: number = poll.invites_per_request;
export const MOST_PRINTED: number = poll.codes_per_page;
export const LEAST_TIMER_SECONDS: number = poll.least_timer_seconds;
export const MOST_TIMER_SECONDS: number = poll.most_timer_seconds;

export const POST_LIMIT: number = board.text_characters;
export const AUTHOR_NAME_LIMIT: number = board.name_characters;

export const DEFAULT_SIDE: number = canvas.default_side;
export const ROOM_CANVAS_WIDTH: number = canvas.room_width;
export const ROOM_CANVAS_HEIGHT: number = canvas.room_height;
export const ROOM_COOLDOWN_SECONDS: number = canvas.room_cooldown_seconds;
export const LONGEST_SIDE: number = canvas.longest_side;
export const DEFAULT_COOLDOWN_SECONDS: number = canvas.default_cooldown_seconds;
export const LONGEST_COOLDOWN_SECONDS: number = canvas.longest_cooldown_seconds;
export const DEFAULT_PAINTERS_PER_ADDRESS: number = canvas.default_voters_per_address;
export const MOST_COLORS: number = canvas.palette_colors;
export const MOST_FILLED_AT_ONCE: number = canvas.fill_pixels;

export const NICKNAME_LIMIT: number = room.nickname_characters;
export const KEY_LABEL_LIMIT: number = room.key_label_characters;
