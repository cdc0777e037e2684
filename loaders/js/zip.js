// Reads the entries of a ZIP archive. The platform inflates them, and tests their checksums.

const MAX_ENTRIES = 2 ** 20;
const END = 0x06054b50;
const END_64_LOCATOR = 0x07064b50;
const DIRECTORY_ENTRY = 0x02014b50;
const STORED = 0;
const DEFLATED = 8;
const CUT_SHORT = "it is not a bundle, or it is cut short";

// inflate fails as soon as the data gives more than size bytes, and takes memory only as they arrive.
export async function inflate(blob, format, size) {
  const reader = blob.stream().pipeThrough(new DecompressionStream(format)).getReader();
  const next = () => reader.read().catch((cause) => Promise.reject(new Error("it is damaged", { cause })));
  const parts = [];
  let length = 0;
  for (let part = await next(); !part.done; part = await next()) {
    length += part.value.length;
    if (length > size) throw new Error("it inflates past the size that it declares");
    parts.push(part.value);
  }
  if (length < size) throw new Error("it is cut short");
  return new Uint8Array(await new Blob(parts).arrayBuffer());
}

async function view(blob, start, length) {
  if (start < 0 || start + length > blob.size) throw new Error(CUT_SHORT);
  return new DataView(await blob.slice(start, start + length).arrayBuffer());
}

// findDirectory reads the record at the archive's end, which a comment of up to 64 KiB may follow.
async function findDirectory(blob) {
  const length = Math.min(blob.size, 20 + 22 + 0xffff);
  const tail = await view(blob, blob.size - length, length);
  let at = length - 22;
  while (at >= 0 && tail.getUint32(at, true) !== END) at--;
  if (at < 0) throw new Error(CUT_SHORT);
  if (at < 20 || tail.getUint32(at - 20, true) !== END_64_LOCATOR) {
    return { count: tail.getUint16(at + 10, true), size: tail.getUint32(at + 12, true), start: tail.getUint32(at + 16, true) };
  }
  const end = await view(blob, Number(tail.getBigUint64(at - 12, true)), 56);
  const [count, size, start] = [32, 40, 48].map((offset) => Number(end.getBigUint64(offset, true)));
  return { count, size, start };
}

async function* listEntries(blob) {
  const { count, size, start } = await findDirectory(blob);
  if (count > MAX_ENTRIES) throw new Error(`it has ${count} entries, and the limit is ${MAX_ENTRIES}`);
  const directory = await view(blob, start, size);
  const decoder = new TextDecoder();
  for (let i = 0, at = 0; i < count; i++) {
    const short = (offset) => directory.getUint16(at + offset, true);
    const long = (offset) => directory.getUint32(at + offset, true);
    if (at + 46 > size || long(0) !== DIRECTORY_ENTRY || at + 46 + short(28) > size) throw new Error(CUT_SHORT);
    yield {
      name: decoder.decode(new Uint8Array(directory.buffer, at + 46, short(28))),
      isLink: (short(40) & 0o170000) === 0o120000,
      method: short(10), checksum: long(16), packedSize: long(20), size: long(24), start: long(42),
    };
    at += 46 + short(28) + short(30) + short(32);
  }
}

// asGzip wraps an entry as a gzip file, whose trailer makes the platform test the checksum.
function asGzip(entry, data) {
  const littleEndian = (number, bytes) => Uint8Array.from({ length: bytes }, (_, i) => number >>> (8 * i));
  const parts = [Uint8Array.of(0x1f, 0x8b, DEFLATED, 0, 0, 0, 0, 0, 0, 0)];
  if (entry.method === DEFLATED) {
    parts.push(data);
  } else {
    // Deflate has blocks that are not compressed, each of up to 65,535 bytes.
    for (let at = 0; at <= data.size; at += 0xffff) {
      const block = data.slice(at, at + 0xffff);
      parts.push(Uint8Array.of(block.size < 0xffff ? 1 : 0), littleEndian(block.size, 2), littleEndian(~block.size, 2), block);
    }
  }
  return new Blob([...parts, littleEndian(entry.checksum, 4), littleEndian(entry.size, 4)]);
}

// openZip refuses the whole archive if the path of any entry leaves it, or any would inflate past the limits.
export async function openZip(blob, maxFileSize, maxTotalSize) {
  if (blob.size >= 2 ** 32 - 1) throw new Error("it has 4 GiB or more, which is past the limit");
  const entries = new Map();
  let total = 0;
  for await (const entry of listEntries(blob)) {
    const refuse = (fault) => {
      throw new Error(`the entry ${JSON.stringify(entry.name.slice(0, 200))} ${fault}`);
    };
    const steps = entry.name.replace(/\/$/, "").split("/");
    total += entry.size;
    if (/[\\:\0]/.test(entry.name) || steps.some((step) => /^\.{0,2}$/.test(step))) refuse("is not a plain relative path");
    if (entry.isLink) refuse("is a link, which could lead out of the archive");
    if (entries.has(entry.name)) refuse("is there twice");
    if (entry.size > maxFileSize) refuse(`inflates to ${entry.size} bytes, past the limit of ${maxFileSize}`);
    if (total > maxTotalSize) refuse(`takes the bundle past the limit of ${maxTotalSize} bytes in all`);
    entries.set(entry.name, entry);
  }

  async function read(name) {
    const entry = entries.get(name);
    if (!entry) throw new Error("it is not in the bundle");
    if (entry.method !== STORED && entry.method !== DEFLATED) throw new Error("it is neither stored nor deflated");
    const header = await view(blob, entry.start, 30);
    const start = entry.start + 30 + header.getUint16(26, true) + header.getUint16(28, true);
    return inflate(asGzip(entry, blob.slice(start, start + entry.packedSize)), "gzip", entry.size);
  }
  return { has: (name) => entries.has(name), read };
}
