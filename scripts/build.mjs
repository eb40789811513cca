// Builds the named parts into dist/, or all of them.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { Script } from 'node:vm';
import { build } from 'vite';
import { node, PROJECT } from './setup.mjs';

/** The notices of the libraries that a bundle holds. */
const LICENCES = { fileName: 'licences.md' };

/** Bundles for Node. CommonJS in small chunks starts fastest: a command loads only what it needs. */
function bundle(outDir, input, { format = 'cjs', emptyOutDir = true, ...output } = {}) {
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
      license: emptyOutDir && LICENCES,
      target: 'node20',
      rolldownOptions: {
        input,
        output: {
          format,
          entryFileNames: `[name].${extension}`,
          chunkFileNames: `[name]-[hash].${extension}`,
          ...output,
        },
      },
    },
  });
}

/** Chunks as src/cli/launch.ts runs them: each is one function, in which `import()` is not allowed. */
const AS_FUNCTIONS = {
  postBanner: '(function (exports, require, module, __filename, __dirname) {',
  postFooter: '})',
  dynamicImportInCjs: false,
};

/** Leaves the bytecode of each chunk, which only this very Node will use. */
function precompile(outDir) {
  const bytecode = join(PROJECT, outDir, `bytecode-${process.version}-${process.arch}`);
  mkdirSync(bytecode);
  for (const name of readdirSync(join(PROJECT, outDir)).filter((each) => each.endsWith('.cjs'))) {
    const path = join(PROJECT, outDir, name);
    setFlagsFromString('--no-lazy');
    const script = new Script(readFileSync(path, 'utf8'), { filename: name });
    // V8 takes bytecode only under the flags that it was saved with.
    setFlagsFromString('--lazy');
    writeFileSync(join(bytecode, `${name}.v8`), script.createCachedData());
  }
}

const worker = { 'verify-worker': 'src/host/verify/worker.ts' };

const parts = {
  async cli() {
    await bundle('dist/cli', { program: 'src/cli/main.ts' }, AS_FUNCTIONS);
    precompile('dist/cli');
    for (const input of [{ main: 'src/cli/launch.ts' }, worker]) {
      await bundle('dist/cli', input, { emptyOutDir: false });
    }
  },
  renderer: () => build({ root: join(PROJECT, 'renderer'), build: { license: LICENCES } }),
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
