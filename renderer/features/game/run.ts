import { InputError } from '../../../src/base/errors.ts';
import type { TimeDirection } from '../../../src/debug/cursor.ts';
import type { Choices } from '../../../src/game/session.ts';
import type { GameLevel } from '../../../src/game/tables.ts';
import { checksumOf } from '../../../src/level/links.ts';
import { type Doc, getDoc } from '../../state/documents.ts';
import { showError } from '../../ui/notices.ts';
import { elapsed } from '../debugger/api.ts';
import { watchFile } from '../files/api.ts';
import { buildGameOf, levelForGame, setUpOf } from './build.ts';
import { RemoteRunner } from './remote.ts';
import type { Report, Runner } from './runner.ts';
import type { GameState } from './state.ts';
import type { RunnerMethod } from './worker.ts';

/** An editor may write a file in several steps, or several files at once. */
const REST_MS = 60;

/** After these, the source and the marks turn back to the line and the read in hand. */
const MOVES: RunnerMethod[] = ['step', 'seek', 'press', 'restart', 'pause'];

/** Listing costs half a frame, so during play it is done this seldom, and not during a gesture. */
const LIST_EVERY_MS = 200;

const keyOf = ({ grid, ...rest }: GameLevel) => JSON.stringify([checksumOf(grid), rest]);

/** One tab's game: built, sent to its worker, and kept up with the level and the source. */
export class GameRun {
  state: GameState = { building: false, speed: 1, choices: { breakpoints: [], shown: {} } };
  readonly runner = new RemoteRunner(
    (report) => this.hear(report),
    (failure) => this.update({ failure, playing: undefined }),
  );
  /** Settles when the last build has been loaded, or has failed. */
  ready = Promise.resolve();
  /** Nothing is built or played while the game is out of sight. */
  private isShown = false;
  private isStale = true;
  private setUp?: string;
  private sent?: string;
  /** For each link, the checksums that its table has had since the build began. */
  private synced: string[][] = [];
  private building?: AbortController;
  private watchers = new Map<string, () => void>();
  private timer = 0;
  private nextTick = 0;
  private listingDue = 0;

  constructor(
    private readonly id: number,
    private readonly publish: () => void,
  ) {}

  update(changes: Partial<GameState>): void {
    this.state = { ...this.state, ...changes };
    this.publish();
  }

  send<M extends RunnerMethod>(method: M, ...args: Parameters<Runner[M]>): void {
    this.runner.call(method, ...args).catch(showError);
    this.update({
      busy: true,
      ...(MOVES.includes(method) && { browsed: undefined, pointed: undefined }),
    });
  }

  /** Called after every change to the document, the tab in hand or the mode. */
  follow(doc: Doc, isShown: boolean): void {
    const wasShown = this.isShown;
    this.isShown = isShown;
    if (!isShown) return void (wasShown && this.play(undefined));
    if (this.isStale || setUpOf(doc) !== this.setUp) return this.build();
    if (!this.state.keys) return;
    const level = this.level(doc);
    if (keyOf(level) === this.sent) return;
    this.sent = keyOf(level);
    this.send('paint', level);
  }

  build(): void {
    this.ready = this.buildAndLoad();
  }

  private async buildAndLoad(): Promise<void> {
    const doc = getDoc(this.id);
    if (!doc) return;
    this.building?.abort();
    const { signal } = (this.building = new AbortController());
    Object.assign(this, { isStale: false, setUp: setUpOf(doc), synced: [] });
    this.level(doc);
    this.update({ building: true });
    try {
      const built = await buildGameOf(doc, signal);
      signal.throwIfAborted();
      this.watch(built.inputs, true);
      const level = this.level(getDoc(this.id)!);
      this.sent = keyOf(level);
      const { game = {} } = doc.level;
      const loaded = await this.runner.call('load', built, game, level, this.state.choices);
      signal.throwIfAborted();
      const isFirst = !this.state.built;
      this.update({ loop: undefined, ...loaded, built, building: false, failure: undefined });
      if (isFirst && this.isShown) this.play(1);
      this.follow(getDoc(this.id)!, this.isShown);
    } catch (error) {
      if (signal.aborted) return;
      if (error instanceof InputError && error.place.file) this.watch([error.place.file], false);
      this.play(undefined);
      this.update({ building: false, failure: error as Error });
    }
  }

  /** The level as the game is to have it. A save changes a link before the new build is ready. */
  level(doc: Doc): GameLevel {
    const level = levelForGame(doc);
    this.synced = level.links.map(({ synced }, index) => [
      ...new Set([...(this.synced[index] ?? []), ...synced]),
    ]);
    return {
      ...level,
      links: level.links.map((link, at) => ({ ...link, synced: this.synced[at] })),
    };
  }

  postponeListing(): void {
    this.listingDue = performance.now() + LIST_EVERY_MS;
  }

  choose(changes: Partial<Choices>): void {
    this.update({ choices: { ...this.state.choices, ...changes } });
    this.send('choose', this.state.choices);
  }

  /** Without a direction, it pauses. */
  play(playing: TimeDirection | undefined): void {
    if (playing === this.state.playing) return;
    cancelAnimationFrame(this.nextTick);
    this.update({ playing });
    this.send('pause');
    if (playing) this.tick(playing, performance.now());
  }

  dispose(): void {
    this.building?.abort();
    this.watch([], true);
    clearTimeout(this.timer);
    cancelAnimationFrame(this.nextTick);
    this.runner.dispose();
  }

  private tick(direction: TimeDirection, then: number): void {
    this.nextTick = requestAnimationFrame((now) => {
      if (this.runner.isBusy) return this.tick(direction, then);
      this.send('tick', elapsed(then, now) * this.state.speed, direction);
      this.tick(direction, now);
    });
  }

  private hear({ inspection = this.state.inspection, replayed, stopped }: Report): void {
    if (stopped) this.play(undefined);
    const busy = this.runner.isBusy || replayed !== undefined || this.state.playing !== undefined;
    const readsPixels =
      this.state.readsPixels || inspection?.reads.some((read) => read.screen?.area.width === 1);
    const lists = !this.state.playing || !this.state.listed || performance.now() > this.listingDue;
    if (lists) this.postponeListing();
    this.update({ inspection, replayed, busy, readsPixels, ...(lists && { listed: inspection }) });
  }

  private watch(paths: string[], onlyThese: boolean): void {
    for (const [path, stop] of this.watchers) {
      if (!onlyThese || paths.includes(path)) continue;
      stop();
      this.watchers.delete(path);
    }
    const rebuild = () => {
      this.isStale = true;
      if (this.isShown) this.build();
    };
    const onChange = () => {
      clearTimeout(this.timer);
      this.timer = window.setTimeout(rebuild, REST_MS);
    };
    for (const path of paths) {
      if (!this.watchers.has(path)) this.watchers.set(path, watchFile(path, onChange));
    }
  }
}
