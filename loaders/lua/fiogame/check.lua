-- Finds what would make a game that trusts the JSON of a bundle fail.
local check = { VERSION = 2 }

local CHUNK_SIDE = 32
local CHUNK_CELLS = CHUNK_SIDE * CHUNK_SIDE
local NONE = {}

local function need(holds, fault)
  if not holds then
    error(fault, 0)
  end
end
check.need = need

local function quote(text)
  return '"' .. tostring(text):sub(1, 200) .. '"'
end

-- items returns a list or an object that may be left out, and whose items all have a type.
local function items(owner, key, item_type)
  local value = owner[key]
  if value == nil then
    return NONE
  end
  local fits = type(value) == "table"
  for _, item in pairs(fits and value or NONE) do
    fits = fits and type(item) == item_type
  end
  need(fits, quote(key) .. ": expected " .. (item_type == "table" and "objects" or item_type .. "s"))
  return value
end

local function objects(owner, key)
  return items(owner, key, "table")
end

local function count(owner, key)
  return #items(owner, key, "number")
end

local function is_between(number, least, most)
  return type(number) == "number" and number % 1 == 0 and number >= least and number <= most
end

local function all_between(owner, key, least, most)
  for _, number in ipairs(items(owner, key, "number")) do
    if number % 1 ~= 0 or number < least or number > most then
      return false
    end
  end
  return true
end

function check.parse(text, format, decode)
  if text:sub(1, 3) == "\239\187\191" then
    text = text:sub(4)
  end
  local ok, data = pcall(decode, text)
  if not ok then
    error("it is not JSON: " .. tostring(data), 0)
  end
  need(type(data) == "table" and data.format == format and is_between(data.version, 1, math.huge),
    'it lacks "format": "' .. format .. '" and its "version"')
  need(data.version <= check.VERSION,
    "it is in version " .. data.version .. " of the format, and this loader reads up to version " .. check.VERSION)
  return data
end

local function check_values(owner, key)
  for _, typed in pairs(objects(owner, key)) do
    need(typed.value ~= nil, "a field has no value")
    if typed.kind == "list" or typed.kind == "record" then
      check_values(typed, "value")
    end
  end
end

local function check_file(bundle, file)
  need(bundle:has(file), "it names " .. quote(file) .. ", which is not in the bundle")
end

function check.manifest(manifest, bundle)
  local levels, listed = objects(manifest, "levels"), {}
  need(#levels > 0, "it lists no level")
  for _, level in ipairs(levels) do
    check_file(bundle, level.file)
    listed[level.file] = true
  end
  for _, file in pairs(items(manifest, "links", "string")) do
    check_file(bundle, file)
  end
  if manifest.world then
    local starts = false
    for _, room in ipairs(objects(manifest.world, "rooms")) do
      need(listed[room.level], "the room " .. quote(room.name) .. " has a level that is not listed")
      starts = starts or room.level == levels[1].file
    end
    need(starts, "the first level is in no room of its world")
    check_values(manifest.world, "fields")
  end
  return manifest
end

local function chunks_of(owner)
  local chunks = objects(owner, "chunks")
  for i, chunk in ipairs(chunks) do
    for _, key in ipairs({ "column", "row" }) do
      need(type(chunk[key]) == "number" and chunk[key] % CHUNK_SIDE == 0, "a chunk does not start at a multiple of 32")
    end
    local last = chunks[i - 1]
    need(not last or last.row < chunk.row or last.row == chunk.row and last.column < chunk.column,
      "its chunks are not in order, row by row")
  end
  return chunks
end

local Checker = {}
Checker.__index = Checker

function Checker:file(name)
  if name and not self.found[name] then
    check_file(self.bundle, name)
    self.found[name] = true
  end
end

function Checker:picture(picture)
  self:file(picture.image)
  need(is_between(picture.palette or 0, 0, #objects(self.level, "palettes")), "a picture names a palette that the level does not list")
end

function Checker:sprite(sprite)
  if not sprite then
    return
  end
  self:picture(sprite)
  for _, frame in ipairs(objects(sprite, "frames")) do
    need(type(frame.seconds) == "number", "a frame has no length")
    self:picture(frame)
  end
  for _, piece in ipairs(objects(sprite, "pieces")) do
    self:sprite(piece)
  end
end

function Checker:body(body)
  for _, mesh in ipairs(objects(body, "meshes")) do
    local vertices = count(mesh, "positions") / 3
    self:file(mesh.image)
    need(vertices % 1 == 0 and count(mesh, "normals") == 3 * vertices and count(mesh, "uvs") == 2 * vertices,
      "a mesh's positions, normals and UVs differ in number")
    need(count(mesh, "indices") % 3 == 0, "a mesh's indices do not make whole triangles")
    need(all_between(mesh, "indices", 0, vertices - 1), "a mesh's index is out of range")
  end
  for _, collider in ipairs(objects(body, "colliders")) do
    local faces, points = objects(collider, "faces"), #objects(collider, "points")
    for i = 1, #faces do
      need(all_between(faces, i, 0, points - 1), "a collider's face names a point that it does not have")
    end
  end
end

function Checker:entity(entity)
  need(count(entity, "pos") == 3, "an entity has no position")
  check_values(entity, "fields")
  self:sprite(entity.sprite)
  for _, look in pairs(objects(entity, "looks")) do
    self:sprite(look)
  end
  self:file(entity.model)
  self:file(entity.script)
  self:body(entity)
  for _, wire in ipairs(objects(entity, "wires")) do
    items(wire, "targets", "string")
    need(not wire.targetName or type((self.level.names or NONE)[wire.targetName]) == "table",
      "a wire leads to a name that the level does not list")
  end
end

function Checker:terrain(terrain)
  need(terrain.encoding == "terrarium" or terrain.encoding == "grey", "its terrain has an unknown encoding")
  need(type(terrain.base) == "number" and type(terrain.rise) == "number", "its terrain has no base or rise")
  for _, tile in ipairs(objects(terrain, "tiles")) do
    need(count(tile, "min") == 2 and count(tile, "max") == 2 and tile.min[1] < tile.max[1] and tile.min[2] < tile.max[2],
      "a tile of its terrain covers nothing")
    self:file(tile.heights)
    self:file(tile.imagery)
    self:file(tile.normals)
  end
  for _, material in ipairs(objects(terrain, "materials")) do
    self:file(material.image)
  end
  local edits = terrain.edits
  if not edits then
    return
  end
  need(type(edits.step) == "number" and edits.step > 0 and count(edits, "corner") == 2, "the edits of its terrain have no step or corner")
  for _, chunk in ipairs(chunks_of(edits)) do
    need(not chunk.offsets or count(chunk, "offsets") == CHUNK_CELLS, "a chunk of its terrain does not have 32×32 offsets")
    items(chunk, "holes", "number")
    for _, paint in ipairs(objects(chunk, "paint")) do
      need(count(paint, "weights") == CHUNK_CELLS, "a chunk does not have 32×32 weights")
    end
  end
end

function Checker:cells(layer)
  local tiles = objects(layer, "tiles")
  for _, tile in ipairs(tiles) do
    check_values(tile, "fields")
    self:sprite(tile.sprite)
    self:sprite(tile.side)
  end
  for _, chunk in ipairs(chunks_of(layer)) do
    for _, key in ipairs({ "first", "columnStep", "rowStep", "oddColumn", "oddRow" }) do
      need(count(layer.grid or NONE, key) == 2, "it has no grid")
    end
    need(all_between(chunk, "cells", 0, #tiles), "a cell names a tile that the layer does not list")
    need(#(chunk.cells or NONE) == CHUNK_CELLS, "a chunk does not have 32×32 cells")
  end
  for _, stacked in ipairs(objects(layer, "stacked")) do
    need(is_between(stacked.tile, 1, #tiles), "a stacked tile is one that the layer does not list")
  end
  for _, cell in ipairs(objects(layer, "cellFields")) do
    check_values(cell, "fields")
  end
end

function Checker:layer(layer)
  need(count(layer, "origin") == 3, "it has no origin")
  check_values(layer, "fields")
  self:sprite(layer.image)
  self:cells(layer)
  self:body(layer)
  for _, entity in ipairs(objects(layer, "entities")) do
    self:entity(entity)
  end
  for _, kind in ipairs(objects(layer, "scatter")) do
    self:file(kind.model)
    self:sprite(kind.sprite)
  end
  if layer.terrain then
    self:terrain(layer.terrain)
  end
end

function check.level(level, bundle)
  local checker = setmetatable({ level = level, bundle = bundle, found = { [""] = true } }, Checker)
  check_values(level, "fields")
  for _, layer in ipairs(objects(level, "layers")) do
    local ok, fault = pcall(checker.layer, checker, layer)
    need(ok, "the layer " .. quote(layer.name or "") .. ": " .. tostring(fault))
  end
  for _, entity in pairs(objects(level, "spawns")) do
    checker:entity(entity)
  end
  return level
end

return check
