// Decodes pictures of heights. A browser's own decoder would round 16 bits to 8, and Node has none.
import { inflate } from "./zip.js";

const MAX_SIDE = 8193;
const INDEXED = 3;
// CHANNELS is by the type of colour.
const CHANNELS = [1, undefined, 3, 1, 2, undefined, 4];
// A pass has its first column and row, and the steps to the next.
const WHOLE = [[0, 0, 1, 1]];
const INTERLACED = [[0, 0, 8, 8], [4, 0, 8, 8], [0, 4, 4, 8], [2, 0, 4, 4], [0, 2, 2, 4], [1, 0, 2, 2], [0, 1, 1, 2]];

// parsePNG reads all but the pixels, so that the size is known before they take memory.
export function parsePNG(bytes) {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const text = (at, length) => String.fromCharCode(...bytes.subarray(at, at + length));
  if (bytes.length < 33 || text(0, 16) !== "\x89PNG\r\n\x1a\n\0\0\0\rIHDR") throw new Error("it is not a PNG");
  const png = {
    width: view.getUint32(16), height: view.getUint32(20), depth: bytes[24], type: bytes[25], interlaced: bytes[28] === 1,
    palette: [], transparency: [], data: [],
  };
  if (!CHANNELS[png.type] || ![1, 2, 4, 8, 16].includes(png.depth)) throw new Error("it is a PNG of an unknown kind");
  if (Math.min(png.width, png.height) < 2 || Math.max(png.width, png.height) > MAX_SIDE) {
    throw new Error(`an image of ${png.width}×${png.height} is not between 2 and ${MAX_SIDE} pixels a side`);
  }
  for (let at = 8; at + 12 <= bytes.length; at += 12 + view.getUint32(at)) {
    const content = bytes.subarray(at + 8, at + 8 + view.getUint32(at));
    if (text(at + 4, 4) === "PLTE") png.palette = content;
    if (text(at + 4, 4) === "tRNS") png.transparency = content;
    if (text(at + 4, 4) === "IDAT") png.data.push(content);
  }
  return png;
}

function paeth(left, above, corner) {
  const guess = left + above - corner;
  const toLeft = Math.abs(guess - left);
  const toAbove = Math.abs(guess - above);
  const toCorner = Math.abs(guess - corner);
  if (toLeft <= toAbove && toLeft <= toCorner) return left;
  return toAbove <= toCorner ? above : corner;
}

const FILTERS = [() => 0, (left) => left, (_, above) => above, (left, above) => (left + above) >> 1, paeth];

function unfilter(filter, row, previous, pixelBytes) {
  const predict = FILTERS[filter];
  if (!predict) throw new Error("it is damaged");
  for (let i = 0; i < row.length; i++) {
    row[i] += i < pixelBytes ? predict(0, previous[i], 0) : predict(row[i - pixelBytes], previous[i], previous[i - pixelBytes]);
  }
}

// decodePNG returns toNumber(red, green, blue, alpha) of each pixel, row by row. The channels go from 0 to 65535.
export async function decodePNG({ width, height, depth, type, interlaced, palette, transparency, data }, toNumber) {
  const channels = CHANNELS[type];
  const passes = (interlaced ? INTERLACED : WHOLE).filter(([left, top]) => left < width && top < height).map(([left, top, dx, dy]) => {
    const rowBytes = Math.ceil((Math.ceil((width - left) / dx) * channels * depth) / 8);
    return { left, top, dx, dy, rowBytes, size: (1 + rowBytes) * Math.ceil((height - top) / dy) };
  });
  const bytes = await inflate(new Blob(data), "deflate", passes.reduce((sum, pass) => sum + pass.size, 0));

  const most = 2 ** depth - 1;
  const sample = (row, i) => {
    if (depth === 16) return (row[2 * i] << 8) | row[2 * i + 1];
    return (row[(i * depth) >> 3] >> (8 - depth - ((i * depth) & 7))) & most;
  };
  const channel = (row, pixel, which) => {
    if (type === INDEXED) return (palette[3 * sample(row, pixel) + which] ?? 0) * 257;
    return (sample(row, pixel * channels + (channels < 3 ? 0 : which)) * 0xffff) / most;
  };
  const clearColor = Array.from({ length: transparency.length >> 1 }, (_, i) => (transparency[2 * i] << 8) | transparency[2 * i + 1]);
  const alpha = (row, pixel) => {
    if (type === INDEXED) return (transparency[sample(row, pixel)] ?? 255) * 257;
    if (channels % 2 === 0) return (sample(row, pixel * channels + channels - 1) * 0xffff) / most;
    return clearColor.length > 0 && clearColor.every((value, i) => value === sample(row, pixel * channels + i)) ? 0 : 0xffff;
  };

  const numbers = new Float32Array(width * height);
  let at = 0;
  for (const { left, top, dx, dy, rowBytes } of passes) {
    let previous = new Uint8Array(rowBytes);
    for (let y = top; y < height; y += dy, at += 1 + rowBytes) {
      const row = bytes.subarray(at + 1, at + 1 + rowBytes);
      unfilter(bytes[at], row, previous, Math.ceil((channels * depth) / 8));
      for (let x = left, i = 0; x < width; x += dx, i++) {
        numbers[y * width + x] = toNumber(channel(row, i, 0), channel(row, i, 1), channel(row, i, 2), alpha(row, i));
      }
      previous = row;
    }
  }
  return numbers;
}
