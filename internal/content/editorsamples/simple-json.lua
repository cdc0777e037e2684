-- Exports a level as small, plain JSON. Change it until it is what your engine wants.
-- A cell is 0 if it is empty. Otherwise it is its value, or its tile's place in the list "tiles", counted from 1.

-- JSON cannot hold an entity, so a field that refers to one gets its id.
local function plain(value)
  if type(value) == "userdata" then return value.id end
  if type(value) == "table" then
    for key, item in pairs(value) do value[key] = plain(item) end
  end
  return value
end

local function describe_entity(entity)
  return {
    id = entity.id, class = entity.class, name = entity.name,
    x = entity.x, y = entity.y, z = entity.z, rotation = entity.rotation, width = entity.width, height = entity.height,
    fields = next(entity:fields()) and plain(entity:fields()),
    wires = plain(entity:wires()),
  }
end

editor.format {
  title = "Simple JSON",
  extension = ".json",
  run = function()
    local tiles, numbers = {}, {}
    local function number_of(content)
      if type(content) ~= "userdata" then return content or 0 end
      if not numbers[content] then
        table.insert(tiles, {
          tileset = content.tileset, id = content.id,
          flip_x = content.flip_x, flip_y = content.flip_y, flip_diagonal = content.flip_diagonal,
        })
        numbers[content] = #tiles
      end
      return numbers[content]
    end

    -- The file is written a row at a time, so a level of any size fits into the script's memory.
    editor.write('{"name":' .. editor.json(level.name()) .. ',\n"layers":[')
    local before_layer = "\n"
    for _, layer in ipairs(level.layers()) do
      if layer.kind == "tiles" or layer.kind == "values" then
        local left, top, width, height = layer:bounds()
        editor.write(string.format('%s{"name":%s,"kind":"%s","x":%d,"y":%d,"cell_width":%d,"cell_height":%d,"rows":[',
          before_layer, editor.json(layer.name), layer.kind, left, top, layer.cell_width, layer.cell_height))
        for y = 0, height - 1 do
          local row = {}
          for x = 0, width - 1 do row[x + 1] = number_of(layer:cell(left + x, top + y)) end
          editor.write((y == 0 and "\n" or ",\n") .. editor.json(row))
        end
        editor.write("]}")
        before_layer = ",\n"
      end
    end

    editor.write('],\n"tiles":' .. editor.json(tiles) .. ',\n"entities":[')
    for i, entity in ipairs(level.entities()) do
      editor.write((i == 1 and "\n" or ",\n") .. editor.json(describe_entity(entity)))
    end
    editor.write("]}\n")
  end,
}
