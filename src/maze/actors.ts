import { InputError } from '../base/errors.ts';
import { KIND_TRAITS } from '../level/kinds.ts';
import type { MazeRules } from '../level/maze-rules.ts';

export function actorNames(rules: MazeRules): string[] {
  return KIND_TRAITS.maze.movers(rules);
}

/** The rules as one actor has them. Only the player takes pickups. */
export function rulesOfActor(rules: MazeRules, name = rules.player): MazeRules {
  if (name === rules.player) return rules;
  const actor = rules.actors.find((candidate) => candidate.name === name);
  if (!actor) {
    throw new InputError(`there is no actor "${name}", only ${actorNames(rules).join(', ')}`);
  }
  const { start, walls = rules.walls, wallColours = rules.wallColours } = actor;
  const pickups = { ...rules.pickups, tiles: [] };
  const speeds = actor.speed && { speed: actor.speed, verticalSpeed: undefined };
  return { ...rules, start, walls, wallColours, pickups, ...speeds };
}
