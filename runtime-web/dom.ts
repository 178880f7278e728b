type Tag = keyof HTMLElementTagNameMap;

/** Makes an element. Strings among its children become text, never markup. */
export function element<T extends Tag>(
  tag: T,
  properties: Partial<Omit<HTMLElementTagNameMap[T], "style">> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[T] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}
