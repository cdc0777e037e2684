-- Checks for entities that are easy to misplace and hard to see.
-- What they find is listed in Problems, where a click shows the entity.

local function title(entity)
  if entity.name ~= "" then return entity.name end
  return entity.class ~= "" and entity.class or "An entity"
end

editor.check {
  title = "No entity hides another",
  run = function()
    local taken = {}
    for _, entity in ipairs(level.entities()) do
      local place = table.concat({ entity.class, entity.x, entity.y, entity.z, entity.width, entity.height }, " ")
      if taken[place] and #entity:brushes() == 0 then
        editor.problem { message = title(entity) .. " lies exactly on another of its class", at = entity }
      end
      taken[place] = true
    end
  end,
}

local function is_solid(layer, x, y)
  local content = layer:cell(x, y)
  if layer.kind == "values" then return content and layer:value_name(content) == "Solid" end
  return content and content.collision == "solid"
end

editor.check {
  title = "No pickup is in a wall",
  run = function()
    if not level.is_2d() then return end
    local layers = level.layers()
    for _, pickup in ipairs(level.entities("pickup")) do
      for _, layer in ipairs(layers) do
        -- One unit up, so that a pickup that stands on the ground is not in it.
        if is_solid(layer, layer:cell_at(pickup.x, pickup.y - 1)) then
          editor.problem { message = title(pickup) .. " is inside a solid cell of " .. layer.name, severity = "error", at = pickup }
          break
        end
      end
    end
  end,
}
