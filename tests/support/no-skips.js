// A reporter for `node --test` that fails the run if any test was skipped or left to do.
export default async function* noSkips(events) {
  for await (const { type, data } of events) {
    if ((type !== "test:pass" && type !== "test:fail") || !(data.skip || data.todo)) continue;
    process.exitCode = 1;
    yield `Not run: ${data.name}\n`;
  }
}
