// Loads the .fiogame files that fio-editor exports, in a browser or in Node. fiogame.d.ts describes
// each function, and docs/reference/bundle.md the data. A level is its JSON, with nothing renamed.
import { checkLevel, checkManifest, parse } from "./check.js";
import { openGround } from "./ground.js";
import { openZip } from "./zip.js";

export { VERSION } from "./check.js";

const CHUNK_SIDE = 32;
const MEDIA_TYPES = new Map([["png", "image/png"], ["jpg", "image/jpeg"], ["jpeg", "image/jpeg"], ["json", "application/json"]]);

export class BundleError extends Error {
  name = "BundleError";
}

export async function openBundle(source, { name = source.name ?? "the bundle", maxFileSize = 2 ** 30, maxTotalSize = 2 ** 34 } = {}) {
  if (!(source instanceof Blob || source instanceof ArrayBuffer || ArrayBuffer.isView(source))) {
    throw new TypeError("openBundle takes a Blob or bytes; fetch or read the file first");
  }
  // Whatever goes wrong while a file is read becomes an error that names the bundle and that file.
  async function reading(file, work) {
    try {
      return await work();
    } catch (cause) {
      throw cause instanceof BundleError ? cause : new BundleError(`${name}: ${file ? `${file}: ` : ""}${cause.message}`, { cause });
    }
  }
  const zip = await reading("", () => openZip(source instanceof Blob ? source : new Blob([source]), maxFileSize, maxTotalSize));
  const decode = (file, decoder) => reading(file, async () => decoder(await zip.read(file)));
  const manifest = await decode("game.json", (bytes) => checkManifest(parse(bytes, "fio-game"), zip.has));
  const mediaType = (file) => MEDIA_TYPES.get(file.split(".").pop().toLowerCase());
  return {
    manifest,
    has: zip.has,
    read: (file) => decode(file, (bytes) => bytes),
    blob: (file) => decode(file, (bytes) => new Blob([bytes], { type: mediaType(file) })),
    level: (file = manifest.levels[0].file) => decode(file, (bytes) => fillTargets(checkLevel(parse(bytes, "fio-game-level"), zip.has))),
    ground: (terrain, region) => openGround(terrain, region, decode),
  };
}

function fillTargets(level) {
  for (const entity of [...entities(level), ...Object.values(level.spawns ?? {})]) {
    for (const wire of entity.wires ?? []) {
      wire.targets = (wire.targetName ? level.names[wire.targetName] : wire.targets) ?? [];
    }
  }
  return level;
}

export function findLayer(level, name) {
  return level.layers?.find((layer) => layer.name === name);
}

export function entities(level) {
  return (level.layers ?? []).flatMap((layer) => layer.entities ?? []);
}

export function findEntity(level, id) {
  return entities(level).find((entity) => entity.id === id);
}

export function field(owner, name) {
  return owner?.fields && Object.hasOwn(owner.fields, name) ? plain(owner.fields[name]) : undefined;
}

function plain({ kind, value }) {
  if (kind === "list") return value.map(plain);
  if (kind === "record") return Object.fromEntries(Object.entries(value).map(([name, member]) => [name, plain(member)]));
  return value;
}

// search finds a column and a row in a list that is in order, row by row.
function search(list = [], column, row) {
  let low = 0;
  let high = list.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    const order = list[middle].row - row || list[middle].column - column;
    if (order === 0) return list[middle];
    if (order < 0) low = middle + 1;
    else high = middle;
  }
  return undefined;
}

export function cellAt(layer, column, row) {
  const chunk = search(layer.chunks, column & -CHUNK_SIDE, row & -CHUNK_SIDE);
  const number = chunk?.cells[(row - chunk.row) * CHUNK_SIDE + column - chunk.column];
  return number ? layer.tiles[number - 1] : undefined;
}

export function cellFieldsAt(layer, column, row) {
  return search(layer.cellFields, column, row);
}

export function* cells(layer) {
  for (const chunk of layer.chunks ?? []) {
    for (const [i, number] of chunk.cells.entries()) {
      if (number === 0) continue;
      yield { column: chunk.column + (i % CHUNK_SIDE), row: chunk.row + Math.floor(i / CHUNK_SIDE), tile: layer.tiles[number - 1] };
    }
  }
}

export function cellCorner({ grid }, column, row) {
  return grid.first.map((first, axis) =>
    first + column * grid.columnStep[axis] + row * grid.rowStep[axis] +
    (column & 1) * grid.oddColumn[axis] + (row & 1) * grid.oddRow[axis]);
}

export function toWorld({ plane, origin: [east, north, up] }, [x, y]) {
  return plane === "wall" ? [east + x, north, up - y] : [east + x, north - y, up];
}

export function pictureAt(sprite, seconds) {
  const frames = sprite.frames ?? [];
  // Without a cycle this is NaN, which stops at the first frame.
  let left = Math.max(seconds, 0) % frames.reduce((cycle, frame) => cycle + frame.seconds, 0);
  for (const frame of frames) {
    left -= frame.seconds;
    if (!(left >= 0)) return frame;
  }
  return sprite;
}
