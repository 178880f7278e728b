-- A premium boat. The game draws the offer, and the page (page.js) takes the payment and says who owns what. Nothing
-- here is saved, so editing a save unlocks nothing.
local C = require("colors")
local hud = require("hud")
local sounds = require("sounds")

-- `store` is the page's last word: { owned, price, pretend }. There is none where no page answers.
local shop = { store = nil, galleon = false, sheet = nil }

local NEWS = {
  cancelled = "Nothing was bought.",
  failed = "That did not work. Try again?",
  nothing = "No earlier purchase was found.",
}

function shop.begin()
  page.send("store")
end

local function owned()
  return shop.store ~= nil and shop.store.owned == true
end

-- Whether the players at this screen sail galleons.
function shop.sails_galleon()
  return shop.galleon and owned()
end

-- Online, each player's page says so with its seat. `mote rooms --admit` can check that claim.
function shop.seat_has_galleon(player)
  local seat = page.seat(player)
  return type(seat) == "table" and seat.galleon == true
end

-- At every tick, since an answer may come long after the player has stopped waiting for it.
function shop.listen()
  if net.code() then shop.sheet = nil end
  for name, value, player in page.receive do
    if player then -- The store is not open online.
    elseif name == "store" and type(value) == "table" then
      shop.store = value
      if shop.sheet and owned() then
        shop.sheet = nil
        sounds.fanfare()
      end
    elseif name == "result" and shop.sheet then
      shop.sheet = { row = 1, news = NEWS[value] }
    end
  end
end

local function ask(request)
  shop.sheet = { row = 1, waiting = true, news = "Waiting for the store..." }
  page.send(request)
end

local function close()
  if shop.sheet.waiting then page.send("stop") end
  shop.sheet = nil
end

local function rows()
  local back = { label = "Back", choose = close }
  if shop.sheet.waiting or not shop.store then return { back } end
  return {
    { label = "Buy for " .. tostring(shop.store.price), choose = function() ask("buy") end },
    { label = "Restore a purchase", choose = function() ask("restore") end },
    back,
  }
end

-- Works the title's choice of boat. Gives true while the offer has the controls.
function shop.update()
  local step = (ctrl.pressed("down") and 1 or 0) - (ctrl.pressed("up") and 1 or 0)
  if step ~= 0 then sounds.beep("G5") end
  if shop.sheet then
    local choices = rows()
    shop.sheet.row = (shop.sheet.row + step - 1) % #choices + 1
    if ctrl.pressed("dash") then close() elseif ctrl.pressed("fire") then choices[shop.sheet.row].choose() end
    return true
  end
  if step ~= 0 then shop.galleon = not shop.galleon end
  if shop.galleon and not owned() and ctrl.pressed("fire") then
    shop.sheet = { row = 1 }
    page.send("store")
    return true
  end
  return false
end

function shop.draw_choice(y)
  local name = shop.galleon and "Golden galleon" .. (owned() and "" or " (locked)") or "Gunboat"
  hud.say(name, 160, y, shop.galleon and C.yellow or C.white)
  local x = 160 - text.width(name) / 2 - 9
  shape.rectf(x - 4, y - 6, 9, 11, C.ink)
  shape.trianglef(x - 2, y - 2, x + 2, y - 2, x, y - 4, C.white)
  shape.trianglef(x - 2, y, x + 2, y, x, y + 2, C.white)
end

-- Beside the boat, which stays in view.
function shop.draw_sheet()
  local left, middle = 160, 238
  shape.rectf(left, 12, 156, 156, C.ink)
  shape.rect(left + 1, 13, 154, 154, C.gold)
  hud.shout("Golden", middle, 28, C.yellow, 2)
  hud.shout("galleon", middle, 44, C.yellow, 2)
  hud.say("Just as fast. Far finer.", middle, 62, C.silver)
  for index, row in ipairs(rows()) do
    local y, chosen = 66 + index * 17, index == shop.sheet.row
    shape.rectf(left + 10, y - 7, 136, 15, chosen and C.crimson or C.navy)
    hud.say(row.label, middle, y, chosen and C.white or C.silver)
  end
  hud.say(shop.store and (shop.sheet.news or "") or "There is no store here.", middle, 139, C.white)
  if shop.store and shop.store.pretend then hud.say("Pretend store: no real money", middle, 156, C.orange) end
end

return shop
