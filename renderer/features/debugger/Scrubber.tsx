import { focusCanvas } from '../../canvas/focus.ts';

interface ScrubberProps {
  label: string;
  value: number;
  max: number;
  onChange(value: number): void;
}

/** A slider that gives the arrow keys back to the game after a drag. */
export function Scrubber({ label, onChange, ...range }: ScrubberProps) {
  return (
    <input
      type="range"
      className="debug-scrubber"
      aria-label={label}
      {...range}
      onChange={({ target }) => onChange(target.valueAsNumber)}
      onPointerUp={focusCanvas}
    />
  );
}
