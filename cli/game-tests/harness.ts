// The functions that a test file sees. A test runs as a coroutine in the game's own Lua, with globals of its own, and
// yields the number of ticks that it wants played. The chunk takes a table of natives (see natives.ts), and returns
// the list that `test` fills and a function that turns one of its entries into a coroutine.

/** Its calls are left out of tracebacks. */
export const HARNESS_FILE = "[mote test]";

export const HARNESS = `
local host = ...
local tests, running = {}, nil
local DEFAULT_PATIENCE, SHOWN_ENTRIES = 600, 8

local function check(value, kind, what)
  if type(value) ~= kind then error(what .. " must be a " .. kind .. ", not " .. type(value)) end
end

local function show(value, depth)
  if type(value) == "string" then return string.format("%q", value) end
  if type(value) ~= "table" then return tostring(value) end
  if depth > 1 then return "{...}" end
  local parts = {}
  for key, entry in pairs(value) do
    if #parts == SHOWN_ENTRIES then parts[#parts + 1] = "..." break end
    parts[#parts + 1] = (key == #parts + 1 and "" or tostring(key) .. " = ") .. show(entry, depth + 1)
  end
  return "{" .. table.concat(parts, ", ") .. "}"
end

local function difference(actual, expected, tolerance, path, seen)
  if actual == expected then return end
  if type(actual) == "number" and type(expected) == "number" and math.abs(actual - expected) <= tolerance then return end
  if type(actual) ~= "table" or type(expected) ~= "table" then
    return "expected " .. show(expected, 0) .. (path == "" and "" or " at " .. path) .. ", got " .. show(actual, 0)
  end
  seen[actual] = seen[actual] or {}
  if seen[actual][expected] then return end
  seen[actual][expected] = true
  for _, side in ipairs({ expected, actual }) do
    for key in pairs(side) do
      local step = type(key) == "string" and "." .. key or "[" .. tostring(key) .. "]"
      local found = difference(actual[key], expected[key], tolerance, path .. step, seen)
      if found then return found end
    end
  end
end

local function wait(ticks)
  ticks = ticks or 1
  check(ticks, "number", "the ticks to wait")
  if not (ticks >= 0 and ticks < math.huge) then error("cannot wait for " .. ticks .. " ticks") end
  if coroutine.running() ~= running then error("only a test's own function can wait") end
  coroutine.yield(ticks)
end

local function hold(control, ticks, player)
  host.set(control, true, player)
  wait(ticks)
  host.set(control, false, player)
end

function test(name, options, body)
  if body == nil then options, body = {}, options end
  if running then error("a test cannot declare another") end
  check(name, "string", "a test's name")
  check(options, "table", "a test's options")
  host.check_options(options)
  check(body, "function", "a test's body")
  check(options.seed or 0, "number", "a test's seed")
  check(options.saves or {}, "table", "a test's saves")
  tests[#tests + 1] = { name = name, seed = options.seed or 0, saves = options.saves or {}, body = body }
end

game = setmetatable({}, {
  __index = function(_, name) return host.globals()[name] end,
  __newindex = function(_, name, value) host.globals()[name] = value end,
})

_G.wait, _G.hold, logs = wait, hold, host.logs
function press(control, player) host.set(control, true, player) end
function release(control, player) host.set(control, false, player) end
function tap(control, player) hold(control, 1, player) wait(1) end
function stick(x, y, player) host.stick(x, y, player) end
function point(x, y, down, button) host.point(x, y, down, button) end
function type_text(text, player) host.text(text, player) wait(1) end
messages = host.messages
function send(name, value, player) host.send(name, value, player) end
function set_seat(data, player) host.seat(data, player) end
function choose(item) host.choose(item) wait(1) end
function expect_screen(name) host.screen(name) end

function click(x, y, button)
  host.point(x, y, true, button)
  wait(1)
  host.point(x, y, false, button)
  wait(1)
end

function wait_until(condition, patience, message)
  check(condition, "function", "the condition")
  if type(patience) == "string" and message == nil then patience, message = nil, patience end
  check(message or "", "string", "the message")
  patience = patience or DEFAULT_PATIENCE
  check(patience, "number", "the most ticks to wait")
  for _ = 1, patience do
    if condition() then return end
    wait(1)
  end
  if not condition() then error((message and message .. ": " or "") .. "still not true after " .. patience .. " ticks") end
end

function expect(actual, expected, tolerance)
  check(tolerance or 0, "number", "the tolerance")
  local found = difference(actual, expected, tolerance or 0, "", {})
  if found then error(found) end
end

return tests, function(entry)
  for name, value in pairs(entry.saves) do floppy.put(name, value) end
  return coroutine.wrap(function()
    running = coroutine.running()
    -- A boot script that is still there after this long waits for a key, which is the test's to press.
    for _ = 1, DEFAULT_PATIENCE do
      if host.booting() then wait(1) end
    end
    wait(1)
    entry.body()
    return false
  end)
end
`;
