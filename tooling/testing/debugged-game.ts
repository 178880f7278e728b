/** A game with an upvalue, a coroutine and a `sort` callback. `ending` closes its `_update`, from line 18. */
export function debuggedGame(ending: string): string {
  return `local total = 0
local function add(amount)
  total = total + amount
  return total
end
local walker = coroutine.wrap(function()
  for step = 1, 1e9 do
    add(step)
    coroutine.yield()
  end
end)
function _update()
  local list = { 2, 1 }
  walker()
  table.sort(list, function(a, b)
    return a < b
  end)
  ${ending}
end`;
}
