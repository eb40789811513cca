import { adopt } from '../../../src/game/adopt/adopt.ts';
import type { Adoption, Given, Progress } from '../../../src/game/adopt/adoption.ts';
import { messageOf } from '../../../src/base/errors.ts';
import type { BuiltGame } from '../../../src/machines/built-game.ts';

export type News = { progress: Progress } | { adoption: Adoption } | { problem: string };

const tell = (news: News) => postMessage(news);

addEventListener('message', ({ data }: MessageEvent<{ built: BuiltGame; given: Given }>) => {
  try {
    tell({ adoption: adopt(data.built, data.given, (progress) => tell({ progress })) });
  } catch (error) {
    tell({ problem: messageOf(error) });
  }
});
