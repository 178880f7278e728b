/** By seat, on the screen and on the phones. The number is always shown too, for those who cannot tell two apart. */
export const SEAT_COLORS = ["#ff6b6b", "#5aa9ff", "#ffd166", "#5fdd8f", "#c792ff", "#ff9f55", "#55e0dd", "#ff8fd0"];
