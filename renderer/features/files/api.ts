// All that other features may do with files. Paths are absolute, with forward slashes.
export { closeAll } from './close.ts';
export { offerOnDrop } from './drop.ts';
export { type Imported, importFile, registerImporter } from './importers.ts';
export {
  chooseFileToOpen,
  chooseFileToSave,
  nameFor,
  readFile,
  readFileIfPresent,
  resolveNamed,
  watchFile,
  writeFile,
} from './io.ts';
export { chooseAndOpen, FORMAT_WORDS, openPath, SOURCE_FILES, useIsStarting } from './open.ts';
export { useRecentFiles } from './recent.ts';
export { saveDocumentAs, stemOf } from './save.ts';
