// The scripts have no build step: a component's files are joined, and share their top-level names.

const { readdirSync, readFileSync } = require("node:fs");
const recommended = require("../.venv/node_modules/@eslint/js").configs.recommended;
const { browser } = require("../.venv/node_modules/globals");

const shared = {};
for (const path of readdirSync("core/ui", { recursive: true }).filter((name) => name.endsWith(".js"))) {
  const source = readFileSync(`core/ui/${path}`, "utf8");
  for (const [, name] of source.matchAll(/^(?:class|const|function|async function) (\w+)/gm)) shared[name] = "readonly";
}

module.exports = [
  recommended,
  {
    languageOptions: { globals: { ...browser, ...shared } },
    rules: {
      eqeqeq: "error",
      "no-redeclare": ["error", { builtinGlobals: false }],
      "no-sequences": ["error", { allowInParentheses: false }],
      "no-unused-vars": ["error", { varsIgnorePattern: `^(${Object.keys(shared).join("|")})$`, argsIgnorePattern: "^_$" }],
      "no-var": "error",
      "prefer-const": "error",
    },
  },
];
