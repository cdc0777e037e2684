// Draws the first level of a side-scroller's bundle, and drops the player onto its ground.
import { cellAt, cellCorner, cells, entities, openBundle, pictureAt } from "./fiogame/fiogame.js";

const TICK = 1 / 60;
const DROP = 48;

const response = await fetch("game.fiogame");
const game = await openBundle(await response.blob(), { name: "game.fiogame" });
const level = await game.level();
const grids = level.layers.filter((layer) => layer.grid);

// A side-scroller's picture has x to the east and y down.
const onScreen = ([east, , up]) => [east, -up];
const hero = entities(level).find((entity) => entity.behavior === "player_start");
const [startX, startY] = onScreen(hero.pos);
const body = { x: startX, y: startY - DROP, fall: 0, landed: false };

const images = new Map();
const owners = [...entities(level), ...grids.flatMap((layer) => layer.tiles ?? [])];
const sprites = [...level.layers.map((layer) => layer.image), ...owners.map((owner) => owner.sprite)];
for (const { image } of sprites.filter(Boolean).flatMap((sprite) => [sprite, ...(sprite.frames ?? [])])) {
  if (!images.has(image)) images.set(image, await createImageBitmap(await game.blob(image)));
}

const canvas = document.querySelector("canvas");
const context = canvas.getContext("2d");
const [, , columns, rows] = grids[0].bounds;
[canvas.width, canvas.height] = cellCorner(grids[0], columns, rows);
context.imageSmoothingEnabled = false;

// A picture's corners already hold its flips and turns, so three of them give its transform.
function drawSprite(sprite, x, y, seconds) {
  const { image, rect, corners: [first, right, , below] } = pictureAt(sprite, seconds);
  context.setTransform(right[0] - first[0], right[1] - first[1], below[0] - first[0], below[1] - first[1], x + first[0], y + first[1]);
  context.drawImage(images.get(image), ...rect, 0, 0, 1, 1);
}

function draw(seconds) {
  context.resetTransform();
  context.globalAlpha = 1;
  context.fillStyle = `rgb(${level.background.slice(0, 3)})`;
  context.fillRect(0, 0, canvas.width, canvas.height);
  for (const layer of level.layers.filter((layer) => !layer.hidden)) {
    const [left, top] = onScreen(layer.origin);
    context.globalAlpha = layer.tint[3];
    for (let x = left; layer.image && x < canvas.width; x += layer.wrap[0] === "repeat" ? layer.image.rect[2] : Infinity) {
      drawSprite(layer.image, x, top, seconds);
    }
    for (const { column, row, tile } of cells(layer)) {
      const [x, y] = cellCorner(layer, column, row);
      if (tile.sprite) drawSprite(tile.sprite, left + x, top + y, seconds);
    }
    for (const entity of layer.entities ?? []) {
      const [x, y] = entity === hero ? [Math.round(body.x), Math.round(body.y)] : onScreen(entity.pos);
      if (entity.sprite && !entity.hidden) drawSprite(entity.sprite, x, y, seconds);
    }
  }
}

function isInside(points, x, y) {
  let inside = false;
  points.forEach(([ax, ay], i) => {
    const [bx, by] = points.at(i - 1);
    if (ay > y !== by > y && x < ax + ((bx - ax) * (y - ay)) / (by - ay)) inside = !inside;
  });
  return inside;
}

// holds reports whether a tile's collision has some contents, such as "solid", at a point.
function holds(contents, x, y) {
  return grids.some((layer) => {
    const [left, top] = onScreen(layer.origin);
    const column = Math.floor((x - left) / layer.grid.cell[0]);
    const row = Math.floor((y - top) / layer.grid.cell[1]);
    const corner = cellCorner(layer, column, row);
    const areas = cellAt(layer, column, row)?.collision ?? [];
    return areas.some((area) => area.contents[contents] && isInside(area.points, x - left - corner[0], y - top - corner[1]));
  });
}

const held = new Set();
addEventListener("keydown", (event) => held.add(event.key));
addEventListener("keyup", (event) => held.delete(event.key));

// The body is the point between the player's feet.
function step() {
  const { speed, gravity, jumpHeight, height } = level.play;
  const x = body.x + (held.has("ArrowRight") - held.has("ArrowLeft")) * speed * TICK;
  if (x >= 0 && x < canvas.width && !holds("solid", x, body.y - height / 2)) body.x = x;
  if (body.landed && held.has("ArrowUp")) body.fall = -Math.sqrt(2 * gravity * jumpHeight);
  body.fall += gravity * TICK;
  if (body.fall < 0 && holds("solid", body.x, body.y + body.fall * TICK - height)) body.fall = 0;
  body.y += body.fall * TICK;
  const isFloor = (y) => holds("solid", body.x, y) || holds("oneWay", body.x, y);
  body.landed = body.fall > 0 && isFloor(body.y);
  if (body.landed) {
    body.y = Math.floor(body.y);
    while (isFloor(body.y - 0.5)) body.y--;
    body.fall = 0;
  }
  if (body.y > canvas.height) Object.assign(body, { x: startX, y: startY - DROP, fall: 0 });
}

let ticks = 0;
let began;
requestAnimationFrame(function frame(now) {
  began ??= now;
  for (; ticks * TICK < (now - began) / 1000; ticks++) step();
  draw(ticks * TICK);
  if (body.landed) window.report ??= { x: body.x, y: body.y, entities: entities(level).length };
  requestAnimationFrame(frame);
});
