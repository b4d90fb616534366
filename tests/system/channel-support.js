// The name under which bench/ imports this.
export { range } from "./numbers.js";
