-- Where everything is on the screen, and how it looks.
local synth = require("synth")

local panel = { COLUMNS_PER_KNOB = synth.STEPS / #synth.KNOBS }

local NIGHT, DIM, SLATE, MIST, WHITE = 1, 2, 3, 4, 5
local ROW_COLORS = { 6, 6, 7, 7, 8, 8, 9, 10, 10, 10 }
local LEFT, TOP, WIDTH, HEIGHT = 9, 19, 15, 10
local KNOB_TOP, KNOB_HEIGHT = TOP + synth.ROWS * HEIGHT + 3, 22
local BUTTON_TOP, BUTTON_HEIGHT, BUTTON_WIDTH = KNOB_TOP + KNOB_HEIGHT + 2, 13, 5.5 * WIDTH
local BUTTONS = {
  { action = "clear", words = "clear", x = LEFT + 5 * WIDTH },
  { action = "new_tune", words = "new tune", x = LEFT + 5 * WIDTH + BUTTON_WIDTH },
}
local RIPPLE_TICKS = 12

local SHAPES = {
  triangle = function(phase) return 1 - math.abs(4 * phase - 2) end,
  square = function(phase) return phase < 0.5 and 1 or -1 end,
  saw = function(phase) return 2 * phase - 1 end,
  pulse = function(phase) return phase < 0.25 and 1 or -1 end,
  sine = function(phase) return math.sin(2 * math.pi * phase) end,
}

function panel.knob_under(column)
  return math.ceil(column / panel.COLUMNS_PER_KNOB)
end

-- The column and row at a point, if it is on the panel. The knobs are one row more.
function panel.cell_at(x, y)
  if x < LEFT or x >= LEFT + synth.STEPS * WIDTH or y < TOP or y >= KNOB_TOP + KNOB_HEIGHT then return nil end
  return math.floor((x - LEFT) / WIDTH) + 1, math.min(math.floor((y - TOP) / HEIGHT) + 1, synth.ROWS + 1)
end

-- The action of the button at a point, if there is one.
function panel.button_at(x, y)
  for _, button in ipairs(BUTTONS) do
    if y >= BUTTON_TOP and x >= button.x and x < button.x + BUTTON_WIDTH then return button.action end
  end
end

local function pad_box(step, row, margin)
  local x, y = LEFT + (step - 1) * WIDTH, TOP + (row - 1) * HEIGHT
  return x - margin, y - margin, WIDTH - 2 + 2 * margin, HEIGHT - 2 + 2 * margin
end

local function knob_box(index, margin)
  local width = panel.COLUMNS_PER_KNOB * WIDTH
  return LEFT + (index - 1) * width - margin, KNOB_TOP - margin, width - 2 + 2 * margin, KNOB_HEIGHT + 2 * margin
end

local function draw_scope(song)
  local energy = 1
  for _, hit in pairs(song.struck) do energy = math.max(energy, 6 - hit.age / 4) end
  local wave = SHAPES[synth.setting(song, 1)]
  local function height(x) return 10 - energy * wave((x + tiny.frame) / 24 % 1) end
  for x = 78, 245 do shape.line(x, height(x), x + 1, height(x + 1), 9) end
end

local function draw_pads(song)
  for row = 1, synth.ROWS do
    for step = 1, synth.STEPS do
      local now = step == song.step
      local color = now and MIST or (step % 4 == 1 and SLATE or DIM)
      if song.pads[row][step] then color = now and WHITE or ROW_COLORS[row] end
      local x, y, width, height = pad_box(step, row, 0)
      shape.rectf(x, y, width, height, color)
    end
  end
  for row = 1, synth.ROWS do
    local hit = song.struck[row]
    if hit and hit.age < RIPPLE_TICKS then
      local x, y, width, height = pad_box(hit.step, row, 1 + math.floor(hit.age / 3))
      gfx.dither(hit.age > RIPPLE_TICKS / 2 and 0xA5A5 or 0xFFFF)
      shape.rect(x, y, width, height, ROW_COLORS[row])
    end
  end
  gfx.dither()
end

local function draw_knobs(song)
  for index, knob in ipairs(synth.KNOBS) do
    local x, y, width, height = knob_box(index, 0)
    local angle = 2 * math.pi * (song.knobs[index] - 1) / #knob.labels
    shape.rectf(x, y, width, height, DIM)
    shape.circlef(x + 9, y + 11, 7, ROW_COLORS[2 * index])
    shape.line(x + 9, y + 11, x + 9.5 + 6 * math.sin(angle), y + 11.5 - 6 * math.cos(angle), NIGHT)
    text.print(knob.name, x + 19, y + 1, MIST)
    text.print(knob.labels[song.knobs[index]], x + 19, y + 11, WHITE)
  end
end

local function draw_buttons()
  local touching = ctrl.device() == "touch"
  text.print(touching and "tap a pad" or ctrl.label("press") .. ": press", LEFT, BUTTON_TOP + 2, MIST)
  for _, button in ipairs(BUTTONS) do
    shape.rectf(button.x, BUTTON_TOP, BUTTON_WIDTH - 2, BUTTON_HEIGHT, SLATE)
    local words = touching and button.words or ctrl.label(button.action) .. ": " .. button.words
    text.draw(words, button.x + BUTTON_WIDTH / 2 - 1, BUTTON_TOP + 2, { align = "center", color = WHITE })
  end
end

function panel.draw(song, cursor)
  gfx.cls(NIGHT)
  text.font("mote")
  text.print("Pocket Synth", LEFT, 5, WHITE)
  draw_scope(song)
  draw_pads(song)
  draw_knobs(song)
  local x, y, width, height = pad_box(cursor.column, cursor.row, 1)
  if cursor.row > synth.ROWS then x, y, width, height = knob_box(panel.knob_under(cursor.column), 1) end
  shape.rect(x, y, width, height, WHITE)
  draw_buttons()
end

return panel
