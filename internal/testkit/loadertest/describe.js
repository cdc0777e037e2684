// Says with the JavaScript loader what facts.go says with the one for Go.
import * as fiogame from "./fiogame/fiogame.js";

const CELL_STRIDE = 23;
const BYTE_STRIDE = 97;

class Facts {
  lines = [];

  add(text, ...numbers) {
    this.lines.push(`${text.replace(/[\n\t]/g, " ")}\t${numbers.join(" ")}`);
  }

  walk(path, value) {
    if (typeof value === "object") Object.entries(value).forEach(([key, item]) => this.walk(`${path}/${key}`, item));
    else if (typeof value === "number") this.add(path, value);
    else this.add(`${path} = ${value}`);
  }

  fields(path, owner) {
    for (const name of new Set([...Object.keys(owner?.fields ?? {}), "constructor"])) {
      const value = fiogame.field(owner, name);
      if (value !== undefined) this.walk(`${path}/${name}`, value);
    }
  }

  sprite(path, sprite) {
    const picture = sprite && fiogame.pictureAt(sprite, 7.33);
    if (picture) this.walk(`${path} shows ${picture.image}`, picture.rect);
  }

  cells(path, layer) {
    let count = 0;
    for (const { column, row, tile } of fiogame.cells(layer)) {
      if (count % CELL_STRIDE === 0) {
        const here = `${path} cell ${count}`;
        const corner = fiogame.cellCorner(layer, column, row);
        const above = fiogame.cellAt(layer, column - 1, row - 1)?.value ?? -1;
        this.add(here, column, row, tile.value, above, ...corner, ...fiogame.toWorld(layer, corner));
        this.sprite(here, tile.sprite);
        this.fields(here, tile);
      }
      this.fields(`${path} own ${count}`, fiogame.cellFieldsAt(layer, column, row));
      count++;
    }
    this.add(`${path} cells`, count);
  }

  level(file, level) {
    this.add(`${file} is ${level.id}`, level.version);
    this.fields(file, level);
    level.layers?.forEach((layer, i) => {
      const path = `${file} layer ${i}`;
      if (layer.name) this.add(`${path} by name is ${fiogame.findLayer(level, layer.name).id}`);
      this.fields(path, layer);
      this.cells(path, layer);
    });
    fiogame.entities(level).forEach((entity, count) => {
      const path = `${file} entity ${count}`;
      this.add(`${path} is ${entity.id} ${entity.class ?? ""} ${entity.script ?? ""}`, ...fiogame.findEntity(level, entity.id).pos);
      this.fields(path, entity);
      this.sprite(path, entity.sprite);
      entity.wires?.forEach((wire, i) => this.add(`${path} wire ${i} ${wire.output} ${wire.input} ${wire.targets.join(",")}`));
    });
  }
}

async function read({ file, files, points }, source) {
  const game = await fiogame.openBundle(source, { name: file });
  const { name, version, world, levels } = game.manifest;
  const facts = new Facts();
  facts.add(`game ${name}`, version);
  facts.walk("rooms", world?.rooms ?? []);
  facts.fields("world", world);
  for (const info of levels) {
    const level = await game.level(info.file);
    facts.level(info.file, level);
    for (const [i, layer] of (level.layers ?? []).entries()) {
      if (!layer.terrain) continue;
      const ground = await game.ground(layer.terrain);
      points.forEach((point, n) => {
        const z = ground.height(...point);
        if (z !== undefined) facts.add(`${info.file} layer ${i} height ${n}`, z);
      });
    }
  }
  for (const entry of files) {
    const bytes = await game.read(entry);
    let sum = 0;
    for (let i = 0; i < bytes.length; i += BYTE_STRIDE) sum += bytes[i];
    facts.add(`file ${entry}`, bytes.length, sum);
  }
  return facts.lines.join("\n");
}

// describe returns the lines of a case. Any error but a BundleError is a fault of the loader, and is not caught.
export async function describe(bundleCase, source) {
  try {
    return await read(bundleCase, source);
  } catch (error) {
    if (error instanceof fiogame.BundleError) return `error: ${error.message}`;
    throw error;
  }
}
