import { clsx } from 'clsx';
import { Play, Settings2 } from 'lucide-react';
import { basename } from 'pathe';
import { commonRules, hasRule } from '../../../src/level/kinds.ts';
import type { Level } from '../../../src/level/level.ts';
import type { Screen } from '../../../src/machines/machine.ts';
import { useActive } from '../../state/documents.ts';
import { CommandButton, Keys } from '../../ui/buttons.tsx';
import { FailureText } from './FailureText.tsx';
import { ScreenCanvas } from './ScreenCanvas.tsx';
import { NoGameError } from './build.ts';
import { SCREEN_ID } from './runs.ts';
import { readInHand, useGame } from './state.ts';

/** A machine with more keys than this has a keyboard, which needs no legend. */
const MOST_BUTTONS = 12;

/** The pixels that the frame has read, where they are on the game's own screen. */
function PixelMarks() {
  const inspection = useGame((state) => (state.playing ? undefined : state.inspection));
  const pointed = useGame((state) => state.pointed);
  if (!inspection) return null;
  const { width, height } = inspection.screen;
  const inHand = pointed ?? readInHand(inspection);
  return inspection.reads.map(({ screen }, index) => {
    if (!screen) return null;
    const { area } = screen;
    const left = `${(100 * (area.x + area.width / 2)) / width}%`;
    const top = `${(100 * (area.y + area.height / 2)) / height}%`;
    return (
      <i key={index} className={clsx({ 'in-hand': index === inHand })} style={{ left, top }} />
    );
  });
}

function Picture() {
  const screen = useGame((state) => state.inspection?.screen);
  return (
    <div className="game-picture">
      <ScreenCanvas
        screen={screen}
        id={SCREEN_ID}
        role="application"
        aria-label="The game's screen. While it has the focus, the keys go to the game."
        tabIndex={0}
      />
      <PixelMarks />
    </div>
  );
}

function Failure({ failure }: { failure: Error }) {
  const isUnknown = failure instanceof NoGameError;
  const button = (command: string, text: string, tone?: 'primary') => (
    <CommandButton {...{ command, tone }} icon={undefined}>
      {text}
    </CommandButton>
  );
  return (
    <div className={clsx('callout stack', { bad: !isUnknown })} role="alert">
      <FailureText failure={failure} />
      <div className="row wrap">
        {isUnknown
          ? button('game.adopt', 'Adopt my game…', 'primary')
          : button('mode.game', 'Try again')}
        {button('game.settings', isUnknown ? 'Choose its source…' : 'Set up…')}
      </div>
    </div>
  );
}

function Cover() {
  const isAsked = useGame(() => true);
  const failure = useGame((state) => state.failure);
  const isBlank = useGame((state) => !state.inspection);
  if (isAsked && !failure && !isBlank) return null;
  return (
    <div className="game-cover">
      {failure && <Failure failure={failure} />}
      {isAsked && !failure && <p>Building the game…</p>}
      {!isAsked && (
        <CommandButton command="mode.game" tone="primary" icon={Play}>
          Build and run
        </CommandButton>
      )}
    </div>
  );
}

/** Rules that have never been given an origin seldom put the level where the game draws it. */
function noteOnPixels(level: Level, screen: Screen): string | undefined {
  if (!hasRule(level, 'origin') || level.game?.position) return undefined;
  const { origin, cellSize } = commonRules(level);
  if (origin.some(Boolean) || level.grid.width * cellSize[0] === screen.width) return undefined;
  return 'This game reads pixels. Their marks on the level go by the origin and tile size under Rules.';
}

function Notes() {
  const level = useActive((doc) => doc.level);
  const notes = useGame(({ inspection, readsPixels }) => {
    const onPixels = readsPixels && inspection && level && noteOnPixels(level, inspection.screen);
    return [...(inspection?.notes ?? []), onPixels].filter(Boolean).join('\n');
  });
  return (
    notes && (
      <p className="callout warn game-notes" role="status">
        {notes}
      </p>
    )
  );
}

/** A pad's buttons are played on keys of other names. */
function Pad() {
  const keys = useGame((state) => state.keys) ?? [];
  if (keys.length === 0 || keys.length > MOST_BUTTONS) return null;
  return (
    <dl className="row game-pad" aria-label="Keys of the pad">
      {keys
        .filter(({ code }) => !code.startsWith('Arrow'))
        .map(({ name, code }) => (
          <div key={name} className="row">
            <dt className="muted">{name}:</dt>
            <dd>
              <Keys keys={code.replace(/(.+)(Left|Right)$/, '$2 $1')} />
            </dd>
          </div>
        ))}
    </dl>
  );
}

export function ScreenPanel() {
  const path = useGame((state) => state.built?.path);
  const busy = useGame((state) => state.busy || state.building) ?? false;
  return (
    <section className="game-screen" aria-label="Game" aria-busy={busy}>
      <div className="row game-title">
        <b className="ellipsis" title={path}>
          {path && basename(path)}
        </b>
        <span className="hint ellipsis spacer">
          {path && 'Click the screen to give it every key'}
        </span>
        <CommandButton command="game.settings" icon={Settings2} />
      </div>
      <div className="game-stage">
        <Picture />
        <Cover />
      </div>
      <Pad />
      <Notes />
    </section>
  );
}
