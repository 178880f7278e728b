-- A set that is emptied by taking any key, and a list that loses its oldest items.
local scale = 1
local shots = {}

function _update()
  local pending, sum = {}, 0
  for i = 1, 400 * scale do pending["job" .. i] = i end
  while next(pending) do
    local key, value = next(pending)
    pending[key] = nil
    sum = sum + value
  end
  for i = 1, 20 * scale do table.insert(shots, { life = 60 + i % 30 }) end
  for i = #shots, 1, -1 do
    shots[i].life = shots[i].life - 1
    if shots[i].life == 0 then table.remove(shots, i) end
  end
  if tiny.frame == 10 then console.log(sum, #shots) end
end
