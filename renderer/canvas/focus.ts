/** Gives the keys back to the level. */
export function focusCanvas(): void {
  document.getElementById('level-canvas')?.focus();
}
