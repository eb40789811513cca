import { Plus } from 'lucide-react';
import { spriteFor } from '../../../src/graphics/sheet-for.ts';
import type { Maze } from '../../../src/level/level.ts';
import { type Actor, MAZE_LIMITS } from '../../../src/level/maze-rules.ts';
import { actorNames, rulesOfActor } from '../../../src/maze/actors.ts';
import { BitmapView } from '../../ui/Thumbnail.tsx';
import { Button, RemoveButton } from '../../ui/buttons.tsx';
import { Field, NumberInput, PairField, ParsedInput } from '../../ui/fields.tsx';
import { COORDINATE, Group, SPEED, ValueSetField } from './fields.tsx';
import { changeRules, moveStart, wallsRule } from './rules.ts';

const PORTRAIT = 16;

function newActor({ rules }: Maze): Actor {
  const taken = actorNames(rules);
  const name = taken.map((_, index) => `Ghost ${index + 1}`).find((each) => !taken.includes(each));
  return { name: name!, start: rules.start };
}

interface NameProps {
  level: Maze;
  /** 0 is the player. */
  index: number;
  onChange(name: string): void;
}

function NameField({ level, index, onChange }: NameProps) {
  const names = actorNames(level.rules);
  const isFree = (name: string) => name !== '' && !names.toSpliced(index, 1).includes(name);
  return (
    <>
      <BitmapView
        bitmap={spriteFor(level, 'right', index)}
        zoom={PORTRAIT / Math.max(...level.rules.spriteSize)}
      />
      <ParsedInput
        aria-label={index === 0 ? 'Name of the player' : `Name of actor ${index}`}
        text={names[index]}
        parse={(text) => (isFree(text.trim()) ? text.trim() : undefined)}
        expects="A name that no other actor has."
        onChange={onChange}
      />
    </>
  );
}

function ActorFields({ level, index }: { level: Maze; index: number }) {
  const { rules } = level;
  const actor = rules.actors[index];
  const own = rulesOfActor(rules, actor.name);
  const [walls, wallsLabel] = wallsRule(rules);
  const changed = (part: Partial<Actor>) => ({
    actors: rules.actors.with(index, { ...actor, ...part }),
  });
  const rename = (name: string) => changeRules('Rename an actor', changed({ name }));
  return (
    <div className="stack maze-actor">
      <div className="row">
        <NameField level={level} index={index + 1} onChange={rename} />
        <RemoveButton
          label={`Remove ${actor.name}`}
          onRemove={() =>
            changeRules('Remove an actor', { actors: rules.actors.toSpliced(index, 1) })
          }
        />
      </div>
      <PairField
        label="Start"
        name={`${actor.name} start`}
        value={actor.start}
        {...COORDINATE}
        onChange={(start) => moveStart(rules, start, actor.name)}
      />
      <ValueSetField
        label={wallsLabel}
        name={`${actor.name} walls`}
        value={own[walls]}
        onChange={(set) => changeRules('Change an actor’s walls', changed({ [walls]: set }))}
      />
      <Field label="Speed">
        <NumberInput
          aria-label={`${actor.name} speed`}
          value={own.speed}
          {...SPEED}
          onChange={(speed) => changeRules('Change an actor’s speed', changed({ speed }))}
        />
      </Field>
    </div>
  );
}

export function ActorRules({ level }: { level: Maze }) {
  const { actors } = level.rules;
  return (
    <Group title="Actors" summary={actorNames(level.rules).join(', ')}>
      <div className="row">
        <NameField
          level={level}
          index={0}
          onChange={(player) => changeRules('Rename the player', { player })}
        />
        <span className="hint">player</span>
      </div>
      {actors.map((_, index) => (
        <ActorFields key={index} {...{ level, index }} />
      ))}
      <Button
        icon={Plus}
        disabled={actors.length === MAZE_LIMITS.actors}
        onClick={() => changeRules('Add an actor', { actors: [...actors, newActor(level)] })}
      >
        Add an actor
      </Button>
    </Group>
  );
}
