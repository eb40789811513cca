import type { KeyboardEvent } from 'react';

const STEPS: Record<string, number | undefined> = {
  ArrowLeft: -1,
  ArrowRight: 1,
  ArrowUp: -4,
  ArrowDown: 4,
};

/** Where an arrow key leads in a 4x4 window. It takes the key, so that the piece stays put. */
export function slotAfterKey(event: KeyboardEvent, slot: number): number | undefined {
  const step = STEPS[event.key];
  if (step === undefined) return undefined;
  event.preventDefault();
  return (slot + step) & 15;
}
