const known = new Map<string, string>();

/** A colour of the theme, for a canvas. Asking the browser in every frame would restyle the page. */
export function themeColour(name: string): string {
  const root = document.documentElement;
  const key = `${root.dataset.theme} ${name}`;
  if (!known.has(key)) known.set(key, getComputedStyle(root).getPropertyValue(`--${name}`));
  return known.get(key)!;
}
