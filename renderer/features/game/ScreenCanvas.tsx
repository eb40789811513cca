import { type ComponentProps, useLayoutEffect, useRef } from 'react';
import type { Screen } from '../../../src/machines/machine.ts';

/** In pixels. A wider screen is text, which would lose strokes if it were not smoothed. */
const WIDEST_CRISP = 400;

function draw(canvas: HTMLCanvasElement, { width, height, pixels, palette }: Screen): void {
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = canvas.getContext('2d')!;
  const image = context.createImageData(width, height);
  const colours = new Uint32Array(image.data.buffer);
  for (let index = 0; index < colours.length; index++) colours[index] = palette[pixels[index]];
  context.putImageData(image, 0, 0);
}

/** What a machine shows. Give it a box of 4:3. */
export function ScreenCanvas({ screen, ...rest }: { screen?: Screen } & ComponentProps<'canvas'>) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => screen && draw(canvas.current!, screen), [screen]);
  const imageRendering = screen && screen.width > WIDEST_CRISP ? 'auto' : 'pixelated';
  return <canvas ref={canvas} style={{ imageRendering }} {...rest} />;
}
