-- Names for the palette in _tiny.json. Each line runs from dark to light.
return {
  ink = 1, night = 2, navy = 3, slate = 4, stone = 5, mist = 6, silver = 7, white = 8,
  umber = 9, bark = 10, clay = 11, tan = 12, sand = 13, cream = 14,
  wine = 15, red = 16, orange = 17, amber = 18, yellow = 19,
  deep = 20, pine = 21, teal = 22, mint = 23, ice = 24,
  grape = 25, plum = 26, orchid = 27, pink = 28, blush = 29,
  blue = 30, sky = 31, moss = 32,
}
