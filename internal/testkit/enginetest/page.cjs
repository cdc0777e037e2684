// Opens the page that its argument names in the Chromium on PATH, waits for window.report, and writes
// report.json and screenshot.png into the folder FIO_REPORT. It exits 1 with a list of what the page did wrong.
const { execSync } = require("node:child_process");
const { writeFileSync } = require("node:fs");
const { join } = require("node:path");
const { chromium } = require("playwright-core");

const address = new URL(process.argv[2]);
const folder = process.env.FIO_REPORT;
const timeout = 240_000;
const faults = [];

async function visit(browser) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 720 }, serviceWorkers: "block" });
  context.setDefaultTimeout(timeout);
  const page = await context.newPage();
  // A page that has failed may never report, so the first fault ends the wait.
  let stop;
  const failed = new Promise((resolve) => (stop = resolve));
  const fault = (text) => stop(faults.push(text));

  await context.route((url) => url.origin !== address.origin, (route) => {
    fault(`request to elsewhere: ${route.request().url()}`);
    return route.abort();
  });
  await context.routeWebSocket(/./, (socket) => fault(`request to elsewhere: ${socket.url()}`));
  page.on("pageerror", (error) => fault(`exception: ${error.stack ?? error}`));
  page.on("crash", () => fault("the page crashed"));
  page.on("console", (message) => {
    if (message.type() === "error") fault(`console error: ${message.text()} (${message.location().url})`);
    else console.log(message.text());
  });

  await page.goto(address.href);
  await Promise.race([failed, page.waitForFunction(() => window.report, null, { polling: 100 })]);
  if (faults.length > 0) return;
  writeFileSync(join(folder, "report.json"), await page.evaluate(() => JSON.stringify(window.report)));
  await page.locator("canvas").first().screenshot({ path: join(folder, "screenshot.png") });
}

async function main() {
  const browser = await chromium.launch({
    executablePath: execSync("command -v chromium", { encoding: "utf8" }).trim(),
    timeout,
    args: [
      "--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic", "--no-proxy-server",
      `--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE ${address.hostname}`,
      "--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--force-color-profile=srgb",
    ],
  });
  try {
    await visit(browser);
  } finally {
    await browser.close();
  }
}

main().catch((error) => faults.push(error.message)).then(() => {
  for (const text of faults) console.error(text);
  process.exitCode = faults.length > 0 ? 1 : 0;
});
