import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

export default [
  { ignores: ["**/dist", "**/target"] },
  js.configs.recommended,
  ...typescript.configs.strict.map((config) => ({ ...config, files: ["**/*.ts", "**/*.tsx"] })),
  { files: ["src/**/*.js"], languageOptions: { globals: globals.browser } },
  { files: ["web/**/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
