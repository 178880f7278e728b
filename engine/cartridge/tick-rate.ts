// The rate that every game is written for.
export const TICKS_PER_SECOND = 60;
export const TICK_MILLISECONDS = 1000 / TICKS_PER_SECOND;
