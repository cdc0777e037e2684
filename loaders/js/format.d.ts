// The JSON of a bundle. docs/reference/bundle.md says what each key means.
// An optional key is left out when it is zero, false or empty.

/** Right and down in a layer's picture. */
export type Vec2 = [number, number];
/** East, north and up in the world. */
export type Vec3 = [number, number, number];
/** Left, top, width and height. */
export type Rect = [number, number, number, number];
/** Red, green, blue and straight alpha, from 0 to 255. */
export type Color = [number, number, number, number];
export type Plane = "floor" | "wall";

export interface Manifest {
  format: "fio-game";
  version: number;
  name: string;
  /** The game starts in the first. */
  levels: { name: string; file: string; native: string; materials?: Record<string, string> }[];
  world?: World;
  links?: Record<string, string>;
}

export interface World {
  id: string;
  name?: string;
  camera: "held" | "free";
  rooms: Room[];
  fields?: Fields;
  enums?: Record<string, Enum>;
}

export interface Room {
  id: string;
  name?: string;
  level: string;
  rect: Rect;
  corner?: Vec2;
  depth?: number;
}

export type Fields = Record<string, Value>;

export type Value = { type?: string; all?: Value[] } & (
  | { kind: "text" | "file" | "ref"; value: string }
  | { kind: "bool"; value: boolean }
  | { kind: "int" | "float"; value: number }
  | { kind: "color"; value: Color }
  | { kind: "vector" | "point"; value: Vec3 }
  | { kind: "tile"; value: { image: string; rect: Rect } }
  | { kind: "list"; value: Value[] }
  | { kind: "record"; value: Fields }
);

export interface Enum {
  values?: { name: string; color?: Color; icon?: string; iconRect?: Rect }[];
  flags?: boolean;
  numbered?: boolean;
}

/** What a level and all that is in it have. */
export interface Node {
  id: string;
  name?: string;
  class?: string;
  parent?: string;
  hidden?: boolean;
  fields?: Fields;
}

export interface Level extends Node {
  format: "fio-game-level";
  version: number;
  plane: Plane;
  background: Color;
  screen: Vec2;
  play: Play;
  lighting: { ambient: Color; sunColor: Color; toSun: Vec3; sunStrength?: number; fogColor: Color; fogDistance: number };
  drawDistance?: number;
  palettes?: { name?: string; colors?: Color[]; transparent: number }[];
  /** In drawing order. */
  layers?: Layer[];
  enums?: Record<string, Enum>;
  spawns?: Record<string, Entity>;
  names?: Record<string, string[]>;
}

export interface Play {
  controller: "firstPerson" | "topDown" | "platformer";
  width: number;
  height: number;
  speed: number;
  gravity: number;
  jumpHeight: number;
  stepHeight: number;
}

export type Wrap = "blank" | "repeat" | "clamp";

export interface Layer extends Node, Body {
  kind: "tiles" | "values" | "image" | "objects" | "terrain" | "folder";
  plane: Plane;
  origin: Vec3;
  tint: [number, number, number, number];
  blend: "normal" | "add" | "multiply" | "screen";
  parallax: Vec2;
  parallaxCenter: Vec2;
  wrap: [Wrap, Wrap];
  grid?: Grid;
  bounds?: Rect;
  tiles?: Tile[];
  chunks?: { column: number; row: number; cells: number[] }[];
  /** `tile` counts the layer's tiles from 1. */
  stacked?: { column: number; row: number; tile: number; offset: Vec2; fade?: number }[];
  cellFields?: CellFields[];
  image?: Sprite;
  scroll?: Vec2;
  frame?: Vec2;
  terrain?: Terrain;
  sorting?: "depth" | "order" | "amongTiles";
  groups?: Node[];
  entities?: Entity[];
  scatter?: Scatter[];
}

export interface Grid {
  kind: "orthogonal" | "isometric" | "staggered" | "hexagonal";
  order: "rightDown" | "rightUp" | "leftDown" | "leftUp";
  cell: Vec2;
  outline: Vec2[];
  first: Vec2;
  columnStep: Vec2;
  rowStep: Vec2;
  oddColumn: Vec2;
  oddRow: Vec2;
}

export interface Tile {
  tileset?: string;
  value: number;
  class?: string;
  fields?: Fields;
  sprite?: Sprite;
  side?: Sprite;
  height?: number;
  lift?: Vec3;
  collision?: Area[];
}

export interface CellFields {
  column: number;
  row: number;
  fields?: Fields;
}

export interface Contents {
  solid?: boolean;
  oneWay?: boolean;
  water?: boolean;
  ladder?: boolean;
  hazard?: boolean;
}

export interface Area {
  contents: Contents;
  points: Vec2[];
  open?: boolean;
}

export interface Picture {
  image: string;
  rect: Rect;
  /** Where the rect's top left, top right, bottom right and bottom left land. */
  corners: [Vec2, Vec2, Vec2, Vec2];
  colorKey?: Color;
  palette?: number;
}

export interface Sprite extends Picture {
  frames?: (Picture & { seconds: number })[];
  pieces?: Sprite[];
}

export interface Entity extends Node, Body {
  behavior?: string;
  script?: string;
  pos: Vec3;
  yaw: number;
  pitch: number;
  scale: Vec3;
  sprite?: Sprite;
  looks?: Record<string, Sprite>;
  shape?: Shape;
  fade?: number;
  model?: string;
  box?: [Vec3, Vec3];
  wires?: Wire[];
}

export interface Shape extends Area {
  kind: "point" | "rect" | "ellipse" | "capsule" | "polygon" | "path" | "text";
  size?: Vec2;
  roll?: number;
  text?: Text;
}

export type Align = "start" | "center" | "end" | "justify";

export interface Text {
  content: string;
  font?: string;
  size: number;
  color: Color;
  align: [Align, Align];
  wrap?: boolean;
  bold?: boolean;
  italic?: boolean;
  underline?: boolean;
  strikeout?: boolean;
}

export interface Wire {
  output: string;
  /** IDs of entities. The loader fills it in where the JSON leaves it out. */
  targets: string[];
  targetName?: string;
  input: string;
  parameter?: string;
  delay?: number;
  once?: boolean;
}

export interface Body {
  meshes?: Mesh[];
  colliders?: Collider[];
}

export interface Mesh {
  image?: string;
  surface: "plain" | "water" | "glass" | "glow" | "fog" | "sky" | "cutOut";
  color?: Color;
  twoSided?: boolean;
  positions: number[];
  normals: number[];
  uvs: number[];
  indices: number[];
}

export interface Collider extends Node {
  contents: Contents;
  points: Vec3[];
  faces: number[][];
  planes?: [x: number, y: number, z: number, distance: number][];
}

export interface Scatter {
  model?: string;
  sprite?: Sprite;
  solid?: Vec2;
  distance?: number;
  things: [x: number, y: number, z: number, yaw: number, scale: number][];
}

/** A rectangle of the world, from its south-west corner to its north-east one. */
export interface Region {
  min: Vec2;
  max: Vec2;
}

export interface Terrain {
  encoding: "terrarium" | "grey";
  base: number;
  rise: number;
  baked: Region;
  tiles: (Region & { zoom: number; heights?: string; imagery?: string; normals?: string })[];
  normalScale: number;
  attribution?: string;
  edits?: { corner: Vec2; step: number; rise: number; chunks: TerrainChunk[] };
  ramp?: { z: number; level: Color; steep: Color }[];
  materials?: TerrainMaterial[];
}

export interface TerrainChunk {
  column: number;
  row: number;
  offsets?: number[];
  paint?: { slot: number; weights: number[] }[];
  holes?: number[];
}

export interface TerrainMaterial {
  slot: number;
  name: string;
  image?: string;
  size: number;
  tint?: Color;
  rule?: { heights: Vec2; slopes: Vec2; heightBlend: number; slopeBlend: number };
}
