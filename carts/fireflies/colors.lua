-- Names for the palette in _tiny.json. 1 to 10 run from dark to light.
return {
  ink = 1, night = 2, navy = 3, indigo = 4, violet = 5, plum = 6, rose = 7, coral = 8, peach = 9, cream = 10,
  pine = 11, teal = 12, leaf = 13, lime = 14, red = 15, orange = 16,
}
