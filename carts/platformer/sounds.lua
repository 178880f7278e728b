-- The music is MIDI files. Every effect is made by `sound.play`.
local TUNES = { Day = "music/day.mid", Dusk = "music/dusk.mid", Night = "music/night.mid" }
local MUSIC_VOLUME = 0.5

local sounds = {}
local tune

local function blip(wave, note, seconds, volume, sweep)
  sound.play({
    wave = wave, note = note, duration = seconds, decay = seconds, sustain = 0, volume = volume, sweep = sweep,
  })
end

local function jingle(notes, gap)
  tiny.run(function()
    for _, note in ipairs(notes) do
      blip("pulse", note, gap * 3, 0.6)
      tiny.wait(gap)
    end
  end)
end

function sounds.music(sky)
  if TUNES[sky] == tune then return end
  tune = TUNES[sky]
  sound.crossfade(tune, 0.6, { volume = MUSIC_VOLUME })
end

function sounds.jump() blip("pulse", "D4", 0.14, 0.6, 2800) end
function sounds.land() blip("noise", "C4", 0.06, 0.5) end
function sounds.stomp() blip("square", "A4", 0.14, 0.7, -2400) end
function sounds.bounce() blip("triangle", "G3", 0.35, 1.4, 1700) end
function sounds.acorn() jingle({ "A5", "D6" }, 0.05) end
function sounds.flag() jingle({ "D5", "G5", "A5", "D6" }, 0.07) end
function sounds.start() jingle({ "C5", "G5", "C6" }, 0.06) end
function sounds.home() jingle({ "G4", "C5", "D5", "G5", "D5", "G5", "A5", "D6" }, 0.09) end

function sounds.hurt()
  blip("saw", "E5", 0.35, 0.7, -1700)
  blip("noise", "C6", 0.2, 0.6)
end

return sounds
