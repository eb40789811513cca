import { InputError } from '../../base/errors.ts';
import { hex } from '../../base/numbers.ts';
import { counted } from '../../base/words.ts';
import type { GameSettings } from '../../level/game.ts';
import { requireKind } from '../../level/kinds.ts';
import { createMaze, type Maze } from '../../level/level.ts';
import { propose, withProposal } from '../../level/propose/proposal.ts';
import type { BuiltGame } from '../../machines/built-game.ts';
import { spread } from '../counting.ts';
import type { Game } from '../game.ts';
import { addressNamed } from '../names.ts';
import type { Adoption, Fact, Given, Progress } from './adoption.ts';
import { backgroundOf, cutScreen, picturesOf, sheetOf } from './find-art.ts';
import { findMovement } from './find-movement.ts';
import { findStart, type Started } from './find-start.ts';
import { describeTable, findTable, type PlacedTable } from './find-table.ts';
import type { Scene } from './find-walls.ts';
import { describeControls, describePosition } from './report.ts';
import { StartUp } from './start-up.ts';

function labelNamed({ symbols, machine }: Game, name: string) {
  return symbols.ownerOf(addressNamed(name, symbols, machine));
}

function sceneOf(
  startUp: StartUp,
  table: PlacedTable | undefined,
  { controller, breakdown }: Started,
): Scene {
  const { screen, machine } = startUp;
  if (table) {
    const pictures = picturesOf(startUp, table);
    return { ...table, table, pictures, background: backgroundOf(table, screen) };
  }
  // Whatever moves is left out.
  const later = spread(controller?.strides.flat() ?? [], 6).map(({ state }) => {
    machine.restore(state.snapshot);
    return machine.screen();
  });
  const first = machine.screenMemory && machine.screenArea(machine.screenMemory.address);
  const scene = controller && cutScreen([screen, ...later], first?.width === 1 ? undefined : first);
  if (scene) return scene;
  if (breakdown) throw new InputError(`${breakdown}, so neither a player nor a table was found`);
  const player = controller ? '' : 'no key was seen to move a player both across and down, and ';
  throw new InputError(
    `${player}no table was found that the level is drawn from. ` +
      'If the game is still at its title, give its start keys; or else name its table and its position',
  );
}

/** Only a label of the user's own is sure to mean the same after a rebuild. */
function loopLabel({ loop, wake, symbols, settings }: Game): string | undefined {
  // Given as the loop, the label of a wait would make a frame of each spin.
  if (wake !== undefined) return undefined;
  const label = symbols.table.labels.find(({ address, local }) => address === loop && !local);
  return (
    settings.loop ?? (label && symbols.label(label.name)?.address === loop ? label.name : undefined)
  );
}

function playerFacts({ game, startKeys, player, controller, breakdown }: Started): Fact[] {
  const lost = player
    ? `${describePosition(player.position)} did not change with each of ${describeControls(player.controls)}`
    : 'no variable followed the keys both across and down';
  return [
    game.loopName
      ? { topic: 'Loop', text: game.loopName }
      : { topic: 'Loop', text: 'nothing repeats evenly, so a frame is 1/20 s', missing: 'loop' },
    { topic: 'Start keys', text: startKeys || 'none', ...(!player && { missing: 'startKeys' }) },
    ...(player && controller
      ? [
          { topic: 'Position', text: describePosition(player.position) },
          { topic: 'Keys', text: describeControls(player.controls) },
        ]
      : ([
          { topic: 'Position', text: breakdown ?? lost, missing: 'position' },
          {
            topic: 'Rules',
            text: 'guessed from the cells, since there is no player',
            missing: true,
          },
        ] as const)),
  ];
}

function sceneFacts({ table, tileSize, origin, pictures, background }: Scene): Fact[] {
  const around = background === undefined ? '' : `, on a background of ${hex(background)}`;
  return [
    table
      ? { topic: 'Table', text: describeTable(table) }
      : {
          topic: 'Table',
          text: 'none has an element for each cell, so the level is cut from the screen and is not linked',
          missing: 'label',
        },
    {
      topic: 'Tiles',
      text: `${counted(pictures.size, 'picture')} of ${tileSize.join('x')}, from ${origin}${around}`,
    },
  ];
}

/** Plays a game, and makes a level of what it does. It goes by experiment, and never by names. */
export function adopt(
  built: BuiltGame,
  given: Given,
  onProgress: (progress: Progress) => void,
): Adoption {
  onProgress({ stage: 0 });
  const started = findStart(built, given, onProgress);
  const { game, startKeys, player, controller } = started;
  const label = given.label === undefined ? undefined : labelNamed(game, given.label);

  onProgress({ stage: 2 });
  const startUp = new StartUp(game, startKeys, player?.ready.progress.frame ?? 1);
  const table = findTable(startUp, label, given.storage);
  if (label && !table) {
    throw new InputError(
      `changes to ${label.name} did not show on the screen as a level's cells do`,
    );
  }

  onProgress({ stage: 3, screen: startUp.screen });
  const scene = sceneOf(startUp, table, started);
  const { grid, tileSize, origin, pictures } = scene;
  const proposal = { ...propose(grid, 'maze'), isDefault: false, tileSize };
  const guessed = requireKind(
    withProposal(createMaze(grid, { origin }), proposal),
    'maze',
    'adopting',
  );
  const settings: GameSettings = {
    loop: loopLabel(game),
    startKeys: startKeys || undefined,
    ...(player && controller && { position: player.position, controls: player.controls }),
  };
  const blank: Maze = {
    ...guessed,
    table: table?.stored.storage ?? guessed.table,
    game: settings,
    loadedArt: { tiles: sheetOf(pictures, scene, startUp.screen) },
  };
  const movement = controller && findMovement(startUp, controller, scene, blank, onProgress);
  return {
    level: movement?.maze ?? blank,
    tables: table?.found ?? [],
    facts: [...playerFacts(started), ...sceneFacts(scene), ...(movement?.facts ?? [])],
    test: movement?.test,
    screen: startUp.screen,
  };
}
