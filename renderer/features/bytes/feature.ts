import type { Feature } from '../../feature.ts';
import { ByteTable } from './ByteTable.tsx';

export default {
  panels: [{ id: 'bytes', title: 'Bytes', dock: 'bottom', order: 10, Component: ByteTable }],
} satisfies Feature;
