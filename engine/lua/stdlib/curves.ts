// Tiny's 34 easing curves. Each takes progress, which is not clamped, and goes from 0 at 0 to 1 at 1.
import { cos, pow, sin } from "../../math/deterministic.ts";

export type Curve = (progress: number) => number;

const BOUNCES = [
  { start: -0.34, end: 0.34, depth: 1 },
  { start: 0.34, end: 0.68, depth: 0.26 },
  { start: 0.68, end: 0.88, depth: 0.11 },
  { start: 0.88, end: 1.03, depth: 0.03 },
];
const FIRST_LANDING = BOUNCES[0].end;
/** From here on, `elasticIn` has arrived. */
const ELASTIC_ARRIVAL = 0.99;

function out(curve: Curve): Curve {
  return (p) => 1 - curve(1 - p);
}

function both(curve: Curve): Curve {
  return (p) => (p <= 0.5 ? curve(2 * p) / 2 : 1 - curve(2 - 2 * p) / 2);
}

function family(name: string, suffix: number | "", curve: Curve): [string, Curve][] {
  return [
    [`${name}${suffix}`, both(curve)],
    [`${name}In${suffix}`, curve],
    [`${name}Out${suffix}`, out(curve)],
  ];
}

function exponential(power: number): Curve {
  return (p) => (pow(2, power * p) - 1) / ((1 << power) - 1);
}

function spring(p: number, halfTurns: number): number {
  return pow(2, 10 * p - 10) * sin(halfTurns * Math.PI * p);
}

function bounceOut(p: number): number {
  const arc = BOUNCES.find(({ end }) => p <= end);
  if (!arc || p === 1) return 1;
  const along = (p - arc.start) / (arc.end - arc.start);
  return 1 - 4 * arc.depth * along * (1 - along);
}

const swingIn: Curve = (p) => p * p * (3 * p - 2);
const elastic: Curve = (p) => -spring(p, 7);

export const CURVES: ReadonlyMap<string, Curve> = new Map<string, Curve>([
  ["linear", (p) => p],
  ...family("pow", 2, (p) => p * p),
  ...family("pow", 3, (p) => p * p * p),
  ...family("pow", 4, (p) => p * p * p * p),
  ...family("pow", 5, (p) => p * p * p * p * p),
  ...family("sine", "", (p) => 1 - cos((p * Math.PI) / 2)),
  ...family("circle", "", (p) => 1 - Math.sqrt(1 - p * p)),
  ...family("exp", 5, exponential(5)),
  ...family("exp", 10, exponential(10)),
  ["swing", both((p) => p * p * (4 * p - 3))],
  ["swingIn", swingIn],
  ["swingOut", out(swingIn)],
  ["elastic", both(elastic)],
  ["elasticIn", (p) => (p >= ELASTIC_ARRIVAL ? 1 : spring(p, 6))],
  ["elasticOut", (p) => (p === 0 ? 0 : 1 - elastic(1 - p))],
  ["bounce", both(out((p) => (p < FIRST_LANDING ? p / FIRST_LANDING : bounceOut(p))))],
  ["bounceIn", out(bounceOut)],
  ["bounceOut", bounceOut],
]);
