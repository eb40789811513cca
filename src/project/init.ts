import type { Kind, Level } from '../level/level.ts';
import type { SourceLink } from '../level/links.ts';
import { withStartInCorridor } from '../level/propose/find-start.ts';
import { type Proposal, proposeFor, withProposal } from '../level/propose/proposal.ts';
import { type Role, tileSetOf } from '../level/tile-set.ts';
import { PROJECT_FORMAT } from './is-project.ts';
import { type Layer, layerBetween, settingsUnder } from './layers.ts';
import { blankLevel } from './project-file.ts';
import { PROJECT_VERSION, type ProjectData, type ProjectEntry } from './project-schema.ts';

/** A level for a new project: a table, or the level file at `path`. All paths count from the project. */
export type NewLevel = { name: string; level: Level } & ({ link: SourceLink } | { path: string });

/** So many further levels vote on what the values mean. */
const MOST_VOTERS = 24;

/** The first level, with the role for each value that most of the levels suggest. */
export function withCommonProposal([first, ...others]: Level[]): Level {
  const proposals = [first, ...others.slice(0, MOST_VOTERS)].map(({ grid }) =>
    proposeFor({ ...first, grid }),
  );
  const votes = new Map<number, Role[]>();
  for (const [value, role] of proposals.flatMap(({ roles }) => [...roles]))
    votes.set(value, [...(votes.get(value) ?? []), role]);
  const commonest = <T>(all: T[]) =>
    all.reduce((best, each) => (countOf(all, each) > countOf(all, best) ? each : best));
  const common: Proposal = {
    ...proposals[0],
    isDefault: commonest(proposals.map(({ isDefault }) => isDefault)),
    empty: commonest(proposals.map(({ empty }) => empty)),
    roles: new Map([...votes].map(([value, roles]) => [value, commonest(roles)])),
  };
  return withProposal(first, common);
}

/** Two files may each have a table of one name. */
function withOwnNames(members: NewLevel[]): NewLevel[] {
  const taken = new Set<string>();
  return members.map((member) => {
    let { name } = member;
    for (let number = 2; taken.has(name); number++) name = `${member.name}-${number}`;
    taken.add(name);
    return { ...member, name };
  });
}

function countOf<T>(all: T[], wanted: T): number {
  return all.filter((each) => each === wanted).length;
}

/**
 * A level file overrides whatever of `shared` it differs in. Unless `keepsStart`, a table gets a
 * start of its own if the shared one is not in its corridors.
 */
export function entryOf(
  kind: Kind,
  shared: Layer,
  member: NewLevel,
  keepsStart = false,
): ProjectEntry {
  const { name, level } = member;
  if ('path' in member)
    return {
      name,
      path: member.path,
      ...layerBetween(settingsUnder(level, [shared]), level),
    } as ProjectEntry;
  const blank = blankLevel(kind);
  const common = { ...blank, ...settingsUnder(blank, [shared]), grid: level.grid } as Level;
  const own = keepsStart ? {} : layerBetween(common, withStartInCorridor(common));
  return { name, links: [member.link], ...own } as ProjectEntry;
}

/** A project whose levels share the settings of `model`. */
export function newProject(
  model: Level,
  members: NewLevel[],
  { build, keepsStart }: Pick<ProjectData, 'build'> & { keepsStart?: boolean },
): ProjectData {
  // Stated, since the cells would otherwise decide it level by level.
  const tileSet = tileSetOf(model).isDefault ? 'default' : 'own';
  const shared = layerBetween(blankLevel(model.kind), { ...model, tileSet });
  const entryFor = (member: NewLevel) => entryOf(model.kind, shared, member, keepsStart);
  const head = { format: PROJECT_FORMAT, version: PROJECT_VERSION } as const;
  return {
    ...head,
    ...shared,
    kind: model.kind,
    build,
    levels: withOwnNames(members).map(entryFor),
  };
}
