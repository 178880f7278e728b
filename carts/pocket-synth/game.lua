-- Pocket Synth: light the pads, turn the knobs. Every sound is one call to sound.play, so there is no sound file.
local panel = require("panel")
local synth = require("synth")

function _init()
  ctrl.options({ touchPad = false })
  ctrl.bind("press", "south")
  ctrl.bind("clear", "east")
  ctrl.bind("new_tune", "west")
  song = synth.new_song()
  cursor = { column = 1, row = 1 }
end

-- Below the pads, the cursor is on a knob.
local function press(column, row)
  cursor.column, cursor.row = column, row
  if row <= synth.ROWS then
    synth.toggle(song, column, row)
  else
    synth.turn(song, panel.knob_under(column))
  end
end

local function steer()
  local stride = cursor.row > synth.ROWS and panel.COLUMNS_PER_KNOB or 1
  local right = (ctrl.pressed("right") and stride or 0) - (ctrl.pressed("left") and stride or 0)
  local down = (ctrl.pressed("down") and 1 or 0) - (ctrl.pressed("up") and 1 or 0)
  cursor.column = (cursor.column + right - 1) % synth.STEPS + 1
  cursor.row = (cursor.row + down - 1) % (synth.ROWS + 1) + 1
end

function _update()
  steer()
  local touch = ctrl.touched(0)
  local tapped = touch and panel.button_at(touch.x, touch.y)
  if ctrl.pressed("press") then press(cursor.column, cursor.row) end
  if ctrl.pressed("clear") or tapped == "clear" then synth.clear(song) end
  if ctrl.pressed("new_tune") or tapped == "new_tune" then synth.shuffle(song) end
  if touch then
    local column, row = panel.cell_at(touch.x, touch.y)
    if column then press(column, row) end
  end
  synth.advance(song)
end

function _draw()
  panel.draw(song, cursor)
end
