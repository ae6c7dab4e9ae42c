// Prints what Khronos's validator finds in some glTF files, and fails if that is an error or a warning.
const fs = require("fs");
const validator = require("gltf-validator");

for (const file of process.argv.slice(2)) {
  validator.validateBytes(new Uint8Array(fs.readFileSync(file))).then(({ issues }) => {
    console.log(file, issues.messages);
    if (issues.numErrors + issues.numWarnings > 0) process.exitCode = 1;
  });
}
