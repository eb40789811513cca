import type { Feature } from '../../feature.ts';
import { PAINT_TOOLS, pick } from './paint-tools.ts';

export default { tools: PAINT_TOOLS, rightPress: pick } satisfies Feature;
