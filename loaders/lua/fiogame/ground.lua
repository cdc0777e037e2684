-- Gives the height of a terrain layer's ground, with what has been sculpted and cut out.
local need = require("fiogame.check").need

local MAX_SIDE = 8193
local KEPT_PIXELS = 2 ^ 24
local CHUNK_SIDE = 32
local NONE = {}

local Ground = {}
Ground.__index = Ground

local function clamp(value, least, most)
  return math.min(math.max(value, least), most)
end

local function whole(share, most)
  return math.floor(share * most + 0.5)
end

local ENCODINGS = {
  terrarium = function(r, g, b)
    return 256 * whole(r, 255) + whole(g, 255) + whole(b, 255) / 256 - 32768
  end,
  grey = function(r, g, b, a)
    return whole((19595 * r + 38470 * g + 7471 * b) / 65536 * a, 65535) / 65535
  end,
}

-- png_size reads the header, so that a picture that is too large is refused before it takes memory.
local function png_size(content)
  need(#content >= 24 and content:sub(1, 4) == "\137PNG", "it is not a PNG")
  local function number(at)
    local a, b, c, d = content:byte(at, at + 3)
    return ((a * 256 + b) * 256 + c) * 256 + d
  end
  local width, height = number(17), number(21)
  need(math.min(width, height) >= 2 and math.max(width, height) <= MAX_SIDE,
    "an image of " .. width .. "×" .. height .. " is not between 2 and " .. MAX_SIDE .. " pixels a side")
  return width, height
end

-- picture decodes a file of heights, and keeps some.
function Ground:picture(file)
  if not self.pictures[file] then
    local picture = self.decode(file, function(content)
      need(self.image, "the host has no function image, which decodes heights")
      local width, height = png_size(content)
      return { width = width, height = height, pixel = self.image(content) }
    end)
    if self.pixels + picture.width * picture.height > KEPT_PIXELS then
      self.pictures, self.pixels = {}, 0
    end
    self.pixels = self.pixels + picture.width * picture.height
    self.pictures[file] = picture
  end
  return self.pictures[file]
end

-- sample blends four pixels. Past the outer pixels' middles a tile's slope goes on, to meet its neighbour's, and a heightmap is level.
function Ground:sample(tile, x, y)
  local picture, encoding = self:picture(tile.heights), self.terrain.encoding
  local function locate(share, pixels)
    local at = share * pixels - 0.5
    if encoding == "grey" then
      at = clamp(at, 0, pixels - 1)
    end
    local first = clamp(math.floor(at), 0, pixels - 2)
    return first, at - first
  end
  local column, across = locate((x - tile.min[1]) / (tile.max[1] - tile.min[1]), picture.width)
  local row, down = locate((tile.max[2] - y) / (tile.max[2] - tile.min[2]), picture.height)
  local number = ENCODINGS[encoding]
  local function along(line)
    return number(picture.pixel(column, line)) * (1 - across) + number(picture.pixel(column + 1, line)) * across
  end
  return along(row) * (1 - down) + along(row + 1) * down
end

-- node returns the chunk of a node of the edits, which is empty where there are none, and its index there from 0.
function Ground:node(column, row)
  local across, down = column % CHUNK_SIDE, row % CHUNK_SIDE
  return (self.chunks[row - down] or NONE)[column - across] or NONE, down * CHUNK_SIDE + across
end

function Ground:offset(column, row)
  local chunk, index = self:node(column, row)
  return chunk.offsets and chunk.offsets[index + 1] or 0
end

-- raised says how far the ground at a point has been raised, or nil in a hole.
function Ground:raised(x, y)
  local edits = self.terrain.edits
  if not edits then
    return 0
  end
  local east, south = (x - edits.corner[1]) / edits.step, (edits.corner[2] - y) / edits.step
  local column, row = math.floor(east), math.floor(south)
  local chunk, index = self:node(column, row)
  for _, hole in ipairs(chunk.holes or NONE) do
    if hole == index then
      return nil
    end
  end
  -- A cell is two triangles, which meet on its diagonal from the north-west.
  local across, down = east - column, south - row
  local first, last = self:offset(column, row), self:offset(column + 1, row + 1)
  local between = down > across and self:offset(column, row + 1) or self:offset(column + 1, row)
  return edits.rise * (first + (between - first) * math.max(across, down) + (last - between) * math.min(across, down))
end

function Ground:height(x, y)
  local raised, tiles = self:raised(x, y), self.terrain.tiles or NONE
  if not raised then
    return nil
  end
  for i = #tiles, 1, -1 do
    local tile = tiles[i]
    if tile.heights and x >= tile.min[1] and x <= tile.max[1] and y >= tile.min[2] and y <= tile.max[2] then
      return self.terrain.base + self.terrain.rise * self:sample(tile, x, y) + raised
    end
  end
  return nil
end

local function new(terrain, image, decode)
  local chunks = {}
  for _, chunk in ipairs(terrain.edits and terrain.edits.chunks or NONE) do
    chunks[chunk.row] = chunks[chunk.row] or {}
    chunks[chunk.row][chunk.column] = chunk
  end
  return setmetatable({ terrain = terrain, image = image, decode = decode, chunks = chunks, pictures = {}, pixels = 0 }, Ground)
end

return { new = new }
