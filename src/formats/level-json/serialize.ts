import { hexDigits } from '../../base/numbers.ts';
import { isRecord, validate } from '../../base/schema.ts';
import { applyRules } from '../../level/apply-rules.ts';
import { digitsOf } from '../../level/grid.ts';
import { createLevel, type Level } from '../../level/level.ts';
import { linkOf } from '../../level/objects.ts';
import { spellRows } from '../spell-rows.ts';
import { FORMAT_NAME, FORMAT_VERSION, SettingsSchema } from './schema.ts';

const LINE_WIDTH = 100;

function membersOf(value: object): [prefix: string, value: unknown][] {
  if (Array.isArray(value)) return value.map((item) => ['', item]);
  return Object.entries(value)
    .filter(([, item]) => item !== undefined)
    .map(([key, item]) => [`${JSON.stringify(key)}: `, item]);
}

function oneLine(value: unknown): string {
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  const inside = membersOf(value)
    .map(([prefix, item]) => prefix + oneLine(item))
    .join(', ');
  return isRecord(value) ? `{${inside && ` ${inside} `}}` : `[${inside}]`;
}

/** A member stays on one line if it fits there. */
function memberLines(parent: object, indent: string): string[] {
  return membersOf(parent).map(([prefix, value]) => {
    const line = indent + prefix + oneLine(value);
    if (line.length < LINE_WIDTH || typeof value !== 'object' || value === null) return line;
    const [open, close] = isRecord(value) ? '{}' : '[]';
    const inside = memberLines(value, `${indent}  `).join(',\n');
    return `${indent}${prefix}${open}\n${inside}\n${indent}${close}`;
  });
}

/** Any object, laid out as a level's file is. */
export function formatJson(value: object): string {
  return `{\n${memberLines(value, '  ').join(',\n')}\n}\n`;
}

/** What a level holds besides its cells and rules, in a fixed order, less what is as in a new one. */
export function settingsOf(level: Level): Record<string, unknown> {
  const tiles = Object.entries(level.tiles).sort(([a], [b]) => (a < b ? -1 : 1));
  // The records themselves live in the source.
  const objects = level.objects?.length ? level.objects.map(linkOf) : undefined;
  const sorted = { ...level, tiles: Object.fromEntries(tiles), objects };
  const fresh = createLevel(level.grid, level.kind);
  const keys = Object.keys(SettingsSchema.entries) as (keyof typeof SettingsSchema.entries)[];
  const changed = keys.filter((key) => oneLine(sorted[key]) !== oneLine(fresh[key]));
  return validate(SettingsSchema, Object.fromEntries(changed.map((key) => [key, sorted[key]])));
}

/** Equal levels give equal bytes. A level that could not be opened again is refused. */
export function serializeLevel(level: Level): Uint8Array<ArrayBuffer> {
  const { kind, grid } = level;
  const { title, ...settings } = settingsOf(level);
  const { width, height } = grid;
  const format = { $schema: level.schemaPath, format: FORMAT_NAME, version: FORMAT_VERSION };
  const before = { ...format, kind, title, width, height };
  const after = { rules: applyRules(level, {}, ['rules']).rules, ...settings };
  return spellRows(grid, {
    head: `{\n${memberLines(before, '  ').join(',\n')},\n  "cells": [\n    "`,
    cell: (value) => hexDigits(value, digitsOf(grid)),
    betweenCells: ' ',
    betweenRows: '",\n    "',
    tail: `"\n  ],\n${memberLines(after, '  ').join(',\n')}\n}\n`,
  });
}
