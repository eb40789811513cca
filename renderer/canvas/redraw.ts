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

/** The first slice of long work shares its frame with an event, and the panels that it updates. */
export const FIRST_SLICE_MS = 2;

/** For the next slice of long work, so that each frame has only one. Gives a way to call it off. */
export function afterNextFrame(work: () => void, delay = 0): () => void {
  let timer: number | undefined;
  const frame = requestAnimationFrame(() => (timer = window.setTimeout(work, delay)));
  return () => {
    cancelAnimationFrame(frame);
    clearTimeout(timer);
  };
}

let draw: (() => void) | undefined;

/** Asks for the overlays to be drawn again. */
export const redraw = oncePerFrame(() => draw?.());

export function setDrawing(next: (() => void) | undefined): void {
  draw = next;
  redraw();
}
