// Builds the named parts into dist/, or all of them.
import { appendFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'vite';
import { node, PROJECT } from './setup.mjs';

/** The notices of the libraries that a bundle holds. */
const LICENCES = { fileName: 'licences.md' };
/** Vite lists only modules, and these come in through a style sheet. */
const FONTS = ['@fontsource-variable/inter', '@fontsource-variable/jetbrains-mono'];

/** Commander loads child_process, which is slow, for subcommands that are programs. Ours are not. */
const commanderWithoutPrograms = {
  name: 'commander-without-programs',
  transform: {
    filter: { id: /commander.lib.command\.js$/ },
    handler: (code) => code.replace("require('node:child_process')", 'undefined'),
  },
};

/** Bundles for Node. CommonJS in small chunks starts fastest: a command loads only what it needs. */
function bundle(outDir, input, { format = 'cjs', emptyOutDir = true } = {}) {
  const extension = format === 'cjs' ? 'cjs' : 'js';
  return build({
    root: PROJECT,
    configFile: false,
    logLevel: 'warn',
    plugins: [commanderWithoutPrograms],
    ssr: { noExternal: true, external: ['electron'] },
    build: {
      ssr: true,
      outDir,
      emptyOutDir,
      license: emptyOutDir && LICENCES,
      target: 'node20',
      rolldownOptions: {
        input,
        // tree-sitter's loader holds an eval that a grammar never reaches.
        checks: { eval: false },
        // Otherwise the core's entry also exports what its chunks share, under short names.
        preserveEntrySignatures: 'strict',
        output: {
          format,
          // Less text compiles sooner. Functions keep their names, for profiles.
          minify: format === 'cjs' && { compress: false, mangle: { keepNames: true } },
          // Short names repeat from chunk to chunk, and V8 then inlines no call between chunks.
          minifyInternalExports: false,
          entryFileNames: `[name].${extension}`,
          chunkFileNames: `[name]-[hash].${extension}`,
        },
      },
    },
  });
}

const worker = { 'verify-worker': 'src/host/verify/worker.ts' };
const cliWorker = { 'explore-worker': 'src/cli/explore-worker.ts' };

const parts = {
  cli: () => bundle('dist/cli', { main: 'src/cli/main.ts', ...worker, ...cliWorker }),
  async renderer() {
    await build({ root: join(PROJECT, 'renderer'), build: { license: LICENCES } });
    for (const font of FONTS) {
      const licence = readFileSync(join(PROJECT, 'node_modules', font, 'LICENSE'), 'utf8');
      appendFileSync(
        join(PROJECT, 'dist/renderer', LICENCES.fileName),
        `\n## ${font}\n\n${licence}`,
      );
    }
  },
  async electron() {
    await bundle('dist/electron', { main: 'electron/main.ts', ...worker });
    // A sandboxed preload cannot load a second file, so it shares no chunk.
    await bundle('dist/electron', { preload: 'electron/preload.ts' }, { emptyOutDir: false });
  },
  async core() {
    await bundle('dist/core', { index: 'src/index.ts' }, { format: 'es' });
    node('node_modules/typescript/bin/tsc', '--project', 'scripts/tsconfig.types.json');
  },
};

const asked = process.argv.slice(2);
for (const name of asked.length > 0 ? asked : Object.keys(parts)) await parts[name]();
