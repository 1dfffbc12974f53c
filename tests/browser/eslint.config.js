// Run from the checkout's root, to which the paths below are relative.

import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["www/pkg/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  {
    files: ["www/**/*.js"],
    languageOptions: { sourceType: "script", globals: globals.browser },
  },
  {
    // Tests run in Node, and hold functions that are sent to the page.
    files: ["tests/browser/**/*.js"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
