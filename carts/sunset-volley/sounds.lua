-- Every sound is one call to `sound.play`, so the game has no sound file.
local court = require("court")

-- Each hit of a rally is a step higher.
local RALLY = { "C4", "D4", "E4", "G4", "A4", "C5", "D5", "E5", "G5", "A5", "C6" }
local BASS = { "C3", "A2", "F2", "G2" }
local CHORDS = { { "E4", "G4", "B4" }, { "C4", "E4", "G4" }, { "A3", "C4", "E4" }, { "B3", "D4", "A4" } }
local BEAT_TICKS = 16
-- Which note of the chord each beat of a bar plays.
local PATTERN = { 1, false, 2, 3, false, 2, 3, false }

-- The bots' match behind the title is `quiet`.
local sounds = { quiet = true }

local function effect(wave, note, duration, volume, x)
  if sounds.quiet then return end
  local pan = x and (x / court.width * 2 - 1) * 0.7 or 0
  sound.play({ wave = wave, note = note, duration = duration, volume = volume, pan = pan })
end

function sounds.jump(x)
  effect("sine", "G3", 0.07, 0.3, x)
end

function sounds.hit(x, rally)
  effect("triangle", RALLY[math.min(rally, #RALLY)], 0.12, 0.7, x)
end

function sounds.knock(x)
  effect("square", "C3", 0.04, 0.2, x)
end

local function run(notes)
  tiny.run(function()
    for note in all(notes) do
      effect("square", note, 0.11, 0.22)
      tiny.wait(0.09)
    end
  end)
end

function sounds.point(x)
  effect("noise", "C3", 0.2, 0.35, x)
  run({ "G4", "C5", "E5" })
end

function sounds.join()
  run({ "C5", "G5" })
end

function sounds.win()
  run({ "C5", "E5", "G5", "C6", "G5", "C6", "E6" })
end

-- Call it every tick.
function sounds.music()
  if tiny.frame % BEAT_TICKS ~= 1 then return end
  local beats = math.floor(tiny.frame / BEAT_TICKS)
  local bar, beat = math.floor(beats / #PATTERN) % #BASS + 1, beats % #PATTERN + 1
  if beat == 1 or beat == 4 then sound.play({ wave = "triangle", note = BASS[bar], duration = 0.5, volume = 0.3 }) end
  local note = CHORDS[bar][PATTERN[beat]]
  if note then sound.play({ wave = "sine", note = note, duration = 0.22, volume = 0.14 }) end
end

return sounds
