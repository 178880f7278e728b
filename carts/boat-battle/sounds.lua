-- Every sound is made on the spot, and panned and quietened by where it happens.
local sounds = {}

local EARSHOT = 16
local EFFECTS = {
  fire = {
    { wave = "noise", frequency = 900, sweep = -3000, duration = 0.08, release = 0.15, volume = 0.5 },
    { wave = "triangle", frequency = 170, sweep = -600, duration = 0.12, release = 0.08, volume = 0.7 },
  },
  splash = {
    { wave = "noise", frequency = 2600, sweep = -4000, attack = 0.03, duration = 0.1, release = 0.3, volume = 0.25 },
  },
  hit = {
    { wave = "noise", frequency = 600, sweep = -1200, duration = 0.12, release = 0.25, volume = 0.6 },
    { wave = "square", frequency = 130, sweep = -350, duration = 0.12, release = 0.1, volume = 0.3 },
  },
  sink = {
    { wave = "noise", frequency = 400, sweep = -300, duration = 0.35, release = 0.8, volume = 0.7 },
    { wave = "triangle", frequency = 220, sweep = -180, duration = 0.7, release = 0.3, volume = 0.5 },
  },
  bump = { { wave = "triangle", frequency = 110, sweep = -400, duration = 0.07, release = 0.08, volume = 0.6 } },
  dash = { { wave = "saw", frequency = 110, sweep = 500, attack = 0.04, duration = 0.3, release = 0.2, volume = 0.2 } },
  repair = { { wave = "square", frequency = 520, sweep = 3200, duration = 0.16, release = 0.1, volume = 0.2 } },
}

function sounds.at(name, place)
  local pan, volume = cam3d.hear(place.x, place.y, place.z, EARSHOT)
  for _, layer in ipairs(EFFECTS[name]) do
    local placed = { pan = pan }
    for key, value in pairs(layer) do placed[key] = value end
    placed.volume = layer.volume * volume * 0.6
    sound.play(placed)
  end
end

local function pluck(wave, note, seconds, volume)
  sound.play({ wave = wave, note = note, duration = seconds, release = 0.15, volume = volume })
end

function sounds.beep(note, seconds) pluck("square", note, seconds or 0.07, 0.18) end

function sounds.fanfare()
  tiny.run(function()
    for _, note in ipairs({ "C5", "E5", "G5", "E5", "G5" }) do
      sounds.beep(note, 0.1)
      tiny.wait(0.13)
    end
    sounds.beep("C6", 0.5)
  end)
end

-- A bar is a bass note and six quavers, where a dash holds the note before.
local SHANTY = {
  "D3 D4 - F4 A4 - A4", "D3 D5 - C5 A4 - F4", "C3 G4 - E4 C4 - E4", "C3 G4 A4 G4 E4 - -",
  "D3 D4 - F4 A4 - A4", "F3 C5 - D5 C5 - A4", "A2 G4 F4 E4 A4 - E4", "D3 F4 - D4 D4 - -",
}
local QUAVER = 1 / 6

function sounds.start_shanty()
  tiny.run(function()
    while true do
      for _, bar in ipairs(SHANTY) do
        local bass, tune = bar:match("(%S+) (.*)")
        local beat = 0
        for note in tune:gmatch("%S+") do
          if beat % 3 == 0 then pluck("triangle", bass, 0.2, 0.16) end
          if note ~= "-" then pluck("pulse", note, 0.1, 0.05) end
          beat = beat + 1
          tiny.wait(QUAVER)
        end
      end
    end
  end)
end

return sounds
