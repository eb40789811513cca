// Saves a level, writes a table back and keeps a draft, over and over, until it is killed.
// It says when it reaches the round that its argument names.
import { readFileSync, writeSync } from 'node:fs';
import { createAccess } from '../../src/host/access.ts';
import { createRecovery } from '../../src/host/recovery.ts';
import { writeSafely } from '../../src/host/safe-write.ts';

async function saveForever() {
  const recovery = createRecovery(createAccess(), new AbortController().signal);
  for (let round = 0; ; round++) {
    await recovery.keep({ id: 'maze', content: readFileSync(`${round % 2}-maze.json`) });
    if (round === Number(process.argv[2])) writeSync(1, 'saving');
    for (const name of ['maze.json', 'game.asm']) {
      await writeSafely(name, readFileSync(`${round % 2}-${name}`), {
        expected: readFileSync(name),
      });
    }
  }
}

void saveForever();
