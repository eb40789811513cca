#!/usr/bin/env node
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Script } from 'node:vm';

// V8's own check of bytecode does not tell all builds of Node apart.
const bytecode = join(__dirname, `bytecode-${process.version}-${process.arch}`);
const hasBytecode = existsSync(bytecode);
const chunks = new Map<string, { exports: object }>();

/** `require`, with the bytecode that the build left: compiling is half of a small command's time. */
function load(id: string): unknown {
  if (!id.startsWith('./')) return require(id);
  let chunk = chunks.get(id);
  if (!chunk) {
    chunks.set(id, (chunk = { exports: {} }));
    const filename = join(__dirname, id);
    const source = readFileSync(filename, 'utf8');
    const cachedData = hasBytecode ? readFileSync(join(bytecode, `${id}.v8`)) : undefined;
    const script = new Script(source, { filename, cachedData });
    script.runInThisContext()(chunk.exports, load, chunk, filename, __dirname);
  }
  return chunk.exports;
}

load('./program.cjs');
