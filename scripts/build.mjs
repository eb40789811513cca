// Builds the named parts into dist/, or all of them.
import { join } from 'node:path';
import { build } from 'vite';
import { PROJECT } from './setup.mjs';

/** Bundles for Node. CommonJS in small chunks starts fastest: a command loads only what it needs. */
function bundle(outDir, input, { format = 'cjs', emptyOutDir = true } = {}) {
  const extension = format === 'cjs' ? 'cjs' : 'js';
  return build({
    root: PROJECT,
    configFile: false,
    logLevel: 'warn',
    ssr: { noExternal: true, external: ['v86', 'electron'] },
    build: {
      ssr: true,
      outDir,
      emptyOutDir,
      target: 'node20',
      rolldownOptions: {
        input,
        output: {
          format,
          entryFileNames: `[name].${extension}`,
          chunkFileNames: `[name]-[hash].${extension}`,
        },
      },
    },
  });
}

const worker = {};

const parts = {
  cli: () => bundle('dist/cli', { main: 'src/cli/main.ts', ...worker }),
  renderer: () => build({ root: join(PROJECT, 'renderer') }),
  async electron() {
    await bundle('dist/electron', { main: 'electron/main.ts', ...worker });
    // A sandboxed preload cannot load a second file, so it shares no chunk.
    await bundle('dist/electron', { preload: 'electron/preload.ts' }, { emptyOutDir: false });
  },
};

const asked = process.argv.slice(2);
for (const name of asked.length > 0 ? asked : Object.keys(parts)) await parts[name]();
