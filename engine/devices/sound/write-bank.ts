import { type Bank, isEmptySequence, type Sequence } from "../../cartridge/sound/bank.ts";

/** Notes are left out where the generator will rebuild them, or where there are none. */
function stored(sequence: Sequence): object {
  const rebuilt = sequence.configuration !== null || isEmptySequence(sequence);
  return rebuilt ? { ...sequence, tracks: sequence.tracks.map(({ beats: _, ...track }) => track) } : sequence;
}

/** The text of a .sfx file. Each instrument, effect and sequence is a line, so that a change makes a small diff. */
export function writeBank(bank: Bank): string {
  const members = Object.entries({ ...bank, sequences: bank.sequences.map(stored) }).map(([key, value]) => {
    const lines = Array.isArray(value) ? value.map((item) => `    ${JSON.stringify(item)}`) : [];
    return `  ${JSON.stringify(key)}: ${lines.length > 0 ? `[\n${lines.join(",\n")}\n  ]` : JSON.stringify(value)}`;
  });
  return `{\n${members.join(",\n")}\n}\n`;
}
