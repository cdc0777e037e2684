-- Says with the Lua loader what facts.go says with the one for Go.
local fiogame = require("fiogame")

local CELL_STRIDE, BYTE_STRIDE = 23, 97

local lines

local function add(text, ...)
  local numbers = { ... }
  for i, number in ipairs(numbers) do
    numbers[i] = tostring(number)
  end
  lines[#lines + 1] = text:gsub("[\n\t]", " ") .. "\t" .. table.concat(numbers, " ")
end

local function walk(path, value)
  if type(value) == "table" then
    for key, item in pairs(value) do
      walk(path .. "/" .. (type(key) == "number" and key - 1 or key), item)
    end
  elseif type(value) == "number" then
    add(path, value)
  else
    add(path .. " = " .. tostring(value))
  end
end

local function fields(path, owner)
  for name in pairs(owner and owner.fields or {}) do
    walk(path .. "/" .. name, fiogame.field(owner, name))
  end
end

local function sprite(path, shown)
  if shown then
    local picture = fiogame.picture_at(shown, 7.33)
    walk(path .. " shows " .. picture.image, picture.rect)
  end
end

local function cells(path, layer)
  local count = 0
  for column, row, tile in fiogame.cells(layer) do
    if count % CELL_STRIDE == 0 then
      local here = path .. " cell " .. count
      local x, y = fiogame.cell_corner(layer, column, row)
      local above = fiogame.cell_at(layer, column - 1, row - 1)
      add(here, column, row, tile.value, above and above.value or -1, x, y, fiogame.to_world(layer, x, y))
      sprite(here, tile.sprite)
      fields(here, tile)
    end
    local own = fiogame.cell_fields_at(layer, column, row)
    if own then
      fields(path .. " own " .. count, own)
    end
    count = count + 1
  end
  add(path .. " cells", count)
end

local function describe_level(file, level)
  add(file .. " is " .. level.id, level.version)
  fields(file, level)
  for i, layer in ipairs(level.layers or {}) do
    local path = file .. " layer " .. (i - 1)
    if layer.name then
      add(path .. " by name is " .. fiogame.find_layer(level, layer.name).id)
    end
    fields(path, layer)
    cells(path, layer)
  end
  for count, entity in ipairs(fiogame.entities(level)) do
    local path = file .. " entity " .. (count - 1)
    add(path .. " is " .. entity.id .. " " .. (entity.class or "") .. " " .. (entity.script or ""),
      unpack(fiogame.find_entity(level, entity.id).pos))
    fields(path, entity)
    sprite(path, entity.sprite)
    for i, wire in ipairs(entity.wires or {}) do
      add(path .. " wire " .. (i - 1) .. " " .. wire.output .. " " .. wire.input .. " " .. table.concat(wire.targets, ","))
    end
  end
end

local function heights(path, ground, points)
  for n, point in ipairs(points) do
    local z = ground:height(point[1], point[2])
    if z then
      add(path .. " height " .. (n - 1), z)
    end
  end
end

local function read(case, game)
  local manifest = game.manifest
  add("game " .. manifest.name, manifest.version)
  walk("rooms", manifest.world and manifest.world.rooms or {})
  fields("world", manifest.world)
  for _, info in ipairs(manifest.levels) do
    local level = game:level(info.file)
    describe_level(info.file, level)
    for i, layer in ipairs(level.layers or {}) do
      if layer.terrain then
        heights(info.file .. " layer " .. (i - 1), game:ground(layer.terrain), case.points)
      end
    end
  end
  for _, file in ipairs(case.files) do
    local content, sum = game:read(file), 0
    for i = 1, #content, BYTE_STRIDE do
      sum = sum + content:byte(i)
    end
    add("file " .. file, #content, sum)
  end
end

-- Returns the lines of a case, given a function that opens a bundle by its name.
return function(case, open)
  lines = {}
  local ok, fault = pcall(function() read(case, open(case.file)) end)
  return ok and table.concat(lines, "\n") or "error: " .. tostring(fault)
end
