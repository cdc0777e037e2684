-- Opens bundles in LÖVE 11, which mounts the archive and decodes its pictures.
local fiogame = require("fiogame")
local json = require("fiogame.json")

local MAX_FILE_SIZE = 2 ^ 30

local mounts = 0

local function image(content)
  local pixels = love.image.newImageData(love.filesystem.newFileData(content, "heights.png"))
  return function(column, row)
    return pixels:getPixel(column, row)
  end
end

--- Opens a bundle of the game's folder or of its save folder, as fiogame.open does. The bundle has two more methods:
--   bundle:path(file)   The path of one of its files for LÖVE's functions, such as love.graphics.newImage.
--   bundle:close()      Unmounts it, which frees its memory.
local function open(path)
  local content, cause = love.filesystem.read(path)
  if not content then
    error(path .. ": " .. cause, 0)
  end
  -- LÖVE tells mounted archives apart by their names, so each gets its own.
  mounts = mounts + 1
  local folder = "fiogame-" .. mounts
  local archive = love.filesystem.newFileData(content, folder .. ".zip")
  if not love.filesystem.mount(archive, folder) then
    error(path .. ": it is not a bundle, or it is cut short", 0)
  end
  local function info(file)
    return love.filesystem.getInfo(folder .. "/" .. file, "file")
  end
  local function read(file)
    local size = info(file).size
    if size > MAX_FILE_SIZE then
      return nil, "it inflates to " .. size .. " bytes, past the limit of " .. MAX_FILE_SIZE
    end
    return love.filesystem.read(folder .. "/" .. file)
  end
  local function close()
    love.filesystem.unmount(archive)
  end

  local ok, bundle = pcall(fiogame.open, {
    name = path, exists = function(file) return info(file) ~= nil end, read = read, decode = json.decode, image = image,
  })
  if not ok then
    close()
    error(bundle, 0)
  end
  bundle.close = close
  function bundle.path(_, file)
    return folder .. "/" .. file
  end
  return bundle
end

return { open = open }
