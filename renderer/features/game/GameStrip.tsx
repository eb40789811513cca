import { type FrameFace, FrameStrip } from '../debugger/api.ts';
import { useGame } from './state.ts';

const SIGNS: Record<string, string> = {
  Left: '←',
  Right: '→',
  Up: '↑',
  Down: '↓',
  Enter: '↵',
  Space: '␣',
};

export function GameStrip() {
  const inspection = useGame((state) => state.inspection);
  const faceOf = (frame: number): FrameFace => {
    const keys = [...new Set(inspection?.strip.keys[frame - inspection.strip.firstFrame])];
    const what = keys.join(', ') || (frame === 0 ? 'the start' : 'no key');
    const letter =
      keys.length > 0 ? (SIGNS[keys[0]] ?? keys[0].slice(0, 2)) : frame === 0 ? '○' : '.';
    return { title: `Frame ${frame}: ${what}`, letter };
  };
  return (
    <FrameStrip inHand={inspection?.frame ?? 0} last={inspection?.frames ?? -1} faceOf={faceOf} />
  );
}
