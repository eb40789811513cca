import { Copy, Image } from 'lucide-react';
import { basename, dirname, join } from 'pathe';
import { useMemo, useState } from 'react';
import type { ExportSettings, RememberedExport } from '../../../src/level/exports.ts';
import { counted } from '../../../src/base/words.ts';
import { exportTo } from '../../../src/project/export.ts';
import { runCommand } from '../../commands.ts';
import { type Doc, useDocuments } from '../../state/documents.ts';
import { Button } from '../../ui/buttons.tsx';
import { Dialog, openDialog } from '../../ui/dialogs.tsx';
import { Checkbox } from '../../ui/fields.tsx';
import { showingErrors, notify } from '../../ui/notices.ts';
import { Remarks } from '../../ui/Remarks.tsx';
import { chooseFileToSave, stemOf } from '../files/api.ts';
import './export.css';
import { ExportOptions, settingsFor } from './ExportOptions.tsx';
import { RememberedExports } from './RememberedExports.tsx';
import { copyExport, repeat } from './run-export.ts';
import { isFor, type ExportTarget, targetsFor } from './targets.ts';
import { usePreview } from './use-preview.ts';

function suggestedPath({ open, path }: Doc, target: ExportTarget): string {
  const near = open.levelFile ?? path;
  const pathFor = (suffix: string) =>
    join(dirname(near ?? ''), `${stemOf(open)}${suffix}.${target.extensions[0]}`);
  const isTaken = open.level.links.some((link) => basename(link.path) === basename(pathFor('')));
  return isTaken || pathFor('') === near ? pathFor('-table') : pathFor('');
}

function ExportDialog({ opened, close }: { opened: Doc; close(): void }) {
  const doc = useDocuments(({ docs }) => docs.find(({ id }) => id === opened.id)) ?? opened;
  const { open, level } = doc;
  const { exports } = level;
  const targets = targetsFor(level);
  const last = exports.at(-1);
  const [target, setTarget] = useState(
    targets.find((each) => last && isFor(each, last)) ?? targets[0],
  );
  const [settings, setSettings] = useState<ExportSettings>(
    last ?? { label: level.links[0]?.label },
  );
  const [onSave, setOnSave] = useState(false);
  const { format, syntax, extensions } = target;
  const known = exports.findLast((each) => isFor(target, each));
  const choices = useMemo(
    () => ({ format, syntax, ...settingsFor(format, settings) }),
    [format, syntax, settings],
  );
  const name = known?.path ?? `preview.${extensions[0]}`;
  const { value: preview, problem } = usePreview(level, choices, name);

  async function exportAs(): Promise<void> {
    const filters = [{ name: target.name, extensions }];
    const path = await chooseFileToSave({
      title: 'Export to',
      filters,
      suggested: suggestedPath(doc, target),
    });
    if (!path) return;
    // Beside a remembered export it is a copy, such as a backup, which nothing may overwrite later.
    await exportTo(open, path, choices, known ? undefined : { onSave });
    notify(`Exported ${basename(path)}`);
    close();
  }

  async function exportToKnown({ path, onSave }: RememberedExport): Promise<void> {
    await repeat(doc, { ...choices, path, onSave });
    close();
  }

  function choose(next: ExportTarget): void {
    setTarget(next);
    setSettings(exports.findLast((each) => isFor(next, each)) ?? settings);
  }

  const submit = known
    ? { label: `Export ${basename(known.path)}`, run: () => exportToKnown(known) }
    : { label: 'Export…', run: exportAs };
  const actions = (
    <>
      {!known && <Checkbox label="Repeat on every save" checked={onSave} onChange={setOnSave} />}
      <span className="spacer" />
      <Button
        icon={Copy}
        disabled={format === 'bin' || !preview}
        onClick={() => showingErrors(() => copyExport(level, { ...choices, name }))}
      >
        Copy
      </Button>
      {known && (
        <Button disabled={!preview} onClick={() => showingErrors(exportAs)}>
          Export to another file…
        </Button>
      )}
    </>
  );
  return (
    <Dialog
      title={`Export ${doc.name}`}
      width="large"
      actions={actions}
      submit={{ ...submit, disabled: problem !== undefined }}
    >
      <div className="columns export">
        <div className="export-targets">
          <div role="radiogroup" aria-label="Format">
            {targets.map((each) => (
              <label key={each.name}>
                <input
                  type="radio"
                  name="target"
                  checked={each === target}
                  onChange={() => choose(each)}
                />
                <span className="spacer">{each.name}</span>
                <span className="mono muted">.{each.extensions[0]}</span>
              </label>
            ))}
          </div>
          <Button
            icon={Image}
            onClick={() => {
              close();
              void runCommand('picture.export');
            }}
          >
            PNG picture…
          </Button>
        </div>
        <div className="stack">
          <ExportOptions
            level={level}
            format={format}
            settings={settings}
            onChange={(change) => setSettings({ ...settings, ...change })}
          />
          <pre className="export-preview" role="region" aria-label="Preview" tabIndex={0}>
            {preview?.text}
          </pre>
          {preview && <p className="hint">{counted(preview.size, 'byte')}</p>}
          <Remarks problem={problem} notes={preview?.notes} />
          <RememberedExports exports={exports} onChange={(all) => open.rewire({ exports: all })} />
        </div>
      </div>
    </Dialog>
  );
}

export function showExportDialog(doc: Doc): Promise<void> {
  return openDialog((close) => <ExportDialog opened={doc} close={close} />);
}
