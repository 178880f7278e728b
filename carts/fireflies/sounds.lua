-- Every sound is made by `sound.play`, from one five-note scale, so that whatever happens is in tune.
local SCALE = { "C5", "D5", "E5", "G5", "A5", "C6", "D6", "E6", "G6", "A6" }
local CHORDS = {
  { "A2", "E3", "A3", "C4", "E4", "C4" },
  { "F2", "C3", "A3", "C4", "G4", "C4" },
  { "C3", "G3", "C4", "D4", "E4", "D4" },
  { "G2", "D3", "G3", "A3", "D4", "A3" },
}
local TICKS_A_NOTE = 22

local sounds = {}

local function pluck(wave, note, seconds, volume, x)
  local pan = x and (x / tiny.width - 0.5) * 1.4
  sound.play({ wave = wave, note = note, duration = seconds, decay = seconds, sustain = 0, volume = volume, pan = pan })
end

local function chime(notes, gap, x)
  tiny.run(function()
    for _, note in ipairs(notes) do
      pluck("sine", note, 0.7, 0.5, x)
      tiny.wait(gap)
    end
  end)
end

function sounds.music(tick)
  if tick % TICKS_A_NOTE ~= 1 then return end
  local step = math.floor(tick / TICKS_A_NOTE)
  local chord = CHORDS[math.floor(step / 12) % #CHORDS + 1]
  pluck("triangle", chord[step % #chord + 1], 1.1, step % #chord == 0 and 0.4 or 0.25)
end

function sounds.start() chime({ "C5", "G5" }, 0.08) end
function sounds.dawn() chime({ "C5", "E5", "G5", "A5", "C6", "E6" }, 0.16) end
function sounds.gather(count, x) pluck("sine", SCALE[math.min(count, #SCALE)], 0.3, 0.6, x) end
function sounds.lantern(x) chime({ "G5", "C6", "E6", "G6" }, 0.06, x) end
function sounds.too_few() pluck("square", "A2", 0.15, 0.25) end
function sounds.scatter(x) pluck("noise", "C6", 0.15, 0.3, x) end

function sounds.bite()
  sound.play({ wave = "saw", note = "E4", duration = 0.25, decay = 0.25, sustain = 0, sweep = -900, volume = 0.45 })
end

return sounds
