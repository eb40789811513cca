import { Game } from '../../../src/game/game.ts';
import { runGameCase } from '../../../src/game/play.ts';
import type { GameLevel } from '../../../src/game/tables.ts';
import type { GameSettings } from '../../../src/level/game.ts';
import type { BuiltGame } from '../../../src/machines/built-game.ts';
import { serveJob } from '../../worker-job.ts';
import type { Verdict } from '../cases/api.ts';

export interface CasesRequest {
  built: BuiltGame;
  settings: GameSettings;
  level: GameLevel;
}

// Its progress is the verdicts so far, in the order of the cases.
serveJob<CasesRequest, Verdict[], void>(({ built, settings, level }, onProgress) => {
  const game = new Game(built, settings);
  const verdicts: Verdict[] = [];
  for (const saved of settings.cases ?? []) {
    verdicts.push({ failure: runGameCase(game, saved, level) });
    onProgress(verdicts);
  }
});
