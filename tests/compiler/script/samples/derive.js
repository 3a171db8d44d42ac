// Runs each sample in Node and writes what it returns to expected.json: `make script-samples`.
"use strict";
const fs = require("fs");
const path = require("path");
const vm = require("vm");

const read = name => fs.readFileSync(path.join(__dirname, name), "utf8");
const [, ...parts] = read("samples.txt").split(/^--- (.*)\n/m);
const expected = {};
for (let index = 0; index < parts.length; index += 2) {
  const code = `"use strict";${read("show.js")}show((function () {\n${parts[index + 1]}})())`;
  expected[parts[index]] = vm.runInNewContext(code, {}, { filename: parts[index] });
}
fs.writeFileSync(path.join(__dirname, "expected.json"), JSON.stringify(expected, null, 1) + "\n");
