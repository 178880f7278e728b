local function shop() return game.require("shop") end

local function answer(owned, result)
  send("store", { owned = owned, price = "2.99" })
  if result then send("result", result) end
  wait()
end

local function last_request()
  local all = messages()
  return all[#all].name
end

local function open_offer()
  answer(false)
  tap("down")
  tap("south")
end

test("the offer appears only when the galleon is picked", function()
  answer(false)
  wait(60)
  tap("down")
  expect(shop().sheet, nil)
  tap("south")
  expect({ game.stage, shop().sheet ~= nil }, { "title", true })
end)

test("buying or restoring closes the offer, and the galleon sails", function()
  open_offer()
  tap("down")
  tap("south")
  expect(last_request(), "restore")
  answer(false, "nothing")
  tap("south")
  expect(last_request(), "buy")
  answer(true, "owned")
  tap("south")
  expect({ game.stage, game.battle.boats[1].galleon }, { "countdown", true })
end)

test("after cancelling or failing, the player can try again or take the gunboat", function()
  open_offer()
  for _, result in ipairs({ "cancelled", "failed" }) do
    tap("south")
    expect(shop().sheet.waiting, true)
    answer(false, result)
    expect({ shop().sheet.waiting, type(shop().sheet.news) }, { nil, "string" })
  end
  tap("east")
  tap("up")
  tap("south")
  expect({ game.stage, game.battle.boats[1].galleon }, { "countdown", false })
end)

test("a payment that lands after the player stopped waiting still counts", function()
  open_offer()
  tap("south")
  tap("south")
  expect({ shop().sheet, last_request() }, { nil, "stop" })
  answer(true, "owned")
  expect(shop().sails_galleon(), true)
end)

test("with no page there is no store, and a way back", function()
  tap("down")
  tap("south")
  tap("south")
  expect({ shop().sheet, game.stage, last_request() }, { nil, "title", "store" })
end)
