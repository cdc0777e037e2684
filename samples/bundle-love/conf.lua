function love.conf(settings)
  settings.window.title = "A bundle in LÖVE: the arrow keys walk and jump"
  settings.window.width = 960
  settings.window.height = 320
  settings.modules.audio = false
end
