// Checks the server's answers against its own description of them.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import Ajv from "ajv/dist/2020.js";

/** The description leaves room for later fields. Here, one that it lacks is a fault. */
const closing = (_key, part) =>
  part?.type === "object" && part.properties && !part.properties.openapi
    ? { additionalProperties: false, ...part }
    : part;

export function checkerFor(binary) {
  const description = JSON.parse(execFileSync(binary, ["openapi"]), closing);
  const ajv = new Ajv({ strict: false, validateFormats: false, validateSchema: false, inlineRefs: false });
  ajv.addSchema(description, "api");
  const routes = Object.keys(description.paths).map((path) => ({
    path,
    pattern: new RegExp(`${path.replace("{id}", path.startsWith("/api/nodes/") ? ".+" : "[^/]+")}$`),
  }));

  function check(steps, value, what) {
    const pointer = steps.map((step) => encodeURIComponent(step.replaceAll("/", "~1"))).join("/");
    const fits = ajv.getSchema(`api#/${pointer}`);
    assert.ok(fits, `${what} is not described`);
    if (fits(value)) return;
    assert.fail(`${what} does not fit its schema: ${JSON.stringify([fits.errors.slice(-3), value]).slice(0, 2000)}`);
  }

  return {
    description,
    /** Of a JSON answer. */
    answer(method, target, status, body) {
      const what = `${status} to ${method} ${target}`;
      if (status >= 400) return check(["components", "schemas", "refusal"], body, what);
      const { path = "" } = routes.find(({ pattern }) => pattern.test(target.split("?")[0])) ?? {};
      check(
        ["paths", path, method.toLowerCase(), "responses", `${status}`, "content", "application/json", "schema"],
        body,
        what,
      );
    },
    snapshot: (message) => check(["components", "schemas", "NodeMessage"], message, `the snapshot of ${message.id}`),
  };
}
