// Checks that a request was refused, and why.
import assert from "node:assert/strict";

/** For a call that rejects. */
export const refused = (promise, name, message = /./) => assert.rejects(promise, { name, message });

/** For a response of `Site.api`. */
export function assertRefused(response, name, message = /./) {
  assert.equal(response.body.error?.name, name, JSON.stringify(response.body));
  assert.match(response.body.error.message, message);
}

/** "ok", or the name of the error. */
export const outcomeOf = (promise) =>
  promise.then(
    () => "ok",
    (error) => error.name,
  );
