import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

export default [
  { ignores: ["web/src/api/", "build/", "build-*/", ".cache/"] },
  js.configs.recommended,
  {
    rules: { eqeqeq: ["error", "smart"], "no-var": "error", "prefer-const": "error" },
  },
  { files: ["**/*.{js,mjs}"], languageOptions: { globals: globals.node } },
  // Browser tests pass functions to the page, where they run with its globals.
  { files: ["tests/browser/**", "bench/features/arrival.js"], languageOptions: { globals: globals.browser } },
  ...typescript.configs.strict.map((config) => ({ ...config, files: ["web/src/**/*.{ts,tsx}"] })),
  {
    files: ["web/src/**"],
    rules: {
      "no-restricted-imports": [
        "error",
        {
          name: "preact/hooks",
          importNames: ["useEffect"],
          message: "It runs after the next paint, and input until then is lost. Use useLayoutEffect.",
        },
      ],
    },
  },
];
