// Runs the named benchmarks in features/, or all of them, and prints one table.
import { readdirSync } from "node:fs";

const all = readdirSync(new URL("features", import.meta.url))
  .filter((file) => file.endsWith(".js"))
  .map((file) => file.slice(0, -3));
const names = process.argv.length > 2 ? process.argv.slice(2) : all;
const unknown = names.filter((name) => !all.includes(name));
if (unknown.length > 0) {
  console.error(`There is no benchmark ${unknown.join(", ")}. Choose from: ${all.join(", ")}.`);
  process.exit(2);
}

const shown = (value) =>
  [value]
    .flat()
    .map((part) => part.toLocaleString("en", { maximumSignificantDigits: 3 }))
    .join("; ");

console.log("| benchmark | figure | measured | target |\n|---|---|---|---|");
for (const benchmark of names) {
  const { default: measure } = await import(`./features/${benchmark}.js`);
  for (const { name, value, unit = "", target = "" } of await measure()) {
    console.log(`| ${benchmark} | ${name} | ${`${shown(value)} ${unit}`.trim()} | ${shown(target)} |`);
  }
}
process.exit(0);
