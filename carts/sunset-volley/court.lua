-- The measures and colours that every other file shares.
return {
  width = 320,
  floor = 162,
  net_x = 160,
  net_top = 122,
  net_radius = 2,
  colors = {
    night = 1, dusk = 2, plum = 3, violet = 4, rose = 5, coral = 6, orange = 7, gold = 8, cream = 9, white = 10,
    sand_dark = 11, sand = 12, sand_light = 13,
  },
  -- Player 1 has the right half of the keyboard, and so the right half of the court.
  teams = {
    { name = "BERRY", side = 1, dark = 17, color = 18, light = 19 },
    { name = "MINT", side = -1, dark = 14, color = 15, light = 16 },
  },
}
