import type { Rate } from "./limits.ts";

const MINUTE = 60_000;

export class TokenBucket {
  private tokens: number;

  constructor(
    private readonly rate: Rate,
    private filledAt: number,
  ) {
    this.tokens = rate.burst;
  }

  /** Gives whether there was enough. */
  take(amount: number, now: number): boolean {
    const { perSecond, burst } = this.rate;
    this.tokens = Math.min(burst, this.tokens + ((now - this.filledAt) / 1000) * perSecond) - amount;
    this.filledAt = now;
    return this.tokens >= 0;
  }
}

/** Counts the different codes that each address has tried in the last minute. A phone that retries one code counts once. */
export class CodeThrottle {
  private readonly tried = new Map<string, Map<string, number>>();

  constructor(private readonly perMinute: number) {}

  allows(address: string): boolean {
    return (this.tried.get(address)?.size ?? 0) < this.perMinute;
  }

  note(address: string, code: string, now: number): void {
    this.tried.set(address, (this.tried.get(address) ?? new Map()).set(code, now));
  }

  sweep(now: number): void {
    for (const [address, codes] of this.tried) {
      for (const [code, at] of codes) if (now - at >= MINUTE) codes.delete(code);
      if (codes.size === 0) this.tried.delete(address);
    }
  }
}
