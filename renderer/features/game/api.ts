export { buildGameOf, levelForGame } from './build.ts';
export { replay, runGame } from './runs.ts';
export { getGame } from './state.ts';
export { FailureText } from './FailureText.tsx';
export { ScreenCanvas } from './ScreenCanvas.tsx';
