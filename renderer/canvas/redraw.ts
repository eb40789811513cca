/** However often the result is called, `work` runs once, in the next frame. */
export function oncePerFrame(work: () => void): () => void {
  let requested = false;
  return () => {
    if (requested) return;
    requested = true;
    requestAnimationFrame(() => {
      requested = false;
      work();
    });
  };
}

let draw: (() => void) | undefined;

/** Asks for the overlays to be drawn again. */
export const redraw = oncePerFrame(() => draw?.());

export function setDrawing(next: (() => void) | undefined): void {
  draw = next;
  redraw();
}
