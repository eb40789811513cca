import { dirname } from 'node:path';
import { InputError } from '../base/errors.ts';
import type { BuiltGame } from '../machines/built-game.ts';
import type { Access } from './access.ts';
import type { GameRequest } from './game-source.ts';

export interface GameService {
  /** Runs the user's assembler, so it is for when they ask to play. */
  build(request: GameRequest, signal: AbortSignal): Promise<BuiltGame>;
}

export function createGameService(access: Access): GameService {
  async function agree(command: string, folder: string): Promise<void> {
    const detail = `${command}\n\nIt runs in ${folder}, now and after each change to the source, and can do all that you can.`;
    const question = { title: 'Build the game with this command?', detail, action: 'Run' };
    if (!(await access.confirmOnce([folder, command], question))) {
      throw new InputError('the build command was not run');
    }
  }

  return {
    async build(request, signal) {
      const { buildRoot, rootOf } = await import('./game-source.ts');
      const named = access.check('root' in request ? request.root : request.part, 'read');
      const root = await access.named(named, await rootOf(request), 'read');
      if (request.command) await agree(request.command, dirname(root));
      const built = await buildRoot(root, request, signal);
      // A source can take in any file of the user's, and the window would then be given its bytes.
      for (const input of built.inputs) {
        if (!access.allows(input)) await access.named(root, input, 'read');
      }
      return built;
    },
  };
}
