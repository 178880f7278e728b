-- Protected calls, of which one in seven fails.
local function risky(i)
  if i % 7 == 0 then error({ code = i }) end
  return i * 2
end

function _update()
  local sum = 0
  for i = 1, 5000 do
    local ok, result = pcall(risky, i)
    sum = sum + (ok and result or result.code)
  end
  if tiny.frame == 10 then console.log(sum) end
end
