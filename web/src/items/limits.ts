// The server's limits, so that a form can say what is too long before sending it.
export const TITLE_LIMIT = 300;
export const OPTION_LIMIT = 200;
export const MOST_OPTIONS = 100;
export const WORD_LIMIT = 60;
export const RELAYED_NAME_LIMIT = 200;
export const NICKNAME_LIMIT = 24;
export const KEY_LABEL_LIMIT = 60;
export const MOST_INVITES_AT_ONCE = 10_000;
