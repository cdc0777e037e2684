-- Draws an orthogonal map that was exported as a Lua table.
local bit = require("bit")

local Map = {}
Map.__index = Map

-- The highest bits of a cell say how its tile is flipped.
local FLIP_X, FLIP_Y, FLIP_DIAGONAL, TILE = 0x80000000, 0x40000000, 0x20000000, 0x0fffffff

function Map.load(folder, file)
  local map = setmetatable(love.filesystem.load(folder .. file)(), Map)
  map.tiles = {}
  for _, set in ipairs(map.tilesets) do
    local sheet = set.image and love.graphics.newImage(folder .. set.image)
    for id = 0, sheet and set.tilecount - 1 or -1 do
      local x = set.margin + id % set.columns * (set.tilewidth + set.spacing)
      local y = set.margin + math.floor(id / set.columns) * (set.tileheight + set.spacing)
      local quad = love.graphics.newQuad(x, y, set.tilewidth, set.tileheight, sheet)
      map.tiles[set.firstgid + id] = { image = sheet, quad = quad, offset = set.tileoffset }
    end
    for _, tile in ipairs(set.tiles) do
      if tile.image then
        local image = love.graphics.newImage(folder .. tile.image)
        local quad = love.graphics.newQuad(0, 0, tile.width, tile.height, image)
        map.tiles[set.firstgid + tile.id] = { image = image, quad = quad, offset = set.tileoffset }
      end
    end
  end
  for _, layer in ipairs(map.layers) do
    if layer.type == "imagelayer" then
      layer.picture = love.graphics.newImage(folder .. layer.image)
      layer.picture:setWrap("repeat")
    end
  end
  return map
end

-- Returns the objects of the layer with a name.
function Map:objects(name)
  for _, layer in ipairs(self.layers) do
    if layer.name == name then return layer.objects end
  end
end

-- A tile stands on its bottom left corner.
function Map:drawTile(gid, left, bottom)
  local tile = self.tiles[bit.band(gid, TILE)]
  if not tile then return end
  left, bottom = left + tile.offset.x, bottom + tile.offset.y
  local _, _, w, h = tile.quad:getViewport()
  local sx = bit.band(gid, FLIP_X) == 0 and 1 or -1
  local sy = bit.band(gid, FLIP_Y) == 0 and 1 or -1
  if bit.band(gid, FLIP_DIAGONAL) == 0 then
    love.graphics.draw(tile.image, tile.quad, left + w / 2, bottom - h / 2, 0, sx, sy, w / 2, h / 2)
  else
    love.graphics.draw(tile.image, tile.quad, left + h / 2, bottom - w / 2, math.pi / 2, sy, -sx, w / 2, h / 2)
  end
end

function Map:drawLayer(layer)
  if layer.type == "tilelayer" then
    for i, gid in ipairs(layer.data) do
      local column, row = (i - 1) % layer.width, math.floor((i - 1) / layer.width)
      self:drawTile(gid, column * self.tilewidth, (row + 1) * self.tileheight)
    end
  elseif layer.type == "imagelayer" then
    local w, h = layer.picture:getDimensions()
    w, h = layer.repeatx and self.width * self.tilewidth or w, layer.repeaty and self.height * self.tileheight or h
    love.graphics.draw(layer.picture, love.graphics.newQuad(0, 0, w, h, layer.picture))
  elseif layer.type == "objectgroup" then
    for _, object in ipairs(layer.objects) do
      if object.gid and object.visible then self:drawTile(object.gid, object.x, object.y) end
    end
  end
end

function Map:draw()
  for _, layer in ipairs(self.layers) do
    if layer.visible then
      love.graphics.push("all")
      love.graphics.setColor(1, 1, 1, layer.opacity)
      love.graphics.translate(layer.offsetx, layer.offsety)
      self:drawLayer(layer)
      love.graphics.pop()
    end
  end
end

return Map
