-- Generates a cave on the active layer: in the selected cells, or on all of it.
-- Rock is painted with the tile, value or autotile that you have picked.
-- It starts as noise, which is smoothed until it forms chambers, and tunnels then join them.

local function new_grid(width, height, is_rock)
  local grid = {}
  for y = 1, height do
    grid[y] = {}
    for x = 1, width do
      local edge = x == 1 or y == 1 or x == width or y == height
      grid[y][x] = edge or is_rock(x, y)
    end
    editor.progress(y, height)
  end
  return grid
end

-- A cell becomes rock if most of the nine cells around it are.
local function smoothed(grid, width, height)
  return new_grid(width, height, function(x, y)
    local count = 0
    for near_y = y - 1, y + 1 do
      for near_x = x - 1, x + 1 do
        if grid[near_y][near_x] then count = count + 1 end
      end
    end
    return count >= 5
  end)
end

-- Opens the cells around one, but never those at the edge.
local function dig(grid, x, y)
  for near_y = math.max(y - 1, 2), math.min(y + 1, #grid - 1) do
    for near_x = math.max(x - 1, 2), math.min(x + 1, #grid[1] - 1) do
      grid[near_y][near_x] = false
    end
  end
end

-- Returns one cell of each chamber.
local function find_chambers(grid, width, height)
  local closed = new_grid(width, height, function(x, y) return grid[y][x] end)
  local chambers = {}
  for y = 1, height do
    for x = 1, width do
      if not closed[y][x] then
        table.insert(chambers, { x = x, y = y })
        local xs, ys = { x }, { y }
        local function visit(at_x, at_y)
          if not closed[at_y][at_x] then
            closed[at_y][at_x] = true
            table.insert(xs, at_x)
            table.insert(ys, at_y)
          end
        end
        while #xs > 0 do
          local at_x, at_y = table.remove(xs), table.remove(ys)
          closed[at_y][at_x] = true
          visit(at_x - 1, at_y)
          visit(at_x + 1, at_y)
          visit(at_x, at_y - 1)
          visit(at_x, at_y + 1)
        end
      end
    end
  end
  return chambers
end

-- Digs a winding tunnel from each chamber to the nearest of those before it.
local function join(grid, chambers)
  for i = 2, #chambers do
    local x, y = chambers[i].x, chambers[i].y
    local goal, least = nil, math.huge
    for j = 1, i - 1 do
      local distance = math.abs(chambers[j].x - x) + math.abs(chambers[j].y - y)
      if distance < least then goal, least = chambers[j], distance end
    end
    while x ~= goal.x or y ~= goal.y do
      local dx, dy = goal.x - x, goal.y - y
      if math.random() * (math.abs(dx) + math.abs(dy)) < math.abs(dx) then
        x = x + dx / math.abs(dx)
      else
        y = y + dy / math.abs(dy)
      end
      dig(grid, x, y)
    end
  end
end

local function paint(layer, grid, left, top)
  local autotile = layer.kind == "tiles" and selection.autotile()
  local rock = selection.stamp() or layer.kind == "values" and 1
  assert(autotile or rock, "pick a tile or an autotile for the rock first")
  local cells = {}
  layer:fill(left, top, #grid[1], #grid, nil)
  for y, row in ipairs(grid) do
    for x, is_rock in ipairs(row) do
      if is_rock and autotile then
        table.insert(cells, { x = left + x - 1, y = top + y - 1 })
      elseif is_rock then
        layer:set_cell(left + x - 1, top + y - 1, rock)
      end
    end
  end
  if autotile then layer:autotile(autotile, cells) end
end

editor.command {
  title = "Generate Cave",
  hint = "Replaces the selected cells, or the whole active layer. Rock is what you have picked to paint with.",
  params = {
    { name = "seed", label = "Seed", default = 1, whole = true, help = "Another number gives another cave" },
    { name = "rock", label = "Rock, in %", default = 47, min = 20, max = 70, whole = true },
    { name = "smoothing", label = "Smoothing", default = 4, min = 0, max = 10, whole = true },
    { name = "tunnels", label = "Join the chambers", default = true },
  },
  run = function(args)
    local layer = selection.layer()
    assert(layer and (layer.kind == "tiles" or layer.kind == "values"), "choose a tile layer or a value layer first")
    local left, top, width, height = selection.bounds()
    if width == 0 then left, top, width, height = layer:bounds() end
    if width == 0 then width, height = 48, 32 end
    assert(width >= 5 and height >= 5, "a cave needs at least 5 by 5 cells")

    math.randomseed(args.seed)
    local grid = new_grid(width, height, function() return math.random(100) <= args.rock end)
    for _ = 1, args.smoothing do grid = smoothed(grid, width, height) end
    for _, entity in ipairs(level.entities()) do -- nothing is buried
      local x, y = layer:cell_at(entity.x, entity.y, entity.z)
      dig(grid, x - left + 1, y - top + 1)
    end
    if args.tunnels then join(grid, find_chambers(grid, width, height)) end
    paint(layer, grid, left, top)
    return string.format("Generated a cave of %d by %d cells", width, height)
  end,
}
