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

/** Styles a shadow root with a constructed sheet, which a content security policy allows where it forbids `<style>`. */
export function setStyle(root: ShadowRoot, css: string): void {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(css);
  root.adoptedStyleSheets = [sheet];
}

export function addStyle(root: ShadowRoot, css: string): void {
  const before = [...root.adoptedStyleSheets];
  setStyle(root, css);
  root.adoptedStyleSheets = [...before, ...root.adoptedStyleSheets];
}
