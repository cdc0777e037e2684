// Prints the description of each case, after trying what only this loader has.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe } from "./describe.js";
import { findLayer, openBundle } from "./fiogame/fiogame.js";

const cases = JSON.parse(readFileSync("cases.json", "utf8"));
const small = readFileSync("small.fiogame");

await assert.rejects(openBundle("small.fiogame"), /takes a Blob or bytes/);
await assert.rejects(openBundle(small, { maxFileSize: 100 }), /the entry "a.json" inflates to \d+ bytes, past the limit of 100/);
await assert.rejects(openBundle(small, { maxTotalSize: 100 }), /past the limit of 100 bytes in all/);

const game = await openBundle(new Blob([small]));
const level = await game.level();
const ground = await game.ground(level.layers[2].terrain, { min: [0, 0], max: [10, 10] });
assert.deepEqual([typeof ground.height(5, 5), typeof ground.height(20, 5)], ["number", "undefined"]);
assert.equal((await game.blob("heights.png")).type, "image/png");
assert.equal(findLayer(level, "Nothing"), undefined);
await assert.rejects(game.read("gone.png"), { name: "BundleError", message: "the bundle: gone.png: it is not in the bundle" });

// A changed byte either changes nothing or gets the bundle refused.
const smallCase = cases.find(({ file }) => file === "small.fiogame");
const whole = await describe(smallCase, small);
for (let i = 0; i < small.length; i += 23) {
  const changed = Uint8Array.from(small);
  changed[i] ^= 1 << (i % 8);
  const description = await describe(smallCase, changed);
  assert.ok(description === whole || description.startsWith("error: small.fiogame: "), `byte ${i} is misread`);
}

const descriptions = [];
for (const each of cases) descriptions.push(await describe(each, readFileSync(each.file)));
console.log(JSON.stringify(descriptions));
