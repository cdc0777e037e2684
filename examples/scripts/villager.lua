-- A villager who asks for some of an item, and remembers the answer in a variable of the game.

function on_start(self)
  self.prompt = "Talk"
end

function on_use(self, player)
  self.mirrored = player.x < self.x
  if game.take(self.wants, self.count) then
    player:talk{ speaker = self.name, pages = { "You found them! There will be pie tonight." }, handler = "reward" }
  elseif game.get("errand") then
    player:talk{ speaker = self.name, pages = { "My old boots lie beyond the gate. Jump again while you are in the air." } }
  else
    player:talk{
      speaker = self.name,
      pages = {
        "I left the whole harvest in a chest on top of the cliff, and my knees will not take me up there again.",
        "Would you bring me " .. self.count .. " " .. self.wants .. "s?",
      },
      choices = { "I will.", "Not now." },
    }
  end
end

function on_answer(self, player, choice)
  if choice == 1 then
    game.set("errand", true)
    self:fire("OnAgreed")
  end
end

function reward(self, player)
  player.coins = player.coins + 100
  self:fire("OnDone")
end
