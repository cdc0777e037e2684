// Parses the JSON files of a bundle, and finds what would make a game that trusts them fail.

export const VERSION = 2;

const MAX_DEPTH = 600;
const MAX_OBJECTS = 2 ** 23;
const CHUNK_SIDE = 32;
const CHUNK_CELLS = CHUNK_SIDE * CHUNK_SIDE;

function need(holds, fault) {
  if (!holds) throw new Error(fault);
}

const quote = (text) => JSON.stringify(String(text).slice(0, 200));
const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);
const isNumbers = (value, length) => Array.isArray(value) && value.length === length && value.every(Number.isFinite);
const isIndex = (value, length) => Number.isInteger(value) && value >= 0 && value < length;

// list returns a member that may be left out.
function list(owner, key) {
  const value = owner[key] ?? [];
  need(Array.isArray(value), `${quote(key)}: expected a list`);
  return value;
}

function objects(owner, key) {
  need(list(owner, key).every(isObject), `${quote(key)}: expected a list of objects`);
  return list(owner, key);
}

function members(owner, key) {
  const value = owner[key] ?? {};
  need(isObject(value) && Object.values(value).every(isObject), `${quote(key)}: expected an object of objects`);
  return Object.values(value);
}

// measure holds a JSON text to the limits before any of it is parsed.
function measure(text) {
  let depth = 0;
  let count = 0;
  let inText = false;
  for (let i = 0; i < text.length; i++) {
    const c = text[i];
    if (c === '"') {
      inText = !inText;
    } else if (inText) {
      if (c === "\\") i++;
    } else if (c === "{" || c === "[") {
      depth++;
      if (c === "{") count++;
      if (depth > MAX_DEPTH) throw new Error(`its lists and objects nest more than ${MAX_DEPTH} deep`);
    } else if (c === "}" || c === "]") {
      depth--;
    }
  }
  need(count <= MAX_OBJECTS, `it has ${count} objects, and the limit is ${MAX_OBJECTS}`);
}

export function parse(bytes, format) {
  const text = new TextDecoder().decode(bytes);
  measure(text);
  let data;
  try {
    data = JSON.parse(text);
  } catch (cause) {
    throw new Error(`it is not JSON: ${cause.message}`, { cause });
  }
  need(data?.format === format && Number.isInteger(data.version) && data.version >= 1, `it lacks "format": "${format}" and its "version"`);
  need(data.version <= VERSION, `it is in version ${data.version} of the format, and this loader reads up to version ${VERSION}`);
  return data;
}

function checkFile(file, has) {
  if (!has(file)) throw new Error(`it names ${quote(file)}, which is not in the bundle`);
}

function checkValue({ kind, value }) {
  need(value !== undefined && value !== null, "a field has no value");
  if (kind === "list") objects({ value }, "value").forEach(checkValue);
  if (kind === "record") members({ value }, "value").forEach(checkValue);
}

function checkFields(owner) {
  members(owner, "fields").forEach(checkValue);
}

export function checkManifest(manifest, has) {
  const levels = objects(manifest, "levels");
  need(levels.length > 0, "it lists no level");
  for (const level of levels) checkFile(level.file, has);
  for (const file of Object.values(manifest.links ?? {})) checkFile(file, has);
  if (manifest.world) {
    const rooms = objects(manifest.world, "rooms");
    const listed = new Set(levels.map((level) => level.file));
    for (const room of rooms) need(listed.has(room.level), `the room ${quote(room.name)} has a level that is not listed`);
    need(rooms.some((room) => room.level === levels[0].file), "the first level is in no room of its world");
    checkFields(manifest.world);
  }
  return manifest;
}

export function checkLevel(level, has) {
  const checker = new LevelChecker(level, has);
  checkFields(level);
  for (const layer of objects(level, "layers")) {
    try {
      checker.layer(layer);
    } catch (cause) {
      throw new Error(`the layer ${quote(layer.name ?? "")}: ${cause.message}`, { cause });
    }
  }
  for (const entity of members(level, "spawns")) checker.entity(entity);
  return level;
}

function checkChunks(chunks) {
  chunks.forEach(({ column, row }, i) => {
    const aligned = (number) => Number.isInteger(number) && number % CHUNK_SIDE === 0;
    need(aligned(column) && aligned(row), "a chunk does not start at a multiple of 32");
    need(i === 0 || (chunks[i - 1].row - row || chunks[i - 1].column - column) < 0, "its chunks are not in order, row by row");
  });
  return chunks;
}

class LevelChecker {
  constructor(level, has) {
    this.level = level;
    this.has = has;
  }

  file(name) {
    if (name) checkFile(name, this.has);
  }

  layer(layer) {
    const tiles = objects(layer, "tiles");
    need(isNumbers(layer.origin, 3), "it has no origin");
    for (const owner of [layer, ...tiles, ...objects(layer, "cellFields")]) checkFields(owner);
    for (const sprite of [layer.image, ...tiles.flatMap((tile) => [tile.sprite, tile.side])]) this.sprite(sprite);
    for (const chunk of checkChunks(objects(layer, "chunks"))) {
      need(["first", "columnStep", "rowStep", "oddColumn", "oddRow"].every((key) => isNumbers(layer.grid?.[key], 2)), "it has no grid");
      need(list(chunk, "cells").length === CHUNK_CELLS, "a chunk does not have 32×32 cells");
      need(chunk.cells.every((number) => isIndex(number, tiles.length + 1)), "a cell names a tile that the layer does not list");
    }
    for (const { tile } of objects(layer, "stacked")) {
      need(isIndex(tile - 1, tiles.length), "a stacked tile is one that the layer does not list");
    }
    for (const entity of objects(layer, "entities")) this.entity(entity);
    for (const kind of objects(layer, "scatter")) {
      this.file(kind.model);
      this.sprite(kind.sprite);
    }
    this.body(layer);
    if (layer.terrain) this.terrain(layer.terrain);
  }

  entity(entity) {
    need(isNumbers(entity.pos, 3), "an entity has no position");
    checkFields(entity);
    for (const sprite of [entity.sprite, ...members(entity, "looks")]) this.sprite(sprite);
    this.file(entity.model);
    this.file(entity.script);
    this.body(entity);
    for (const wire of objects(entity, "wires")) {
      list(wire, "targets");
      need(!wire.targetName || Array.isArray(this.level.names?.[wire.targetName]), "a wire leads to a name that the level does not list");
    }
  }

  sprite(sprite) {
    if (!sprite) return;
    const palettes = list(this.level, "palettes").length;
    for (const picture of [sprite, ...objects(sprite, "frames")]) {
      this.file(picture.image);
      need(isIndex(picture.palette ?? 0, palettes + 1), "a picture names a palette that the level does not list");
    }
    for (const piece of objects(sprite, "pieces")) this.sprite(piece);
  }

  body(body) {
    for (const mesh of objects(body, "meshes")) {
      const count = Math.floor(list(mesh, "positions").length / 3);
      this.file(mesh.image);
      need(isNumbers(mesh.positions, 3 * count) && isNumbers(mesh.normals, 3 * count) && isNumbers(mesh.uvs, 2 * count),
        "a mesh's positions, normals and UVs differ in number");
      need(list(mesh, "indices").length % 3 === 0, "a mesh's indices do not make whole triangles");
      need(list(mesh, "indices").every((i) => isIndex(i, count)), "a mesh's index is out of range");
    }
    for (const collider of objects(body, "colliders")) {
      const count = list(collider, "points").length;
      need(list(collider, "faces").flat().every((i) => isIndex(i, count)), "a collider's face names a point that it does not have");
    }
  }

  terrain(terrain) {
    need(terrain.encoding === "terrarium" || terrain.encoding === "grey", "its terrain has an unknown encoding");
    for (const { min, max, heights, imagery, normals } of objects(terrain, "tiles")) {
      need(isNumbers(min, 2) && isNumbers(max, 2) && min[0] < max[0] && min[1] < max[1], "a tile of its terrain covers nothing");
      for (const file of [heights, imagery, normals]) this.file(file);
    }
    for (const material of objects(terrain, "materials")) this.file(material.image);
    if (!terrain.edits) return;
    need(terrain.edits.step > 0 && isNumbers(terrain.edits.corner, 2), "the edits of its terrain have no step or corner");
    for (const chunk of checkChunks(objects(terrain.edits, "chunks"))) {
      need(!chunk.offsets || isNumbers(chunk.offsets, CHUNK_CELLS), "a chunk of its terrain does not have 32×32 offsets");
      need(objects(chunk, "paint").every(({ weights }) => isNumbers(weights, CHUNK_CELLS)), "a chunk does not have 32×32 weights");
      list(chunk, "holes");
    }
  }
}
