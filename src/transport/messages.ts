import { InputError, messageOf, type Place } from '../base/errors.ts';

/** A callback or a signal stays on the caller's side; the other side makes a proxy for it. */
export type Argument = { type: 'value'; value?: unknown } | { type: 'callback' | 'signal' };

export interface Failure {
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
  return error instanceof InputError
    ? { reason: error.reason, place: error.place }
    : { reason: messageOf(error) };
}

export function unpackError({ reason, place }: Failure): Error {
  return place ? new InputError(reason, place) : new Error(reason);
}
