-- Loads the .fiogame files that fio-editor exports, in Lua 5.1 and LuaJIT. docs/reference/bundle.md describes the data.
--
-- A level is its JSON as tables, with nothing renamed. Its lists count from 1, but the numbers in them are as the
-- file has them: the indices of a mesh and the faces of a collider count from 0.
local check = require("fiogame.check")
local ground = require("fiogame.ground")

local fiogame = { VERSION = check.VERSION }

local CHUNK_SIDE = 32
local NONE = {}

local Bundle = {}
Bundle.__index = Bundle

-- decode gives the content of a file to a function. Whatever goes wrong becomes an error that names the bundle and the file.
local function decode(bundle, file, decoder)
  local ok, result = pcall(function()
    check.need(bundle:has(file), "it is not in the bundle")
    local content, cause = bundle.host.read(file)
    check.need(content, "it cannot be read: " .. tostring(cause))
    return decoder(content)
  end)
  if not ok then
    error(bundle.name .. ": " .. tostring(file) .. ": " .. tostring(result), 0)
  end
  return result
end

--- Reads the manifest of a bundle. Like every method of the bundle, it raises an error for a damaged or newer file.
-- The host gives the files of the archive; in LÖVE, use fiogame.love instead.
--   host.name             What errors call the bundle.
--   host.exists(file)     Whether the archive has a file.
--   host.read(file)       The file's content, or nil and the reason.
--   host.decode(text)     JSON as tables. Use require("fiogame.json").decode if the host has no decoder.
--   host.image(content)   Only for terrain. It decodes a PNG, and returns a function of a column and a row, which count
--                         from 0. That gives the pixel's red, green, blue and straight alpha, from 0 to 1.
function fiogame.open(host)
  local bundle = setmetatable({ host = host, name = host.name or "the bundle" }, Bundle)
  bundle.manifest = decode(bundle, "game.json", function(text)
    return check.manifest(check.parse(text, "fio-game", host.decode), bundle)
  end)
  return bundle
end

--- Reports whether the bundle has a file. The host is never asked for a path that leaves the archive.
function Bundle:has(file)
  return type(file) == "string" and not file:find("[\\:%z]") and not ("/" .. file .. "/"):find("/%.?%.?/") and self.host.exists(file)
end

--- Returns the content of a file, by the path that the JSON gives.
function Bundle:read(file)
  return decode(self, file, function(content) return content end)
end

local function fill_targets(level, entity)
  for _, wire in ipairs(entity.wires or NONE) do
    wire.targets = wire.targetName and level.names[wire.targetName] or wire.targets or {}
  end
end

--- Reads a level, by default the first. Each call gives a copy of its own, whose indices are in range,
-- whose pictures exist and whose wires all have their targets.
function Bundle:level(file)
  return decode(self, file or self.manifest.levels[1].file, function(text)
    local level = check.level(check.parse(text, "fio-game-level", self.host.decode), self)
    for _, entity in ipairs(fiogame.entities(level)) do
      fill_targets(level, entity)
    end
    for _, entity in pairs(level.spawns or NONE) do
      fill_targets(level, entity)
    end
    return level
  end)
end

--- Returns the ground of a layer's terrain. Its method height(east, north) gives the Z of the sculpted ground,
-- or nil in a hole and beyond the tiles. It reads tiles as it needs them.
function Bundle:ground(terrain)
  return ground.new(terrain, self.host.image, function(file, decoder) return decode(self, file, decoder) end)
end

--- Returns the first layer with a name, or nil.
function fiogame.find_layer(level, name)
  for _, layer in ipairs(level.layers or NONE) do
    if layer.name == name then
      return layer
    end
  end
end

--- Lists the entities of all layers, in the order in which the editor ticks them.
function fiogame.entities(level)
  local all = {}
  for _, layer in ipairs(level.layers or NONE) do
    for _, entity in ipairs(layer.entities or NONE) do
      all[#all + 1] = entity
    end
  end
  return all
end

--- Searches the level for an entity, and returns it or nil. To look up many, make a table from fiogame.entities.
function fiogame.find_entity(level, id)
  for _, entity in ipairs(fiogame.entities(level)) do
    if entity.id == id then
      return entity
    end
  end
end

local function plain(typed)
  if typed.kind ~= "list" and typed.kind ~= "record" then
    return typed.value
  end
  local copy = {}
  for key, item in pairs(typed.value) do
    copy[key] = plain(item)
  end
  return copy
end

--- Returns a field of a world, level, layer, tile, cell or entity without its kind, or nil.
function fiogame.field(owner, name)
  local typed = owner and owner.fields and owner.fields[name]
  return typed and plain(typed)
end

-- search finds a column and a row in a list that is in order, row by row.
local function search(list, column, row)
  local low, high = 1, #list
  while low <= high do
    local middle = math.floor((low + high) / 2)
    local item = list[middle]
    if item.row == row and item.column == column then
      return item
    elseif item.row < row or item.row == row and item.column < column then
      low = middle + 1
    else
      high = middle - 1
    end
  end
end

--- Returns the tile that a cell holds, or nil if it is empty.
function fiogame.cell_at(layer, column, row)
  local across, down = column % CHUNK_SIDE, row % CHUNK_SIDE
  local chunk = search(layer.chunks or NONE, column - across, row - down)
  return chunk and (layer.tiles or NONE)[chunk.cells[down * CHUNK_SIDE + across + 1]]
end

--- Returns the owner of the fields that a cell has over those of its tile, for fiogame.field, or nil.
function fiogame.cell_fields_at(layer, column, row)
  return search(layer.cellFields or NONE, column, row)
end

--- Iterates over the cells that are not empty, chunk by chunk: for column, row, tile in fiogame.cells(layer) do … end
function fiogame.cells(layer)
  return coroutine.wrap(function()
    for _, chunk in ipairs(layer.chunks or NONE) do
      for i, number in ipairs(chunk.cells) do
        if number ~= 0 then
          coroutine.yield(chunk.column + (i - 1) % CHUNK_SIDE, chunk.row + math.floor((i - 1) / CHUNK_SIDE), layer.tiles[number])
        end
      end
    end
  end)
end

--- Returns the x and y of the top left of the box around a cell, in the picture of a tile or value layer.
function fiogame.cell_corner(layer, column, row)
  local grid = layer.grid
  local function along(axis)
    return grid.first[axis] + column * grid.columnStep[axis] + row * grid.rowStep[axis]
      + column % 2 * grid.oddColumn[axis] + row % 2 * grid.oddRow[axis]
  end
  return along(1), along(2)
end

--- Returns how far east, north and up a point of a layer's picture is in the world.
function fiogame.to_world(layer, x, y)
  local origin = layer.origin
  if layer.plane == "wall" then
    return origin[1] + x, origin[2], origin[3] - y
  end
  return origin[1] + x, origin[2] - y, origin[3]
end

--- Returns the picture that a sprite shows after so many seconds.
function fiogame.picture_at(sprite, seconds)
  local frames, cycle = sprite.frames or NONE, 0
  for _, frame in ipairs(frames) do
    cycle = cycle + frame.seconds
  end
  if cycle <= 0 then
    return frames[1] or sprite
  end
  local left = math.fmod(math.max(seconds, 0), cycle)
  for _, frame in ipairs(frames) do
    left = left - frame.seconds
    if left < 0 then
      return frame
    end
  end
  return sprite
end

return fiogame
