import { readFile } from 'node:fs/promises';
import { extname, join } from 'node:path';
import { protocol } from 'electron';
import { PAGE_HEADERS } from '../src/host/page-headers.ts';
import { isInside } from '../src/host/paths.ts';

const SCHEME = 'app';
export const ORIGIN = `${SCHEME}://tileprobe`;

const CONTENT_TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
  '.png': 'image/png',
  '.woff2': 'font/woff2',
};

/** Must be called before the app is ready. */
export function registerScheme(): void {
  const privileges = { standard: true, secure: true, supportFetchAPI: true, codeCache: true };
  protocol.registerSchemesAsPrivileged([{ scheme: SCHEME, privileges }]);
}

/** Serves the built window in `folder`. It is read with Node, which sees into app.asar. */
export function servePages(folder: string): void {
  protocol.handle(SCHEME, async ({ url }) => {
    const path = join(folder, new URL(url).pathname);
    const isPage = url.startsWith(`${ORIGIN}/`) && isInside(folder, path);
    const body = isPage && (await readFile(path).catch(() => undefined));
    if (!body) return new Response(null, { status: 404 });
    const type = CONTENT_TYPES[extname(path)] ?? 'application/octet-stream';
    return new Response(body, { headers: { ...PAGE_HEADERS, 'Content-Type': type } });
  });
}
