import { FORMATS } from '../../../src/formats/formats.ts';

const { name, extensions } = FORMATS.find(({ id }) => id === 'source')!;

export const SOURCE_FILES = [{ name, extensions }];
