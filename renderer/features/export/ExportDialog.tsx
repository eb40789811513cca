import { Copy, Image } from 'lucide-react';
import { basename, dirname, join, parse } from 'pathe';
import { useMemo, useState } from 'react';
import type { ExportSettings, RememberedExport } from '../../../src/level/exports.ts';
import { counted } from '../../../src/level/numbers.ts';
import { runCommand } from '../../commands.ts';
import { type Doc, useDocuments } from '../../state/documents.ts';
import { Button } from '../../ui/buttons.tsx';
import { Dialog, openDialog } from '../../ui/dialogs.tsx';
import { Checkbox } from '../../ui/fields.tsx';
import { attempt, notify } from '../../ui/notices.ts';
import { Remarks } from '../../ui/Remarks.tsx';
import { chooseFileToSave, nameFrom, originOf } from '../files/api.ts';
import './export.css';
import { ExportOptions, settingsFor } from './ExportOptions.tsx';
import { RememberedExports } from './RememberedExports.tsx';
import {
  copyExport,
  exportsOf,
  exportTo,
  repeat,
  setExports,
  usePassingExports,
} from './run-export.ts';
import { isFor, type Target, targetsFor } from './targets.ts';
import { usePreview } from './use-preview.ts';

function suggestedPath({ id, name }: Doc, target: Target): string {
  const origin = originOf(id)?.path;
  const stem = parse(origin ?? name).name.replace(/[^\p{L}\p{N} ._-]/gu, '') || 'level';
  const pathFor = (suffix: string) =>
    join(dirname(origin ?? ''), `${stem}${suffix}.${target.extensions[0]}`);
  return pathFor('') === origin ? pathFor('-table') : pathFor('');
}

function ExportDialog({ opened, close }: { opened: Doc; close(): void }) {
  const doc = useDocuments(({ docs }) => docs.find(({ id }) => id === opened.id)) ?? opened;
  usePassingExports((byDocument) => byDocument[doc.id]);
  const { id, level } = doc;
  const exports = exportsOf(doc);
  const targets = targetsFor(level.kind);
  const last = exports.at(-1);
  const [target, setTarget] = useState(
    targets.find((each) => last && isFor(each, last)) ?? targets[0],
  );
  const [settings, setSettings] = useState<ExportSettings>(
    last ?? { label: originOf(id)?.options.label },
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

  function remember(entry: RememberedExport): void {
    const index = exports.findIndex(({ path }) => path === entry.path);
    setExports(id, index < 0 ? [...exports, entry] : exports.with(index, entry));
    close();
  }

  async function exportAs(): Promise<void> {
    const filters = [{ name: target.name, extensions }];
    const path = await chooseFileToSave({
      title: 'Export to',
      filters,
      suggested: suggestedPath(doc, target),
    });
    if (!path) return;
    await exportTo(id, level, { ...choices, name: path });
    notify(`Exported ${basename(path)}`);
    remember({
      ...choices,
      path: nameFrom(originOf(id)?.path, path),
      onSave: known?.onSave ?? onSave,
    });
  }

  async function exportToKnown({ path, onSave }: RememberedExport): Promise<void> {
    const entry = { ...choices, path, onSave };
    if (await repeat(id, level, entry)) remember(entry);
  }

  function choose(next: Target): void {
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
        onClick={() => attempt(() => copyExport(level, { ...choices, name }))}
      >
        Copy
      </Button>
      {known && (
        <Button disabled={!preview} onClick={() => attempt(exportAs)}>
          Export to another file…
        </Button>
      )}
    </>
  );
  return (
    <Dialog
      title={`Export ${doc.name}`}
      width={1120}
      actions={actions}
      submit={{ ...submit, disabled: problem !== undefined }}
    >
      <div className="export">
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
          <RememberedExports exports={exports} onChange={(all) => setExports(id, all)} />
        </div>
      </div>
    </Dialog>
  );
}

export function showExportDialog(doc: Doc): Promise<void> {
  return openDialog((close) => <ExportDialog opened={doc} close={close} />);
}
