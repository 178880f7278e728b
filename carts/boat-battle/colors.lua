-- Names for the palette in _tiny.json.
return {
  ink = 1, navy = 2, slate = 3, grey = 4, silver = 5, white = 6,
  abyss = 7, deep = 8, sea = 9, shallow = 10, spray = 11, haze = 12,
  bark = 13, wood = 14, deck = 15, dune = 16, sand = 17,
  pine = 18, leaf = 19, green = 20, lime = 21,
  wine = 22, crimson = 23, red = 24, orange = 25, yellow = 26, gold = 27,
  plum = 28, violet = 29, purple = 30, sky = 31, pale_sky = 32, cloud = 33, pink = 34, blue = 35,
}
