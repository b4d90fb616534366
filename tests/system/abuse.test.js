// tests/long has these at ten times the rate.
import { test } from "node:test";
import { abuses } from "./abuses.js";
import { tryAbuse } from "./bystanders.js";

for (const name of Object.keys(abuses))
  test(`nobody else is refused beside ${name}`, (t) => tryAbuse(t, name, { scale: 1, seconds: 2 }));
