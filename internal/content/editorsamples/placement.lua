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

editor.check {
  title = "No pickup is in a wall",
  run = function()
    if not level.is_2d() then return end
    local pickups = level.entities("pickup")
    for _, layer in ipairs(level.layers()) do
      if layer.kind == "tiles" then
        for _, pickup in ipairs(pickups) do
          -- One unit up, so that a pickup that stands on the ground is not in it.
          local tile = layer:cell(layer:cell_at(pickup.x, pickup.y - 1))
          if tile and tile.collision == "solid" then
            editor.problem { message = title(pickup) .. " is inside a solid tile of " .. layer.name, severity = "error", at = pickup }
          end
        end
      end
    end
  end,
}
