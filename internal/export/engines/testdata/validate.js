// Runs Khronos's glTF validator on each file, and prints its errors and warnings.
// usage: node validate.js FOLDER_OF_THE_VALIDATOR FILE...
const fs = require("fs");
const validator = require(process.argv[2]);

(async () => {
  for (const file of process.argv.slice(3)) {
    const report = await validator.validateBytes(new Uint8Array(fs.readFileSync(file)), { maxIssues: 50 });
    for (const issue of report.issues.messages.filter((m) => m.severity <= 1)) {
      console.log(`${file}: ${issue.code} at ${issue.pointer}: ${issue.message}`);
    }
    if (report.issues.numErrors > 0 || report.issues.numWarnings > 0) process.exitCode = 1;
  }
})().catch((error) => {
  console.log(error);
  process.exitCode = 1;
});
