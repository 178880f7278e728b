// Turns jumps back into structure, since JavaScript has no goto. A backward jump continues a labelled loop, and a
// forward one breaks out of a labelled block. The rare function that cannot be nested so runs from a switch.

/** A run of code. `write` is handed the statement that jumps to `target`. */
export interface Step {
  target?: number;
  /** Whether the function may start here. */
  isEntry?: boolean;
  write(jump: string): string;
}

interface Span {
  first: number;
  last: number;
  label: string;
  isLoop: boolean;
}

function spansOf(steps: readonly (Step | undefined)[]): Span[] {
  const spans = new Map<string, Span>();
  for (const [at, step] of steps.entries()) {
    if (step?.target === undefined) continue;
    const isLoop = step.target <= at;
    const label = `${isLoop ? "L" : "B"}${step.target}`;
    if (isLoop) spans.set(label, { first: step.target, last: at, label, isLoop });
    else if (!spans.has(label)) spans.set(label, { first: at, last: step.target - 1, label, isLoop });
  }
  return [...spans.values()].sort((a, b) => a.last - b.last || Number(b.isLoop) - Number(a.isLoop));
}

/** Starts blocks earlier until none crosses another span. It fails if a loop is entered in the middle. */
function nest(spans: Span[]): boolean {
  const outermost: Span[] = [];
  for (const span of spans) {
    while (outermost.length > 0 && outermost[outermost.length - 1].last >= span.first) {
      const { first } = outermost.pop() as Span;
      if (first < span.first && span.isLoop) return false;
      span.first = Math.min(span.first, first);
    }
    outermost.push(span);
  }
  return true;
}

function structured(steps: readonly (Step | undefined)[], spans: Span[], turn: (at: number) => string): string {
  const opening: string[] = [];
  const closing: string[] = [];
  for (const { first, last, label, isLoop } of spans) {
    opening[first] = `${label}:${isLoop ? `for(;;){${turn(first)}` : "{"}${opening[first] ?? ""}`;
    closing[last] = `${closing[last] ?? ""}${isLoop ? "break}" : "}"}`;
  }
  let code = "";
  for (const [at, step] of steps.entries()) {
    const isBackwards = step?.target !== undefined && step.target <= at;
    const jump = isBackwards ? `continue L${step.target};` : `break B${step?.target};`;
    code += `${opening[at] ?? ""}${step?.write(jump) ?? ""}${closing[at] ?? ""}`;
  }
  return code;
}

/** The statement that goes to a step, in a function that runs from a switch. */
export function jumpInSwitch(step: number | string): string {
  return `at=${step};continue D;`;
}

function switched(steps: readonly (Step | undefined)[], turn: (at: number) => string, first: number | string): string {
  const targets = new Set([0, first, ...steps.map((step) => step?.target)]);
  let code = "";
  for (const [at, step] of steps.entries()) {
    const jump =
      step?.target === undefined ? "" : `${step.target <= at ? turn(step.target) : ""}${jumpInSwitch(step.target)}`;
    code += `${targets.has(at) || step?.isEntry ? `case ${at}:` : ""}${step?.write(jump) ?? ""}`;
  }
  return `let at=${first};D:for(;;)switch(at){${code}}`;
}

/**
 * `turn` gives the statement that each turn of the loop starting at a step must run. The code starts at `first`: a
 * step, or a variable that holds one of the entries.
 */
export function arrange(
  steps: readonly (Step | undefined)[],
  turn: (at: number) => string,
  first: number | string,
): string {
  const spans = spansOf(steps);
  return first === 0 && nest(spans) ? structured(steps, spans, turn) : switched(steps, turn, first);
}
