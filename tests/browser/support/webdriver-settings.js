// Prints the settings with which wasm-bindgen-test-runner starts the same Chromium as the page tests.

import { CHROMIUM_FLAGS, executable } from "./browsers.js";

console.log(JSON.stringify({ "goog:chromeOptions": { binary: executable("chromium"), args: CHROMIUM_FLAGS } }));
