-- Draws an exported map, and drops its player onto the collision outlines. The arrow keys walk and jump.
-- With a number after the folder, as in "love . 584", the player drops there.
local Map = require("map")

local STEP = 1 / 60
local map, world, player, body
local pending, stepsAtRest = 0, 0

-- A chain has no seams inside, so nothing catches on the way over slopes and flat ground.
local function addOutline(ground, outline)
  local points = {}
  for _, p in ipairs(outline.polygon or outline.polyline) do
    table.insert(points, outline.x + p.x)
    table.insert(points, outline.y + p.y)
  end
  love.physics.newFixture(ground, love.physics.newChainShape(outline.polygon ~= nil, points)):setUserData(outline)
end

local function feet() return body:getY() + player.height / 2 end

-- An outline's position is its topmost corner.
local function passOneWay(a, b, contact)
  local outline = a:getUserData() or b:getUserData()
  contact:setEnabled(outline.type == "solid" or feet() < outline.y + 2)
end

function love.load(args)
  love.graphics.setDefaultFilter("nearest")
  map = Map.load("level/", "cliffs.lua")
  love.physics.setMeter(16)
  world = love.physics.newWorld(0, 900)
  world:setCallbacks(nil, nil, passOneWay)
  local ground = love.physics.newBody(world)
  for _, outline in ipairs(map:objects("collision")) do
    if outline.type == "solid" or outline.type == "one-way" then addOutline(ground, outline) end
  end
  for _, object in ipairs(map:objects("Entities")) do
    if object.type == "player_start" then player = object end
  end
  body = love.physics.newBody(world, tonumber(args[1]) or player.x + player.width / 2, 0, "dynamic")
  body:setFixedRotation(true)
  love.physics.newFixture(body, love.physics.newRectangleShape(10, player.height)):setFriction(0)
end

local function report(folder)
  local function save(name, data)
    local file = assert(io.open(folder .. "/" .. name, "wb"))
    file:write(data)
    file:close()
  end
  save("report.json", string.format('{"x": %f, "feet": %f}', body:getX(), feet()))
  love.graphics.captureScreenshot(function(screenshot)
    save("screenshot.png", screenshot:encode("png"):getString())
    love.event.quit()
  end)
end

local function step()
  local _, fall = body:getLinearVelocity()
  stepsAtRest = math.abs(fall) < 0.01 and stepsAtRest + 1 or 0
  local walk = (love.keyboard.isDown("right") and 1 or 0) - (love.keyboard.isDown("left") and 1 or 0)
  body:setLinearVelocity(110 * walk, love.keyboard.isDown("up") and stepsAtRest > 1 and -330 or fall)
  world:update(STEP)
  player.x, player.y = math.floor(body:getX() - player.width / 2 + 0.5), math.floor(feet() + 0.5)

  if stepsAtRest == 30 and os.getenv("FIO_REPORT") then report(os.getenv("FIO_REPORT")) end
end

function love.update(dt)
  pending = math.min(pending + dt, 0.25)
  while pending >= STEP do
    pending = pending - STEP
    step()
  end
end

function love.draw() map:draw() end
