-- The game's text. To add a language, put another file in data/languages.
-- A file's "menu" translates the pause menu and the names of buttons, which are in English to begin with.
local words = {}

local languages = {}
for path in all(data.list("data/languages/")) do table.insert(languages, data.load(path)) end
local current = 1

-- Everything in the current language's file.
function words.all()
  return languages[current]
end

-- Puts values in the place of each {name} in a text.
function words.fill(template, values)
  return (template:gsub("{(%w+)}", values))
end

function words.get(key, values)
  return words.fill(words.all()[key], values or {})
end

function words.other_language()
  return languages[current % #languages + 1].language
end

function words.use(name)
  for index, language in ipairs(languages) do
    if language.language == name then current = index end
  end
  ctrl.translate(words.all().menu)
  ctrl.menu({ "Start again", "Quit to title", words.other_language() })
end

function words.switch()
  floppy.put("language", words.other_language())
  words.use(words.other_language())
end

return words
