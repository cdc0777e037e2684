import type { CellFields, Entity, Fields, Layer, Level, Manifest, Picture, Region, Sprite, Terrain, Tile, Vec2, Vec3 } from "./format.js";

export type * from "./format.js";

/** The newest version of the format that this loader reads. */
export const VERSION: number;

/** A fault in a bundle. Its message names the bundle, the file and the cause. */
export class BundleError extends Error {}

export interface Options {
  /** What errors call the bundle. */
  name?: string;
  /** The most bytes that one file may inflate to: by default 1 GiB. */
  maxFileSize?: number;
  /** The most bytes that all files together may inflate to: by default 16 GiB. */
  maxTotalSize?: number;
}

/** An open .fiogame file. Each of its promises fails with a {@link BundleError}. */
export interface Bundle {
  readonly manifest: Manifest;
  has(file: string): boolean;
  /** Returns a file by the path that the JSON gives, after testing its checksum. */
  read(file: string): Promise<Uint8Array>;
  /** Returns a file for `createImageBitmap` or `URL.createObjectURL`. */
  blob(file: string): Promise<Blob>;
  /** Reads a level, by default the first. Each call gives a copy of its own, whose indices are in range and whose pictures exist. */
  level(file?: string): Promise<Level>;
  /** Decodes the heights of a terrain within a region of the world, by default all of them. */
  ground(terrain: Terrain, region?: Region): Promise<Ground>;
}

export interface Ground {
  /** Returns the Z of the sculpted ground at a point of the world, or undefined in a hole and beyond the tiles or the region. */
  height(east: number, north: number): number | undefined;
}

/** Opens a bundle and reads its manifest. Other files are inflated when they are asked for. */
export function openBundle(source: Blob | ArrayBuffer | ArrayBufferView, options?: Options): Promise<Bundle>;

/** Returns the first layer with a name. */
export function findLayer(level: Level, name: string): Layer | undefined;

/** Lists the entities of all layers, in the order in which the editor ticks them. */
export function entities(level: Level): Entity[];

/** Searches the level. To look up many, make a Map from {@link entities}. */
export function findEntity(level: Level, id: string): Entity | undefined;

/** A field's value without its kind, nor those of the items of a list or the members of a record. */
export type Plain = string | number | boolean | Plain[] | { [name: string]: Plain };

/** Returns a field of a world, level, layer, tile, cell or entity. */
export function field(owner: { fields?: Fields } | undefined, name: string): Plain | undefined;

/** Returns what a cell holds, or undefined if it is empty. */
export function cellAt(layer: Layer, column: number, row: number): Tile | undefined;

/** Returns the owner of the fields that a cell has over those of its tile, for {@link field}. */
export function cellFieldsAt(layer: Layer, column: number, row: number): CellFields | undefined;

/** Yields the cells that are not empty, chunk by chunk. */
export function cells(layer: Layer): Generator<{ column: number; row: number; tile: Tile }>;

/** Returns the top left of the box around a cell, in the picture of a tile or value layer. */
export function cellCorner(layer: Layer, column: number, row: number): Vec2;

/** Returns the world position of a point of a layer's picture. */
export function toWorld(layer: Layer, point: Vec2): Vec3;

/** Returns the picture that a sprite shows after so many seconds. */
export function pictureAt(sprite: Sprite, seconds: number): Picture;
