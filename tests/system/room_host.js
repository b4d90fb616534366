// The names under which bench/ imports these.
export { createRoom as openRoom, question } from "./rooms.js";
