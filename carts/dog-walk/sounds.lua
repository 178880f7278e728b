-- The effects, all made by `sound.play`.
local SCALE = { "F5", "G5", "A5", "C6", "D6", "F6", "G6", "A6" }

local sounds = {}

local function blip(wave, note, seconds, volume, sweep)
  sound.play({
    wave = wave, note = note, duration = seconds, decay = seconds, sustain = 0.2, volume = volume, sweep = sweep,
  })
end

local function chime(notes, gap)
  tiny.run(function()
    for _, note in ipairs(notes) do
      blip("triangle", note, gap * 2, 0.5)
      tiny.wait(gap)
    end
  end)
end

local function bark()
  blip("saw", "D5", 0.09, 0.4, -3200)
  blip("noise", "C5", 0.05, 0.2)
end

function sounds.notice(kind)
  if kind.chased then bark() else blip("sine", kind.joy > 0 and "C6" or "Cs4", 0.08, 0.4, 2500) end
end

function sounds.whistle()
  tiny.run(function()
    blip("sine", "E6", 0.1, 0.5, 6000)
    tiny.wait(0.14)
    blip("sine", "D6", 0.2, 0.5, 5000)
  end)
end

-- The fuller the heart, the higher the notes.
function sounds.joy(fullness)
  local first = 1 + math.floor(fullness * (#SCALE - 3))
  chime({ table.unpack(SCALE, first, first + 2) }, 0.06)
end

function sounds.happy() chime(SCALE, 0.06) end
function sounds.yuck() blip("saw", "A3", 0.4, 0.45, -330) end
function sounds.home() chime({ "C5", "F5", "A5", "C6", "A5", "C6", "F6" }, 0.12) end
function sounds.dusk() chime({ "A5", "F5", "D5", "A4" }, 0.25) end

-- While the dog is busy with each kind of temptation.
function sounds.scent() blip("noise", "A7", 0.05, 0.18) end
function sounds.mound() blip("noise", "C4", 0.09, 0.4) end
function sounds.rubbish() blip("square", "F2", 0.07, 0.3, -300) end
sounds.squirrel = bark

return sounds
