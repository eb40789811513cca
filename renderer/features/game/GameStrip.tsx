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
  const listed = useGame((state) => state.listed);
  const faceOf = (frame: number): FrameFace => {
    const keys = [...new Set(listed?.strip.keys[frame - listed.strip.firstFrame])];
    const what = keys.join(', ') || (frame === 0 ? 'the start' : 'no key');
    const letter =
      keys.length > 0 ? (SIGNS[keys[0]] ?? keys[0].slice(0, 2)) : frame === 0 ? '○' : '.';
    return { title: `Frame ${frame}: ${what}`, letter };
  };
  return <FrameStrip inHand={listed?.frame ?? 0} last={listed?.frames ?? -1} faceOf={faceOf} />;
}
