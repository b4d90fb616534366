// What follows from the API's description. A test checks that the files are up to date, and `--write` makes them so.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import openapiTypescript, { astToString } from "openapi-typescript";
import { format, resolveConfig } from "prettier";

const root = fileURLToPath(new URL("../", import.meta.url));
const NOTICE = "// Written by scripts/generate, from the fields that the server declares.\n";

const withoutNull = (field) => (field.anyOf?.[1]?.type === "null" ? { ...field, ...field.anyOf[0] } : field);
const mostOf = (field) => field?.maximum ?? field?.maxLength ?? field?.maxItems;

function limits(schemas) {
  const constants = new Map();
  for (const [schema, { properties = {} }] of Object.entries(schemas)) {
    if (/Change$|^Reason/.test(schema)) continue;
    for (const [name, given] of Object.entries(properties)) {
      const field = withoutNull(given);
      const figures = {
        Least: field.minimum > 1 ? field.minimum : undefined,
        Most: mostOf(field),
        EachMost: mostOf(field.items),
        Default: field["x-default"],
        InRoom: field["x-defaultInRoom"],
      };
      for (const [suffix, figure] of Object.entries(figures)) {
        const words = `${schema.replace(/^New/, "")}_${name}${suffix}`;
        if (typeof figure === "number") constants.set(words.replace(/(?<=[a-z])[A-Z]/g, "_$&").toUpperCase(), figure);
      }
    }
  }
  return [...constants].map(([name, figure]) => `export const ${name}: number = ${figure};`).join("\n");
}

async function types({ openapi, info, components: { schemas } }) {
  const options = { rootTypes: true, rootTypesNoSchemaPrefix: true, silent: true };
  return astToString(await openapiTypescript({ openapi, info, components: { schemas } }, options));
}

const code = (value) => `\`${typeof value === "string" ? value : JSON.stringify(value)}\``;
const number = (value) => value.toLocaleString("en");

function valuesOf(field) {
  if (field.enum) return field.enum.map(code).join(", ");
  if (field.type === "boolean") return "`true`, `false`";
  if (field.format === "date-time") return "an RFC 3339 time with its offset";
  if (field.format === "color") return "`#RRGGBB`";
  if (field.format === "item-id") return "an item's id";
  if (field.maxLength) return `up to ${number(field.maxLength)} characters`;
  if (field.type === "array") return `a list of up to ${number(field.maxItems)}, each ${valuesOf(field.items)}`;
  if (field.maximum)
    return `${number(field.minimum)} to ${number(field.maximum)}${field.type === "number" ? ", with fractions" : ""}`;
  return field.type === "string" ? "text" : "an object";
}

const table = (heading, rows) =>
  [heading, heading.map(() => "---"), ...rows].map((row) => `| ${row.join(" | ")} |`).join("\n");

/** By the name in a doc's `<!-- generated: NAME SCHEMA -->`. */
const TABLES = {
  settings(schemas, item) {
    const [creation, change] = [schemas[`New${item}`], schemas[`${item}Change`]];
    const names = Object.keys(schemas[item].properties).filter(
      (name) => creation.properties[name] ?? change.properties[name],
    );
    const rows = names.map((name) => {
      const field = withoutNull(creation.properties[name] ?? change.properties[name]);
      const traits = field["x-traits"] ?? [];
      const defaults = [
        creation.required.includes(name) && "required",
        "x-default" in field && code(field["x-default"]),
        "x-defaultInRoom" in field && `in a room ${code(field["x-defaultInRoom"])}`,
      ];
      const changes = [
        !change.properties[name] && "never",
        !creation.properties[name] && "only after creation",
        traits.includes("frozen") && "until the first ballot",
        traits.includes("moderated") && "also by a moderator",
        field.anyOf && "`null` removes it",
      ];
      const [initial, when] = [defaults, changes].map((parts) => parts.filter(Boolean).join("; "));
      return [
        code(name),
        valuesOf(field),
        initial,
        when,
        traits.includes("copied") ? "yes" : "",
        field.description ?? "",
      ];
    });
    return table(["setting", "values", "default", "changes", "copied", "meaning"], rows);
  },
  fields: (schemas, name) =>
    table(
      ["field", "meaning"],
      Object.entries(schemas[name].properties).map(([field, { description = "" }]) => [code(field), description]),
    ),
};

/** The text that each generated file should have, by its path. */
export async function generatedFiles(binary = join(root, "build/plenum")) {
  const description = JSON.parse(execFileSync(binary, ["openapi"]));
  const { schemas } = description.components;
  const files = new Map();
  for (const [name, source] of [
    ["limits.ts", limits(schemas)],
    ["schemas.ts", await types(description)],
  ]) {
    const filepath = join(root, "web/src/api", name);
    files.set(filepath, await format(NOTICE + source, { ...(await resolveConfig(filepath)), filepath }));
  }
  for (const name of readdirSync(join(root, "docs")).filter((name) => name.endsWith(".md"))) {
    const path = join(root, "docs", name);
    const fill = (_, start, sort, schema) => `${start}\n${TABLES[sort](schemas, schema)}\n<!-- end -->`;
    files.set(path, readFileSync(path, "utf8").replace(/(<!-- generated: (\w+) (\w+) -->)[^]*?<!-- end -->/g, fill));
  }
  return files;
}

if (process.argv.includes("--write")) {
  for (const [path, text] of await generatedFiles(process.env.PLENUM_BINARY)) writeFileSync(path, text);
}
