const MOST_PLACES_NAMED = 3;

/** Gathers what a file has that Mote leaves out or changes, so that the author gets one warning for each file. */
export class Omissions {
  private readonly places = new Map<string, Set<string>>();

  /** `feature` is an item of a list, such as "normal maps". `place` says where it is, such as a layer's name. */
  add(feature: string, place?: string): void {
    const places = this.places.get(feature) ?? new Set();
    this.places.set(feature, place === undefined ? places : places.add(place));
  }

  /** The one sentence, or none. */
  warnings(file: string): string[] {
    const features = [...this.places].map(([feature, places]) => {
      const named = [...places].slice(0, MOST_PLACES_NAMED).join(", ");
      const more = places.size > MOST_PLACES_NAMED ? ` and ${places.size - MOST_PLACES_NAMED} more` : "";
      return named ? `${feature} (${named}${more})` : feature;
    });
    return features.length > 0 ? [`${file} uses what Mote leaves out: ${features.join("; ")}.`] : [];
  }
}
