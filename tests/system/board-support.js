// The names under which bench/ and tests/browser/ import these.
export { createBoard as newBoard } from "./boards.js";
export { put } from "./harness.js";
export { seededRandom } from "./numbers.js";
