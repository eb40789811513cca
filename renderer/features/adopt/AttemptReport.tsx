import { clsx } from 'clsx';
import { Check, CircleCheck, Gamepad2, LoaderCircle, TriangleAlert } from 'lucide-react';
import { useMemo } from 'react';
import { counted } from '../../../src/base/words.ts';
import { type Adoption, STAGES } from '../../../src/game/adopt/adoption.ts';
import { verdictOf } from '../../../src/game/adopt/report.ts';
import { spriteFor } from '../../../src/graphics/sheet-for.ts';
import { BitmapView, drawThumbnail } from '../../ui/Thumbnail.tsx';
import { FailureText, ScreenCanvas } from '../game/api.ts';
import type { Attempt } from './use-adoption.ts';

/** In pixels. */
const ROOM = { width: 440, height: 330 };
/** The level is drawn this much larger and smoothed down, so that its lines stay evenly thick. */
const OVERSIZE = 4;
const MOST_LISTED = 5;

/** The level in its own art, with the player at its start and a ring wherever the rules are out. */
function LevelPicture({ adoption: { level, test } }: { adoption: Adoption }) {
  const { grid, rules } = level;
  const bitmap = useMemo(
    () => drawThumbnail(level, ROOM.width * OVERSIZE, ROOM.height * OVERSIZE, 'art'),
    [level],
  );
  const [width, height] = [grid.width * rules.tileSize[0], grid.height * rules.tileSize[1]];
  const zoom = Math.min(ROOM.width / width, ROOM.height / height);
  const [left, top] = rules.start.map((pixel, axis) => (pixel - rules.origin[axis]) * zoom);
  const [across, down] = rules.tileSize.map((side) => side * zoom);
  return (
    <div className="adopt-level">
      <BitmapView
        bitmap={bitmap}
        zoom={(zoom * width) / bitmap.width}
        label="The level in the game's own art"
      />
      {level.game?.position && (
        <span style={{ left, top }}>
          <BitmapView bitmap={spriteFor(level)} zoom={zoom} />
        </span>
      )}
      {test?.disagreements.map(({ column, row, message }) => (
        <span
          key={message}
          className="adopt-ring"
          title={message}
          style={{ left: (column + 0.5) * across, top: (row + 0.5) * down }}
        />
      ))}
    </div>
  );
}

function Stages({ progress }: Attempt) {
  const now = (progress?.stage ?? -1) + 1;
  return (
    <ol className="adopt-stages" aria-label="Progress">
      {['Building the game', ...STAGES].map((stage, at) => (
        <li key={stage} aria-current={at === now && 'step'} className={clsx({ muted: at > now })}>
          {at < now ? (
            <Check className="good" />
          ) : at === now ? (
            <LoaderCircle className="adopt-spinner" />
          ) : (
            <span />
          )}
          {stage}
          {at === now && progress?.positions ? `: ${counted(progress.positions, 'position')}` : ''}
        </li>
      ))}
    </ol>
  );
}

function Facts({ facts }: Adoption) {
  return (
    <dl>
      {facts.map(({ topic, text, missing }) => (
        <div key={topic}>
          <dt className="muted">{topic}</dt>
          <dd className={clsx({ warn: missing })}>{missing ? `Not found: ${text}` : text}</dd>
        </div>
      ))}
    </dl>
  );
}

function Verdict({ test }: Adoption) {
  const agrees = test?.differing === 0;
  const places = test?.disagreements.slice(0, MOST_LISTED) ?? [];
  return (
    <div className={clsx('callout adopt-verdict', agrees ? 'good' : 'warn')} role="status">
      {agrees ? <CircleCheck /> : <TriangleAlert />}
      {places.length === 0 ? (
        verdictOf(test)
      ) : (
        <details>
          <summary>{verdictOf(test)} Rings mark where.</summary>
          {places.map(({ message }) => (
            <p key={message}>{message}.</p>
          ))}
        </details>
      )}
    </div>
  );
}

function Failure({ failure }: { failure: Error }) {
  return (
    <div className="callout bad adopt-verdict" role="alert">
      <TriangleAlert />
      <FailureText failure={failure} />
    </div>
  );
}

function Picture({ progress, adopted }: Attempt) {
  if (adopted) return <LevelPicture adoption={adopted.adoption} />;
  if (!progress?.screen) return <Gamepad2 />;
  return <ScreenCanvas screen={progress.screen} role="img" aria-label="The game's screen" />;
}

function Outcome(attempt: Attempt) {
  const { adopted, failure } = attempt;
  if (adopted) return <Facts {...adopted.adoption} />;
  if (!failure) return <Stages {...attempt} />;
  return (
    <div className="stack">
      <Failure failure={failure} />
      <p className="muted">On the left is what the game showed by then.</p>
    </div>
  );
}

/** The main button is disabled during the work, so the report holds the focus and takes Enter. */
function takeFocus(report: HTMLElement | null): void {
  if (!document.activeElement?.matches('input')) report?.focus();
}

/** The game's screen beside the stages of the work, and then its level beside what was found. */
export function AttemptReport({ attempt }: { attempt: Attempt }) {
  const { progress, failure, adopted } = attempt;
  if (failure && !progress?.screen) return <Failure failure={failure} />;
  return (
    <>
      <div className="adopt-report">
        <div className="adopt-picture" style={ROOM}>
          <Picture {...attempt} />
        </div>
        <div
          ref={takeFocus}
          className="adopt-facts"
          tabIndex={0}
          data-choice
          role="group"
          aria-label="What was found"
        >
          <Outcome {...attempt} />
        </div>
      </div>
      {adopted && <Verdict {...adopted.adoption} />}
    </>
  );
}
