import { InputError, messageOf, type Place } from '../level/errors.ts';

/** A callback or a signal stays on the caller's side; the other side makes a proxy for it. */
export type Argument = { type: 'value'; value?: unknown } | { type: 'callback' | 'signal' };

export interface Failure {
  name: string;
  reason: string;
  /** Present for an `InputError`. */
  place?: Place;
}

export type Message = { id: number } & (
  | { type: 'call'; service: string; method: string; args: Argument[] }
  | { type: 'abort' }
  | { type: 'callback'; index: number; args: unknown[] }
  | { type: 'result'; value?: unknown }
  | { type: 'failure'; failure: Failure }
);

export function packArgument(value: unknown): Argument {
  if (typeof value === 'function') return { type: 'callback' };
  return value instanceof AbortSignal ? { type: 'signal' } : { type: 'value', value };
}

export function packError(error: unknown): Failure {
  const name = error instanceof Error ? error.name : 'Error';
  return error instanceof InputError
    ? { name, reason: error.reason, place: error.place }
    : { name, reason: messageOf(error) };
}

export function unpackError({ name, reason, place }: Failure): Error {
  return Object.assign(place ? new InputError(reason, place) : new Error(reason), { name });
}
