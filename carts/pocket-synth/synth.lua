-- The song and how it sounds. Nothing here draws.
local synth = { STEPS = 16, ROWS = 10 }

-- From the top row down: a pentatonic scale in semitones, in which nothing clashes, and then three drums.
local SCALE = { 15, 12, 10, 7, 5, 3, 0 }
local DRUMS = { "E3", "D3", "C3" }
local ROOT = notes.A3 - 1
synth.TONES = #SCALE

synth.KNOBS = {
  { name = "wave", labels = { "triangle", "square", "saw", "pulse", "sine" } },
  { name = "length", labels = { "pluck", "ring", "bloom", "blip" }, values = { 0.25, 0.6, 1.2, 0.06 } },
  { name = "bend", labels = { "none", "up", "down" }, values = { 0, 1.5, -1.5 } },
  { name = "tempo", labels = { "112", "150", "75", "90" }, values = { 8, 6, 12, 10 } },
}

local OPENING = {
  "........#.......",
  "......#.......#.",
  "...#......#.....",
  "..#....#...#....",
  "....#........#..",
  ".#.......#......",
  "#.....#.....#...",
  "..#...#...#...##",
  "....#.......#...",
  "#......##.#.....",
}

-- A knob's value, or its label if it has no other.
function synth.setting(song, index)
  local knob = synth.KNOBS[index]
  return (knob.values or knob.labels)[song.knobs[index]]
end

local function strike(song, step, row)
  local pan = 0.7 * sound.pan(step, (synth.STEPS + 1) / 2, synth.STEPS / 2)
  song.struck[row] = { step = step, age = 0 }
  if row > synth.TONES then
    song.latest = sound.play({ wave = "drum", note = DRUMS[row - synth.TONES], duration = 0.25 })
    return
  end
  local wave, length = synth.setting(song, 1), synth.setting(song, 2)
  song.latest = sound.play({
    wave = wave,
    note = notes.note(ROOT + SCALE[row]),
    duration = length,
    attack = length > 1 and 0.25 or 0.004,
    decay = length,
    sustain = 0.15,
    release = 0.15,
    sweep = 200 * synth.setting(song, 3) / (length + 0.2),
    volume = (wave == "sine" or wave == "triangle") and 0.9 or 0.45,
    pan = pan,
  })
end

local function fill(song, is_lit)
  for row = 1, synth.ROWS do
    song.pads[row] = {}
    for step = 1, synth.STEPS do song.pads[row][step] = is_lit(step, row) end
  end
end

function synth.new_song()
  local song = { pads = {}, struck = {}, knobs = { 1, 1, 1, 1 }, step = 0, wait = 0 }
  fill(song, function(step, row) return OPENING[row]:sub(step, step) == "#" end)
  return song
end

function synth.clear(song)
  fill(song, function() return false end)
end

-- A new melody that wanders by small steps. The drums stay.
function synth.shuffle(song)
  local tone = math.random(synth.TONES)
  for step = 1, synth.STEPS do
    tone = math.max(1, math.min(synth.TONES, tone + math.random(-2, 2)))
    local plays = math.random() < 0.75
    for row = 1, synth.TONES do song.pads[row][step] = plays and row == tone end
  end
end

function synth.toggle(song, step, row)
  song.pads[row][step] = not song.pads[row][step]
  if song.pads[row][step] then strike(song, step, row) end
end

function synth.turn(song, index)
  song.knobs[index] = song.knobs[index] % #synth.KNOBS[index].labels + 1
end

function synth.advance(song)
  for _, hit in pairs(song.struck) do hit.age = hit.age + 1 end
  song.wait = song.wait - 1
  if song.wait > 0 then return end
  song.wait = synth.setting(song, 4)
  song.step = song.step % synth.STEPS + 1
  for row = 1, synth.ROWS do
    if song.pads[row][song.step] then strike(song, song.step, row) end
  end
end

return synth
