import { basename, dirname, join } from 'pathe';
import { useMemo, useState } from 'react';
import { InputError } from '../../../src/base/errors.ts';
import { counted } from '../../../src/base/words.ts';
import { findTables, labelMatcher, newLevelsFor } from '../../../src/project/find-tables.ts';
import { newProject, withCommonProposal } from '../../../src/project/init.ts';
import { PROJECT_NAME } from '../../../src/project/is-project.ts';
import type { Opened } from '../../../src/project/open.ts';
import { serializeProject } from '../../../src/project/project-file.ts';
import { front } from '../../state/documents.ts';
import { Thumbnail } from '../../ui/Thumbnail.tsx';
import { Dialog, openDialog } from '../../ui/dialogs.tsx';
import { Field } from '../../ui/fields.tsx';
import { chooseFileToOpen, chooseFileToSave, openPath, readFile, writeFile } from '../files/api.ts';
import './project.css';

const MOST_PICTURED = 24;

const sizeOf = ({ level: { grid } }: Opened) => `${grid.width}×${grid.height}`;

/** What the labels of the tables of the commonest size start with. */
function likeliestPattern(tables: Opened[]): string {
  const alike = tables
    .map((table) => tables.filter((other) => sizeOf(other) === sizeOf(table)))
    .reduce((most, each) => (each.length > most.length ? each : most));
  const labels = alike.map(({ options }) => options.label!);
  let [stem] = labels;
  while (!labels.every((label) => label.startsWith(stem))) stem = stem.slice(0, -1);
  return `${stem}*`;
}

function NewProjectDialog({
  source,
  tables,
  close,
}: {
  source: string;
  tables: Opened[];
  close(chosen: Opened[]): void;
}) {
  const [pattern, setPattern] = useState(() => likeliestPattern(tables));
  const chosen = useMemo(() => {
    const matches = labelMatcher(pattern.trim());
    return tables.filter(({ options }) => matches(options.label!));
  }, [tables, pattern]);
  const model = useMemo(
    () => chosen[0] && withCommonProposal(chosen.map(({ level }) => level)),
    [chosen],
  );
  const submit = { label: 'Make the project…', disabled: !model, run: () => close(chosen) };
  return (
    <Dialog title={`New project from ${basename(source)}`} width={760} submit={submit}>
      <Field label="Labels">
        <input
          value={pattern}
          onChange={({ target }) => setPattern(target.value)}
          spellCheck={false}
          autoComplete="off"
        />
        <span className="hint">* stands for anything</span>
      </Field>
      <ul className="project-tables" aria-label="Tables" tabIndex={0}>
        {chosen.slice(0, MOST_PICTURED).map((table) => (
          <li key={`${table.path}:${table.options.label}`}>
            <Thumbnail level={model} grid={table.level.grid} width={104} height={78} />
            <span className="mono ellipsis">{table.options.label}</span>
          </li>
        ))}
      </ul>
      <p className="hint">
        {counted(chosen.length, 'table')} of {tables.length}. They share one set of rules, tiles and
        art, which you can change afterwards.
      </p>
    </Dialog>
  );
}

export async function newProjectFromSource(): Promise<void> {
  const source = await chooseFileToOpen({
    title: "Choose the game's main source file",
    standalone: true,
  });
  if (!source) return;
  const { tables } = await findTables(await readFile(source), () => true, {});
  if (tables.length === 0)
    throw new InputError('there is no table of rows in this file, or in those that it includes', {
      file: source,
    });
  const chosen = await openDialog<Opened[]>((close) => (
    <NewProjectDialog {...{ source, tables, close }} />
  ));
  const filters = [{ name: 'tileprobe project', extensions: ['json'] }];
  const suggested = join(dirname(source), PROJECT_NAME);
  const path =
    chosen &&
    (await chooseFileToSave({
      title: 'Save the project as',
      filters,
      suggested,
      standalone: true,
    }));
  if (!path) return;
  if (await front.files.read(path))
    throw new InputError('a new project replaces no file: choose another name', { file: path });
  const model = withCommonProposal(chosen.map(({ level }) => level));
  const build = { root: await front.files.nameFrom(path, source) };
  const data = newProject(model, await newLevelsFor(front.files, path, chosen), { build });
  await writeFile(path, serializeProject(data), { expected: null });
  await openPath(path);
}
