// Generated code for an object's fields, since a loop over their names would look each up by hashing.

export type Read<T> = (object: T) => unknown[];
export type Matches<T> = (object: T, values: readonly unknown[]) => boolean;

export function fieldCode(key: string): string {
  return `object[${JSON.stringify(key)}]`;
}

export function readerOf<T>(keys: readonly string[]): Read<T> {
  return new Function("object", `return [${keys.map(fieldCode)}];`) as Read<T>;
}

/** Whether an object still holds what `readerOf(keys)` gave, at these places among the keys. */
export function matcherOf<T>(keys: readonly string[], places = [...keys.keys()]): Matches<T> {
  const tests = places.map((at) => `Object.is(${fieldCode(keys[at])}, values[${at}])`);
  return new Function("object", "values", `return ${tests.join(" && ") || true};`) as Matches<T>;
}
