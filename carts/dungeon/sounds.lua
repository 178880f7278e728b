-- The pick, the fire and the music are files in sounds/. The rest are notes.
local sounds = {}

local NOTES = {
  move = { wave = "triangle", note = "A5", duration = 0.03, volume = 0.4 },
  choose = { wave = "triangle", note = "D5", duration = 0.1, sweep = 5000, volume = 0.5 },
  swing = { wave = "noise", note = "A6", attack = 0.03, duration = 0.04, release = 0.06, volume = 0.12 },
  dash = { wave = "noise", note = "D6", attack = 0.03, duration = 0.1, release = 0.1, sweep = 6000, volume = 0.2 },
  hit = { wave = "square", note = "A3", duration = 0.06, sweep = -2000, volume = 0.3 },
  pop = { wave = "pulse", note = "D4", duration = 0.09, sweep = 7000, volume = 0.3 },
  hurt = { wave = "saw", note = "F4", duration = 0.22, sweep = -1200, volume = 0.4 },
  warn = { wave = "pulse", note = "D5", duration = 0.08, sweep = 900, volume = 0.12 },
  fuse = { wave = "noise", note = "B7", duration = 0.9, volume = 0.12 },
  wax = { wave = "sine", note = "A4", duration = 0.12, sweep = 4000, volume = 0.5 },
  heartbeat = { wave = "drum", note = "C3", volume = 0.6 },
}
local SCALE = { "D5", "F5", "G5", "A5", "C6", "D6", "F6", "G6", "A6" }
local VOICES = { wick = 620, stub = 200, queen = 380 }
local music

function sounds.note(name)
  sound.play(NOTES[name])
end

-- A little higher or lower each time, so that it does not tire the ear.
function sounds.file(name, volume, pitch)
  sound.sfx("sounds/" .. name, false, { volume = volume or 0.6, pitch = (pitch or 1) * (0.9 + math.random() / 5) })
end

function sounds.ignite()
  sound.sfx("sounds/ignite.ogg", false, { volume = 0.7 })
end

function sounds.chime(step)
  sound.play({ wave = "triangle", note = SCALE[math.min(step, #SCALE)], duration = 0.04, release = 0.2, volume = 0.35 })
end

function sounds.voice(who)
  sound.play({ wave = "triangle", frequency = VOICES[who] * (1 + math.random() / 4), duration = 0.03, volume = 0.3 })
end

-- Nil is silence.
function sounds.music(name)
  if name == music then return end
  music = name
  sound.crossfade(name and "sounds/" .. name .. ".ogg", 0.8, { volume = 0.55 })
end

return sounds
