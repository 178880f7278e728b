-- A tune with a swing, over a walking bass. Each bar has eight half-beats, and "." is a rest.
local BARS = {
  { bass = "F2 A2 C3 A2", chord = "A3 C4", tune = "A4 . C5 A4 F5 . C5 ." },
  { bass = "D2 F2 A2 F2", chord = "A3 D4", tune = "D5 F5 D5 A4 . . F4 G4" },
  { bass = "G2 Bb2 D3 Bb2", chord = "Bb3 D4", tune = "Bb4 . D5 Bb4 G5 . F5 D5" },
  { bass = "C3 G2 E2 C2", chord = "Bb3 E4", tune = "E5 D5 C5 G4 . . . ." },
  { bass = "F2 A2 C3 A2", chord = "A3 C4", tune = "A4 . C5 A4 F5 . G5 A5" },
  { bass = "Bb2 F2 Bb2 B2", chord = "Bb3 D4", tune = ". F5 D5 . F5 . D5 ." },
  { bass = "C3 G2 C2 E2", chord = "G3 C4", tune = "C5 . A5 . G5 E5 D5 E5" },
  { bass = "F2 C3 F2 A2", chord = "A3 C4", tune = "F5 . . . . . . ." },
  { bass = "Bb2 D3 F3 D3", chord = "Bb3 D4", tune = "D5 . . F5 . . Bb5 ." },
  { bass = "A2 C3 F2 A2", chord = "A3 C4", tune = "A5 G5 F5 C5 . . . ." },
  { bass = "G2 B2 D3 B2", chord = "B3 F4", tune = "B4 . . D5 . . G5 F5" },
  { bass = "C3 Bb2 A2 G2", chord = "Bb3 E4", tune = "E5 . G5 . C5 . Bb4 ." },
}
local LONG, SHORT = 0.28, 0.15 -- Seconds.

local music = {}
local playing

local function words(line)
  local list = {}
  for word in line:gmatch("%S+") do table.insert(list, word) end
  return list
end

local function pluck(wave, note, seconds, volume)
  if note == "." then return end
  sound.play({ wave = wave, note = note, duration = seconds, decay = seconds, sustain = 0, volume = volume })
end

local function play_bar(bar)
  local bass, tune = words(bar.bass), words(bar.tune)
  for beat = 1, 4 do
    pluck("triangle", bass[beat], 0.35, 0.36)
    pluck("pulse", tune[beat * 2 - 1], 0.4, 0.24)
    if beat % 2 == 0 then
      for _, note in ipairs(words(bar.chord)) do pluck("sine", note, 0.2, 0.16) end
    end
    tiny.wait(LONG * music.pace)
    pluck("pulse", tune[beat * 2], 0.28, 0.2)
    pluck("drum", "E4", 0.05, 0.08)
    tiny.wait(SHORT * music.pace)
  end
end

function music.stop()
  if playing then playing.stop() end
end

-- Set `music.pace` below 1 to hurry it.
function music.play()
  music.stop()
  music.pace = 1
  playing = tiny.run(function()
    while true do
      for _, bar in ipairs(BARS) do play_bar(bar) end
    end
  end)
end

return music
