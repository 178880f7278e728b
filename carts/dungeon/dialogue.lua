-- A talk from the language file, a page at a time and letter by letter. The game waits for it.
local color = require("colors")
local sounds = require("sounds")
local ui = require("ui")
local words = require("words")
local world = require("world")

local dialogue = { pages = {} }

local LEFT, TOP, WIDTH, HEIGHT = 20, 124, 280, 48
local LINES_A_PAGE = 3
local STYLE = { width = WIDTH - 64, color = color.cream, colors = ui.TAGS }
local revealed = 0

function dialogue.start(topic)
  dialogue.topic, dialogue.pages, revealed = topic, {}, 0
  for speech in all(words.all().talks[topic]) do
    local lines = text.lines(words.fill(speech.says, { name = world.name }), STYLE)
    for first = 1, #lines, LINES_A_PAGE do
      local says = table.concat(lines, "\n", first, math.min(#lines, first + LINES_A_PAGE - 1))
      table.insert(dialogue.pages, { who = speech.who, says = says, length = text.length(says, STYLE) })
    end
  end
end

function dialogue.is_open()
  return #dialogue.pages > 0
end

function dialogue.update()
  local page = dialogue.pages[1]
  revealed = revealed + 1
  if revealed < page.length and revealed % 4 == 1 then sounds.voice(page.who) end
  -- Not at once, or a player who is still swinging would skip it unread.
  if revealed < 15 or not ui.confirmed() then return end
  if revealed < page.length then
    revealed = page.length
  else
    table.remove(dialogue.pages, 1)
    revealed = 0
    sounds.note("move")
  end
end

function dialogue.draw()
  local page = dialogue.pages[1]
  local speaker = words.all().people[page.who] or world.name
  local talking = revealed < page.length
  ui.panel(LEFT, TOP, WIDTH, HEIGHT)
  shape.gradient(LEFT + 4, TOP + 4, 40, 40, color.navy, color.wine)
  gfx.with({ clip = { LEFT + 4, TOP, 40, 44 } }, spr.draw, "faces/" .. page.who, LEFT + 4, TOP + 4 + (talking and revealed // 6 % 2 or 0))
  ui.panel(LEFT + 48, TOP - 9, text.width(speaker) + 12, 14)
  text.print(speaker, LEFT + 54, TOP - 7, color.amber)
  text.draw(page.says, LEFT + 52, TOP + 9, merge(STYLE, { reveal = revealed }))
  if not talking then spr.rdraw("arrow", LEFT + WIDTH - 8, TOP + HEIGHT - 9 + tiny.frame // 15 % 2, math.pi / 2) end
end

return dialogue
