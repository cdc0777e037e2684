-- A chest that gives the items in its field "loot", once.

function on_start(self)
  self.prompt = "Open"
end

function on_use(self, player)
  for _, item in ipairs(self.loot) do
    game.give(item)
  end
  player:say("Found: " .. table.concat(self.loot, ", "))
  self.look = "open" -- the picture in its field "open_sprite"
  self.prompt = ""   -- it cannot be used again
  self:fire("OnOpened")
end
