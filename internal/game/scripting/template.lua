-- A game script. Each entity of its class runs the handlers below; delete those that it does not need.
-- Save this file while the game runs, and the change takes effect at once.
--
-- self is the entity. self.loot reads its field "loot", and self.opened = true keeps a value.
-- Keep all that changes in self, or with game.set: the rest of the script is read-only once it has loaded.

-- Runs once, when the entity's room starts.
function on_start(self)
  self.uses = 0
end

-- A player has pressed the use key (E) at the entity.
function on_use(self, player)
  self.uses = self.uses + 1
  player:say("Uses of this " .. self.class .. ": " .. self.uses)
end

-- A player has begun to touch the entity.
-- function on_touch(self, player)
--   game.give("gem")
--   self:remove()
-- end

-- Runs 60 times a second. Without it, an idle entity costs nothing.
-- function on_tick(self, seconds)
--   self:move(20 * seconds, 0)
-- end

-- A wire has sent one of the inputs that the class declares.
-- function on_input(self, player, input, parameter)
--   self:after(2, "later")
-- end
--
-- function later(self)
--   print("two seconds have passed")
-- end
