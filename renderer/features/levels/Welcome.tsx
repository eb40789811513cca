import {
  FileCode,
  FilePlus,
  FolderOpen,
  type LucideIcon,
  Radar,
  Scissors,
  Sparkles,
} from 'lucide-react';
import { basename, dirname } from 'pathe';
import { parseLevel } from '../../../src/formats/level-json/parse.ts';
import { encodeText } from '../../../src/formats/text.ts';
import { findCommand, runCommand } from '../../commands.ts';
import { all } from '../../registry.ts';
import { Items } from '../../shell/Items.tsx';
import { addDocument } from '../../state/documents.ts';
import { setMode } from '../../state/workspace.ts';
import { Thumbnail } from '../../ui/Thumbnail.tsx';
import { Keys } from '../../ui/buttons.tsx';
import { showingErrors } from '../../ui/notices.ts';
import { openPath, useRecentFiles } from '../files/api.ts';

const FILES = import.meta.glob<string>('../../../levels/*/*.json', {
  eager: true,
  query: '?raw',
  import: 'default',
});

const SHELVES = [
  { folder: 'mazes', title: 'Mazes to paint', mode: 'paint' },
  { folder: 'lessons', title: 'Collisions to step through', mode: 'debug' },
  { folder: 'playfields', title: 'Playfields', mode: 'debug' },
] as const;

const ACTIONS: [command: string, icon: LucideIcon, title: string, detail: string][] = [
  ['game.adopt', Radar, 'Adopt my game', 'Plays main.asm or a .nes to find its level.'],
  [
    'source.open',
    FileCode,
    'Open a table from my source',
    'A db table or a C array. Saving writes it back.',
  ],
  ['file.open', FolderOpen, 'Open a file', 'A level, .bin, .csv, Tiled map or fumen.'],
  ['file.new', FilePlus, 'New level', 'An empty maze or playfield.'],
  ['file.generate', Sparkles, 'Generate a maze', 'Symmetric, with pellets and a tunnel.'],
  ['art.slice', Scissors, 'Start from a screenshot', 'Cut a picture into tiles and a table.'],
];

/** Read anew each time, since painting changes a level in place. */
const readExample = (name: string) => parseLevel({ name, bytes: encodeText(FILES[name]) });
const EXAMPLES = Object.keys(FILES).map((path) => ({ path, level: readExample(path) }));

function Recent() {
  const paths = useRecentFiles();
  if (paths.length === 0) return null;
  return (
    <section className="welcome-recent">
      <h2>Recent</h2>
      {paths.slice(0, 6).map((path) => (
        <button
          key={path}
          type="button"
          className="row"
          title={path}
          onClick={() => void showingErrors(() => openPath(path))}
        >
          <span>{basename(path)}</span>
          <span className="muted ellipsis">{dirname(path)}</span>
        </button>
      ))}
    </section>
  );
}

export default function Welcome() {
  return (
    <div className="welcome">
      <div className="stack">
        <h1>tileprobe</h1>
        <p className="muted">Paint your level, and watch your game collide with it.</p>
        {ACTIONS.map(([command, Icon, title, detail]) => (
          <button
            key={command}
            type="button"
            className="welcome-action"
            onClick={() => void runCommand(command)}
          >
            <Icon />
            <span className="spacer">
              <strong>{title}</strong>
              <span className="hint">{detail}</span>
            </span>
            <Keys keys={findCommand(command)?.keys?.[0]} />
          </button>
        ))}
        <Recent />
      </div>
      <div className="welcome-shelves">
        <Items of={all('welcomeShelves')} />
        {SHELVES.map(({ folder, title, mode }) => (
          <section key={folder}>
            <h2>{title}</h2>
            <div className="welcome-shelf">
              {EXAMPLES.filter(({ path }) => basename(dirname(path)) === folder).map(
                ({ path, level }) => (
                  <button
                    key={path}
                    type="button"
                    onClick={() => {
                      addDocument(basename(path), readExample(path));
                      setMode(mode);
                    }}
                  >
                    <Thumbnail level={level} width={128} height={80} />
                    <span>{level.title}</span>
                  </button>
                ),
              )}
            </div>
          </section>
        ))}
      </div>
    </div>
  );
}
