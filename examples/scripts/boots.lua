-- Boots that give a double jump. Their class behaves as a pickup, which does the collecting.

function on_output(self, player, output)
  if output == "OnCollected" then
    player.air_jumps = 1
    player:say("Spring boots! Jump again in the air.")
  end
end
