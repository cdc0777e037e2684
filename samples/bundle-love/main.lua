-- Draws the first level of a side-scroller's bundle, and drops the player onto its ground with LÖVE's physics.
local fiogame = require("fiogame")

local TICK = 1 / 60
local DROP = 48

local game, level, hero, world, body
local images, meshes = {}, {}
local seconds, ticks = 0, 0

-- A side-scroller's picture has x to the east and y down.
local function on_screen(pos)
  return pos[1], -pos[3]
end

local function add_collision(layer)
  local left, top = on_screen(layer.origin)
  local ground = love.physics.newBody(world, left, top, "static")
  for column, row, tile in fiogame.cells(layer) do
    local x, y = fiogame.cell_corner(layer, column, row)
    for _, area in ipairs(tile.collision or {}) do
      if area.contents.solid or area.contents.oneWay then
        local outline = {}
        for _, point in ipairs(area.points) do
          table.insert(outline, x + point[1])
          table.insert(outline, y + point[2])
        end
        love.physics.newFixture(ground, love.physics.newChainShape(not area.open, outline)):setUserData(area.contents)
      end
    end
  end
end

-- A one-way platform lets the body through on its way up.
local function before_contact(a, b, contact)
  local _, fall = body:getLinearVelocity()
  if not (a:getUserData() or b:getUserData()).solid and fall < 0 then
    contact:setEnabled(false)
  end
end

function love.load()
  game = require("fiogame.love").open("game.fiogame")
  level = game:level()
  love.graphics.setDefaultFilter("nearest")
  love.graphics.setBackgroundColor(love.math.colorFromBytes(level.background))

  world = love.physics.newWorld(0, level.play.gravity)
  world:setCallbacks(nil, nil, before_contact)
  for _, layer in ipairs(level.layers) do
    add_collision(layer)
  end
  for _, entity in ipairs(fiogame.entities(level)) do
    hero = entity.behavior == "player_start" and entity or hero
  end
  -- The body's position is the point between the player's feet.
  local x, y = on_screen(hero.pos)
  local radius = level.play.width / 2
  body = love.physics.newBody(world, x, y - DROP, "dynamic")
  body:setFixedRotation(true)
  love.physics.newFixture(body, love.physics.newCircleShape(0, -radius, radius))
end

local function has_landed()
  for _, contact in ipairs(body:getContacts()) do
    local _, y = contact:getPositions()
    if contact:isTouching() and contact:isEnabled() and y > body:getY() - level.play.width / 4 then
      return true
    end
  end
  return false
end

local function step()
  local function held(key)
    return love.keyboard.isDown(key) and 1 or 0
  end
  local _, fall = body:getLinearVelocity()
  if love.keyboard.isDown("up") and has_landed() then
    fall = -math.sqrt(2 * level.play.gravity * level.play.jumpHeight)
  end
  body:setLinearVelocity((held("right") - held("left")) * level.play.speed, fall)
  world:update(TICK)
end

function love.update(elapsed)
  seconds = seconds + elapsed
  while ticks * TICK < seconds do
    step()
    ticks = ticks + 1
  end
end

-- A picture's corners already hold its flips and turns, so it is one quad.
local function draw_sprite(sprite, x, y)
  local picture = fiogame.picture_at(sprite, seconds)
  if not meshes[picture] then
    images[picture.image] = images[picture.image] or love.graphics.newImage(game:path(picture.image))
    local image, vertices = images[picture.image], {}
    local left, top, width, height = unpack(picture.rect)
    for i, texel in ipairs({ { left, top }, { left + width, top }, { left + width, top + height }, { left, top + height } }) do
      vertices[i] = { picture.corners[i][1], picture.corners[i][2], texel[1] / image:getWidth(), texel[2] / image:getHeight() }
    end
    meshes[picture] = love.graphics.newMesh(vertices)
    meshes[picture]:setTexture(image)
  end
  love.graphics.draw(meshes[picture], math.floor(x + 0.5), math.floor(y + 0.5))
end

local function draw_layer(layer)
  local left, top = on_screen(layer.origin)
  love.graphics.setColor(layer.tint)
  if layer.image then
    for x = left, layer.wrap[1] == "repeat" and love.graphics.getWidth() or left, layer.image.rect[3] do
      draw_sprite(layer.image, x, top)
    end
  end
  for column, row, tile in fiogame.cells(layer) do
    local x, y = fiogame.cell_corner(layer, column, row)
    if tile.sprite then
      draw_sprite(tile.sprite, left + x, top + y)
    end
  end
  for _, entity in ipairs(layer.entities or {}) do
    if entity == hero then
      draw_sprite(entity.sprite, body:getPosition())
    elseif entity.sprite and not entity.hidden then
      draw_sprite(entity.sprite, on_screen(entity.pos))
    end
  end
end

local function report(folder)
  local function write(name, content)
    local file = assert(io.open(folder .. "/" .. name, "wb"))
    file:write(content)
    file:close()
  end
  love.graphics.captureScreenshot(function(pixels)
    write("report.json", ('{"x": %g, "y": %g, "entities": %d}'):format(body:getX(), body:getY(), #fiogame.entities(level)))
    write("screenshot.png", pixels:encode("png"):getString())
    love.event.quit()
  end)
end

function love.draw()
  for _, layer in ipairs(level.layers) do
    if not layer.hidden then
      draw_layer(layer)
    end
  end
  if os.getenv("FIO_REPORT") and seconds > 1 and has_landed() then
    report(os.getenv("FIO_REPORT"))
  end
end

-- Under a check, an error ends the program instead of showing LÖVE's blue screen.
if os.getenv("FIO_REPORT") then
  function love.errorhandler(message)
    print(debug.traceback(message))
    os.exit(1)
  end
end
