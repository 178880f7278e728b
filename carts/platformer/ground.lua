-- The values of the Ground layer in world.ldtk.
return { EARTH = 1, PLANK = 2, THORNS = 3 }
