-- Names for the palette in _tiny.json. From `sky` on, the colours change with the time of day: see backdrop.lua.
return {
  ink = 1, soil = 2, wood = 5, orange = 7, yellow = 9, cream = 10, lime = 14, silver = 17, red = 18, pink = 19,
  sky = 20, foam = 26,
}
