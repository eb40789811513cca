import { existsSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { type Command, InvalidArgumentError } from 'commander';
import { InputError } from '../../base/errors.ts';
import { isInside, realPath } from '../../host/paths.ts';
import { PROJECT_NAME } from '../../project/is-project.ts';

interface EditOptions {
  open: boolean;
  port?: number;
  folder?: string;
}

const EXAMPLES = `
Examples:
  tileprobe edit                               serve this folder, and open its project
  tileprobe edit game.asm                      open a table of that source file
  tileprobe edit levels/one.json --folder .    let a level reach the source that it links to`;

function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65535) return Number(text);
  throw new InvalidArgumentError('A port is a number from 0 to 65535.');
}

function locate(path: string) {
  if (!existsSync(path)) throw new InputError('there is no such file or folder', { file: path });
  const real = realPath(resolve(path));
  const isFolder = statSync(real).isDirectory();
  const files = isFolder ? [join(real, PROJECT_NAME)].filter(existsSync) : [real];
  return { real, folder: isFolder ? real : dirname(real), files };
}

async function edit(path: string, options: EditOptions): Promise<void> {
  const target = locate(path);
  const { folder } = options.folder === undefined ? target : locate(options.folder);
  if (!isInside(folder, target.real)) throw new InputError(`is not in ${folder}`, { file: path });
  const pages = join(__dirname, '..', 'renderer');
  if (!existsSync(pages)) throw new InputError('the window is not built. Run "npm run build"');

  const { serveEditor } = await import('../../host/server.ts');
  const url = await serveEditor({ pages, folder, files: target.files, port: options.port ?? 0 });
  console.error(`Serving ${folder}. Press Ctrl+C to stop.`);
  console.log(url);
  if (!options.open) return;
  const { default: open } = await import('open');
  const sayHow = () => console.error('No browser could be started. Open that address in one.');
  await open(url).then((browser) => browser.once('error', sayHow), sayHow);
}

export function register(program: Command): void {
  program
    .command('edit')
    .description('serve the editor to a browser on this machine, and print its address')
    .argument('[path]', 'a folder to work in, or a file to open', '.')
    .option('--no-open', 'do not start a browser')
    .option('--port <number>', 'the port to listen on (default: any free one)', parsePort)
    .option('--folder <folder>', "all that the editor can reach (default: the file's folder)")
    .addHelpText('after', EXAMPLES)
    .action(edit);
}
