-- An enemy that walks to and fro along its field "path", and hurts whoever it touches.

function on_start(self)
  self.stop, self.step = 1, 1
end

function on_tick(self)
  local path = self.path
  if #path > 1 and self:walk(path[self.stop], self.speed) then
    if not path[self.stop + self.step] then
      self.step = -self.step
    end
    self.stop = self.stop + self.step
  end
end

function on_touch(self, player)
  player:hurt(self.damage)
  player:launch(16)
  camera.shake(2, 0.3)
end

function on_damage(self)
  level.spawn("pickup", { x = self.x, y = self.y - 8 })
  self:remove()
end
