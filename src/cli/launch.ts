#!/usr/bin/env node
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Script } from 'node:vm';

const chunks = new Map<string, { exports: object }>();

/**
 * `require`, with the bytecode that the build left beside each chunk: compiling is half of what a
 * small command costs. V8 passes over bytecode from another version of itself.
 */
function load(id: string): unknown {
  if (!id.startsWith('./')) return require(id);
  let chunk = chunks.get(id);
  if (!chunk) {
    chunks.set(id, (chunk = { exports: {} }));
    const filename = join(__dirname, id);
    const source = readFileSync(filename, 'utf8');
    const script = new Script(source, { filename, cachedData: readFileSync(`${filename}.v8`) });
    script.runInThisContext()(chunk.exports, load, chunk, filename, __dirname);
  }
  return chunk.exports;
}

load('./program.cjs');
