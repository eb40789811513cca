import { basename, extname } from 'pathe';
import { useState } from 'react';
import { InputError } from '../../../src/base/errors.ts';
import { identify } from '../../../src/formats/formats.ts';
import { addLevel, duplicateLevel, nextName } from '../../../src/project/add-level.ts';
import type { OpenDocument } from '../../../src/project/document.ts';
import { plainLink } from '../../../src/project/open.ts';
import { movedLevel } from '../../../src/project/settings.ts';
import { isInSource } from '../../../src/project/tables.ts';
import { Dialog, openDialog } from '../../ui/dialogs.tsx';
import { Field } from '../../ui/fields.tsx';
import { chooseFileToOpen, importFile, readFile } from '../files/api.ts';
import { switchTo } from './switch-to.ts';

function DuplicateDialog({
  open,
  close,
}: {
  open: OpenDocument;
  close(added?: OpenDocument): void;
}) {
  const [name, setName] = useState(nextName(open.project, open.name));
  const [link] = open.levelFile ? [] : open.level.links;
  const run = async () => close(await duplicateLevel(open, name.trim()));
  return (
    <Dialog
      title={`Duplicate ${open.name}`}
      submit={{ label: 'Duplicate', disabled: !name.trim(), run }}
    >
      <Field label="Name">
        <input
          value={name}
          onChange={({ target }) => setName(target.value)}
          spellCheck={false}
          autoComplete="off"
        />
      </Field>
      <p className="hint">
        {link && isInSource(link)
          ? `A table with this label goes below ${link.label} in ${link.path}. You see the change first.`
          : `A file of this name goes beside ${basename(open.levelFile ?? link.path)}.`}
      </p>
    </Dialog>
  );
}

export async function duplicate(open: OpenDocument): Promise<void> {
  const added = await openDialog<OpenDocument>((close) => <DuplicateDialog {...{ open, close }} />);
  if (added) switchTo(added);
}

/** Adds a table that is in the source already, or a raw file. */
export async function addExisting({ project }: OpenDocument): Promise<void> {
  const build = await project.buildOf();
  const path = await chooseFileToOpen({ title: 'Add a level from', suggested: build?.root });
  if (!path) return;
  const file = await readFile(path);
  const imported = await importFile({ ...file, build });
  if (!imported) return;
  const { files } = project.front;
  const { level, options, path: holder = path } = imported;
  const format = identify(file, options);
  const name = options.label ?? basename(path, extname(path));
  const home = project.home!;
  if (format.id !== 'level' && !(await format.load()).update)
    throw new InputError('a project cannot write this format: save it as a level first', {
      file: path,
    });
  const member =
    format.id === 'level'
      ? {
          name,
          level: await movedLevel(files, level, path, home),
          path: await files.nameFrom(home, path),
        }
      : { name, level, link: await plainLink(files, home, holder, options) };
  const added = await addLevel(project, member);
  if (added) switchTo(added);
}
