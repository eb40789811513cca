import { contextBridge, ipcRenderer, webUtils } from 'electron';
import type { Bridge } from '../src/host/host.ts';
import { DROP_CHANNEL, HOST_CHANNEL } from './channels.ts';

const bridge: Bridge = {
  send: (bytes) => ipcRenderer.send(HOST_CHANNEL, bytes),
  onMessage: (receive) => void ipcRenderer.on(HOST_CHANNEL, (_, bytes) => receive(bytes)),
  // The page hands over a File and never a path, so it cannot make one up.
  pathOfDropped: (file) => ipcRenderer.invoke(DROP_CHANNEL, webUtils.getPathForFile(file)),
};

contextBridge.exposeInMainWorld('tileprobe', bridge);
