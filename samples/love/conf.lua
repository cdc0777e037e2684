function love.conf(t)
  t.window.title = "A level in LÖVE"
  t.window.width, t.window.height = 960, 320
  t.modules.audio = false
end
