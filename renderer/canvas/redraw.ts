let draw: (() => void) | undefined;
let requested = false;

/** Asks for the overlays to be drawn again, once, in the next frame. */
export function redraw(): void {
  if (requested) return;
  requested = true;
  requestAnimationFrame(() => {
    requested = false;
    draw?.();
  });
}

export function setDrawing(next: (() => void) | undefined): void {
  draw = next;
  redraw();
}
