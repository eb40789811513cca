import { scanFile } from '../../../src/formats/source/scan.ts';
import { type ObjectLink, roomOf, withList } from '../../../src/level/objects.ts';
import { follow } from '../../../src/project/follow.ts';
import type { Doc } from '../../state/documents.ts';
import { changeLevel } from '../../state/edits.ts';
import { showBottomPanel, useWorkspace } from '../../state/workspace.ts';
import { openDialog } from '../../ui/dialogs.tsx';
import { chooseFileToOpen, nameFor, readFile, SOURCE_FILES } from '../files/api.ts';
import { LinkDialog } from './LinkDialog.tsx';
import { choices, mazeOf, OBJECTS_PANEL, OBJECTS_TOOL } from './state.ts';

export async function linkList(doc: Doc): Promise<void> {
  const { project } = doc.open;
  const path = await chooseFileToOpen({ title: 'Link objects in', filters: SOURCE_FILES });
  if (!path) return;
  const scanned = await scanFile({ ...(await readFile(path)), build: await project.buildOf() });
  const own = roomOf(doc.level);
  const rooms = project.documents.filter(
    (open) => open !== doc.open && own && roomOf(open.level)?.stem === own.stem,
  );
  const chosen = await openDialog<[ObjectLink, boolean]>((close) => (
    <LinkDialog
      level={mazeOf(doc)}
      scanned={scanned}
      otherRooms={rooms.length}
      onLink={(...answer) => close(answer)}
    />
  ));
  if (!chosen) return;
  const [found, inAllRooms] = chosen;
  const link = { ...found, path: await nameFor(doc, found.path) };
  for (const open of inAllRooms ? rooms : []) {
    const room = link.room! + roomOf(open.level)!.number - own!.number;
    open.change('Link objects', { objects: withList(open.level.objects, { ...link, room }) });
  }
  const objects = withList(mazeOf(doc).objects, link);
  changeLevel(doc, 'Link objects', { objects });
  choices.set(doc, { list: objects.indexOf(link), index: -1 });
  showBottomPanel(OBJECTS_PANEL);
  if (link.actor === undefined) useWorkspace.setState({ toolId: OBJECTS_TOOL });
  project.forgetDisk();
  await follow(project);
}
