import { themeColour } from '../ui/theme-colours.ts';
import { MONO_FONT } from './canvas-painter.ts';

interface Axis {
  /** The device pixel at which cell 0 begins. */
  origin: number;
  cellSize: number;
  cells: number;
  hovered?: number;
}

const STEPS = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000];

const drawnFrom = new WeakMap<HTMLCanvasElement, string>();

export function drawRuler(canvas: HTMLCanvasElement, horizontal: boolean, axis: Axis): void {
  const inputs = JSON.stringify([
    axis,
    canvas.width,
    canvas.height,
    themeColour('muted'),
    document.fonts.status,
  ]);
  if (drawnFrom.get(canvas) === inputs) return;
  drawnFrom.set(canvas, inputs);
  const { origin, cellSize, cells, hovered } = axis;
  const context = canvas.getContext('2d')!;
  const density = devicePixelRatio;
  const length = horizontal ? canvas.width : canvas.height;
  const labelSize = (horizontal ? String(cells).length * 6 + 6 : 14) * density;
  const step = STEPS.find((candidate) => candidate * cellSize >= labelSize) ?? 4096;
  const middle = (cell: number) => Math.round(origin + (cell + 0.5) * cellSize);
  const band = (from: number, size: number) =>
    horizontal
      ? context.fillRect(from, 0, size, canvas.height)
      : context.fillRect(0, from, canvas.width, size);
  const label = (cell: number) =>
    horizontal
      ? context.fillText(String(cell), middle(cell), canvas.height / 2 + density)
      : context.fillText(String(cell), canvas.width / 2, middle(cell) + density);

  context.clearRect(0, 0, canvas.width, canvas.height);
  context.font = `${10 * density}px ${MONO_FONT}`;
  context.textAlign = 'center';
  context.textBaseline = 'middle';
  context.fillStyle = themeColour('muted');
  const first = Math.max(0, Math.floor(-origin / cellSize / step) * step);
  for (let cell = first; cell < cells && middle(cell) < length; cell += step) {
    if (hovered === undefined || Math.abs(cell - hovered) * cellSize >= labelSize * 0.8)
      label(cell);
  }
  if (hovered === undefined || hovered < 0 || hovered >= cells) return;
  const size = Math.round(Math.max(cellSize, labelSize));
  context.fillStyle = themeColour('accent');
  band(middle(hovered) - (size >> 1), size);
  context.fillStyle = themeColour('on-accent');
  label(hovered);
}
