// Gives the height of a terrain layer's ground, with what has been sculpted and cut out.
import { decodePNG, parsePNG } from "./png.js";

const MAX_PIXELS = 2 ** 27;
const CHUNK_SIDE = 32;
const EVERYWHERE = { min: [-Infinity, -Infinity], max: [Infinity, Infinity] };

// Each gives a number that 32 bits of floating point hold exactly, and the unit in which that counts.
const ENCODINGS = {
  terrarium: { toNumber: (r, g, b) => 256 * (r >> 8) + (g >> 8) + (b >> 8) / 256 - 32768, unit: 1 },
  grey: { toNumber: (r, g, b, a) => Math.round(((19595 * r + 38470 * g + 7471 * b) / 65536) * (a / 0xffff)), unit: 1 / 0xffff },
};

const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
const blend = (a, b, share) => a * (1 - share) + b * share;
const holds = ({ min, max }, x, y) => x >= min[0] && x <= max[0] && y >= min[1] && y <= max[1];
const overlap = (a, b) => [0, 1].every((axis) => a.min[axis] <= b.max[axis] && b.min[axis] <= a.max[axis]);

// openGround decodes the tiles at once, so that a game can ask for a height without waiting.
export async function openGround(terrain, region = EVERYWHERE, decode) {
  const { toNumber, unit } = ENCODINGS[terrain.encoding];
  const tiles = [];
  let pixels = 0;
  for (const tile of (terrain.tiles ?? []).filter((tile) => tile.heights && overlap(tile, region))) {
    tiles.push(await decode(tile.heights, async (bytes) => {
      const png = parsePNG(bytes);
      pixels += png.width * png.height;
      if (pixels > MAX_PIXELS) throw new Error(`with it the ground has more than ${MAX_PIXELS} pixels; ask for a smaller region`);
      return { ...tile, width: png.width, height: png.height, numbers: await decodePNG(png, toNumber) };
    }));
  }
  const editsAt = indexEdits(terrain.edits);
  return {
    height(x, y) {
      const tile = holds(region, x, y) && tiles.findLast((tile) => holds(tile, x, y));
      const raised = editsAt(x, y);
      if (!tile || raised === undefined) return undefined;
      return terrain.base + terrain.rise * unit * sample(tile, x, y, terrain.encoding === "grey") + raised;
    },
  };
}

// sample blends four pixels. Past the outer pixels' middles a tile's slope goes on, to meet its neighbour's, and a heightmap is level.
function sample({ min, max, width, height, numbers }, x, y, isHeightmap) {
  const locate = (share, pixels) => {
    const at = isHeightmap ? clamp(share * pixels - 0.5, 0, pixels - 1) : share * pixels - 0.5;
    const first = clamp(Math.floor(at), 0, pixels - 2);
    return [first, at - first];
  };
  const [column, across] = locate((x - min[0]) / (max[0] - min[0]), width);
  const [row, down] = locate((max[1] - y) / (max[1] - min[1]), height);
  const along = (row) => blend(numbers[row * width + column], numbers[row * width + column + 1], across);
  return blend(along(row), along(row + 1), down);
}

// indexEdits returns a function that says how far the ground at a point has been raised, or undefined in a hole.
function indexEdits(edits) {
  if (!edits) return () => 0;
  const chunks = new Map((edits.chunks ?? []).map((chunk) => [`${chunk.column} ${chunk.row}`, chunk]));
  const chunkOf = (column, row) => chunks.get(`${column & -CHUNK_SIDE} ${row & -CHUNK_SIDE}`);
  const indexOf = (column, row) => (row & (CHUNK_SIDE - 1)) * CHUNK_SIDE + (column & (CHUNK_SIDE - 1));
  const offset = (column, row) => chunkOf(column, row)?.offsets?.[indexOf(column, row)] ?? 0;
  return (x, y) => {
    const east = (x - edits.corner[0]) / edits.step;
    const south = (edits.corner[1] - y) / edits.step;
    const [column, row] = [east, south].map(Math.floor);
    if (chunkOf(column, row)?.holes?.includes(indexOf(column, row))) return undefined;
    // A cell is two triangles, which meet on its diagonal from the north-west.
    const [across, down] = [east - column, south - row];
    const first = offset(column, row);
    const between = down > across ? offset(column, row + 1) : offset(column + 1, row);
    const last = offset(column + 1, row + 1);
    return edits.rise * (first + (between - first) * Math.max(across, down) + (last - between) * Math.min(across, down));
  };
}
