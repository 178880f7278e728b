-- Names for the colours of _tiny.json that the code uses. Dusk leaves the first ten as they are.
return {
  ink = 1, cream = 2, pink = 3, gold = 4, violet = 5, amber = 6,
  lit_grass = 7, lit_tuft = 8, lit_sand = 9, lit_dirt = 10,
  pine = 11, fir = 12, leaf = 13, tuft = 14, grass = 15, sprout = 16, clay = 17, dirt = 18, sand = 19,
  deep = 30, water = 31, wine = 33, red = 34, blossom = 38,
}
