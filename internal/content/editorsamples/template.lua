-- An editor script. Save this file, and the editor loads it again at once.
-- Errors and print() show in the Console. All that you can call is described in
-- editor-api.d.lua beside this file, which the Lua language server reads too.

-- A command appears in the Scripts menu. One run is one undo step.
editor.command {
  title = "TITLE",
  -- key = "Ctrl+Alt+Y",

  -- A form asks for these first. Leave them out, and it runs at once.
  params = {
    { name = "prefix", label = "Prefix", default = "thing" },
  },

  run = function(args)
    local entities = selection.entities()
    if #entities == 0 then
      return "Select some entities, and this command numbers them"
    end
    for i, entity in ipairs(entities) do
      entity.name = args.prefix .. i
    end
    return "Entities named: " .. #entities
  end,
}

-- A script can also add the things below. Remove the two lines around one to try it.

--[[ A tool appears in the tool rail.
editor.tool {
  title = "Checkerboard",
  on = "cells",
  run = function(stroke)
    for x = math.min(stroke.from.x, stroke.to.x), math.max(stroke.from.x, stroke.to.x) do
      for y = math.min(stroke.from.y, stroke.to.y), math.max(stroke.from.y, stroke.to.y) do
        if (x + y) % 2 == 0 then selection.layer():set_cell(x, y, selection.stamp()) end
      end
    end
  end,
}
--]]

--[[ A check runs after each edit, and what it finds is listed in Problems.
editor.check {
  title = "Doors have names",
  run = function()
    for _, door in ipairs(level.entities("door")) do
      if door.name == "" then editor.problem { message = "This door has no name", at = door } end
    end
  end,
}
--]]

--[[ A format appears in File → Export.
editor.format {
  title = "List of entities",
  extension = ".txt",
  run = function()
    for _, entity in ipairs(level.entities()) do
      editor.write(string.format("%s %g %g\n", entity.class, entity.x, entity.y))
    end
  end,
}
--]]
