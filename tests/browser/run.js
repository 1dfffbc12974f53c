// Runs the test files whose names contain one of the arguments, or all of them.
// They share this process, so each browser starts only once.

import { readdirSync } from "node:fs";

const all = readdirSync(new URL(".", import.meta.url)).filter((name) => name.endsWith(".test.js"));
const filters = process.argv.slice(2);

const unmatched = filters.find((filter) => !all.some((name) => name.includes(filter)));
if (unmatched !== undefined) {
  console.error(`No test file's name contains "${unmatched}". The files are: ${all.join(", ")}.`);
  process.exit(2);
}

for (const name of all.sort()) {
  if (filters.length === 0 || filters.some((filter) => name.includes(filter))) await import(`./${name}`);
}
