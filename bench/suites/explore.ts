import { execFileSync } from 'node:child_process';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { CLI, PROJECT } from '../../test/support/cli.ts';
import { type Suite, timeProcess, within } from '../suite.ts';

const TILEPROBE = [process.execPath, CLI];
/** A project of your own to time too, such as an adopted game. */
const OWN_PROJECT = process.env.TILEPROBE_BENCH_GAME;

function platformerIn(folder: string): string {
  cpSync(join(PROJECT, 'examples', 'platformer'), folder, { recursive: true });
  const link = ['-C', 'nrom.cfg', '-Wl', '--dbgfile,platformer.dbg', '-o', 'platformer.nes'];
  execFileSync('cl65', ['-t', 'none', '-g', ...link, 'platformer.s'], { cwd: folder });
  const path = join(folder, 'room.json');
  const init = ['init', 'room.inc', '--label', 'level', '--rules', 'auto', '--out', path];
  execFileSync(process.execPath, [CLI, ...init], { cwd: folder });
  const project = JSON.parse(readFileSync(path, 'utf8'));
  writeFileSync(path, JSON.stringify({ ...project, game: { path: 'platformer.nes' } }));
  return path;
}

const suite: Suite = (report, folder) => {
  cpSync(join(PROJECT, 'examples', 'pacman'), folder, { recursive: true });
  const time = (path: string) =>
    timeProcess([...TILEPROBE, 'check', path, '--game'], folder, 3).time;
  report(within('check --game on the Pac-Man example', time('pacman.json'), 3000));
  report(within('check --game on the platformer', time(platformerIn(join(folder, 'nes'))), 20_000));
  if (OWN_PROJECT) report(within(`check --game on ${OWN_PROJECT}`, time(OWN_PROJECT), 3000));
};

export default suite;
