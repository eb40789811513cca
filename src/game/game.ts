import { InputError } from '../base/errors.ts';
import type { GameSettings } from '../level/game.ts';
import type { BuiltGame } from '../machines/built-game.ts';
import { createMachine } from '../machines/create-machine.ts';
import type { Machine, Snapshot } from '../machines/machine.ts';
import { Symbols } from '../machines/symbols.ts';
import { findLoop } from './find-loop.ts';
import { type KeyEvent, parseStartKeys } from './keys.ts';
import { addressNamed, describePlace } from './names.ts';
import { type MainLoop, Playback } from './playback.ts';
import { typeStartKeys } from './start-keys.ts';
import { type GameLevel, type PaintedLevel, paintLevel } from './tables.ts';

export interface Launch extends PaintedLevel {
  /** At the game's first instruction. Its first inputs are the start keys. */
  playback: Playback;
}

/** A built game on its machine, with its main loop known. It can be started again and again. */
export class Game implements MainLoop {
  readonly machine: Machine;
  readonly symbols: Symbols;
  readonly loop: number | undefined;
  readonly wake: number | undefined;
  /** What got past the title, if the loop had to be found and no start keys were given. */
  readonly titleKeys: string[] = [];
  private readonly loaded: Snapshot;

  constructor(
    readonly built: BuiltGame,
    readonly settings: GameSettings = {},
  ) {
    const machine = (this.machine = createMachine(built));
    this.symbols = new Symbols(built.symbols);
    this.loaded = machine.snapshot();
    if (settings.loop !== undefined) {
      this.loop = addressNamed(settings.loop, this.symbols, machine);
      if (this.symbols.lineAt(this.loop)?.code !== false) return;
      throw new InputError(`"${settings.loop}" is data, so it cannot be the game's loop`);
    }
    const keys = parseStartKeys(settings.startKeys ?? '', machine.keys);
    const found = findLoop(machine, keys);
    this.loop = found.loop;
    this.wake = found.wake;
    this.titleKeys = found.titleKeys;
  }

  /** The label at the top of the loop, or else its line. */
  get loopName(): string | undefined {
    const { loop, symbols } = this;
    if (loop === undefined) return undefined;
    const label = symbols.owners.findLast(({ address }) => address === loop);
    return this.settings.loop ?? label?.name ?? this.describe(loop);
  }

  /** Starts afresh, with the level's cells in the game's tables. An earlier launch is then over. */
  launch(inputs: KeyEvent[], level?: GameLevel, startKeys = this.settings.startKeys ?? ''): Launch {
    const { machine, symbols, loop } = this;
    machine.restore(this.loaded);
    const painted = level ? paintLevel(machine, symbols, level) : { tables: [], notes: [] };
    const origin = machine.snapshot();
    const typed = typeStartKeys(machine, parseStartKeys(startKeys, machine.keys), loop);
    machine.restore(origin);
    return { ...painted, playback: new Playback(machine, this, [...typed, ...inputs]) };
  }

  /** "main.asm:53", or as much as is known of an instruction. */
  describe(address: number): string {
    const line = this.symbols.lineAt(address);
    if (line) return describePlace(line);
    return this.symbols.nameOf(address) ?? `address 0x${address.toString(16).toUpperCase()}`;
  }
}
