/** When and where a run began. Like the seed, it is an input of the run. */
export interface StartDate {
  /** Seconds since 1970 began, in UTC. */
  seconds: number;
  /** How far the zone is ahead of UTC. */
  zoneMinutes: number;
}

/** For headless runs, and recordings that have no date: noon on 1 January 2000, in UTC. */
export const FIXED_START_DATE: StartDate = { seconds: 946_728_000, zoneMinutes: 0 };
