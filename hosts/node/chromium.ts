import { existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';

const COMMANDS = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];

/** On Linux the command on PATH is often a script that starts one of these. */
const USUAL_PLACES = [
  '/usr/lib/chromium/chromium',
  '/usr/lib/chromium-browser/chromium-browser',
  '/usr/lib64/chromium-browser/chromium-browser',
  '/opt/google/chrome/chrome',
  '/snap/chromium/current/usr/lib/chromium-browser/chrome',
  '/Applications/Chromium.app/Contents/MacOS/Chromium',
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
];

const PLAYWRIGHT_EXECUTABLES = [
  'chrome',
  'chrome.exe',
  'Chromium.app/Contents/MacOS/Chromium',
  'Google Chrome for Testing.app/Contents/MacOS/Google Chrome for Testing',
];

/** The path of a Chromium or Chrome executable: by TRANSOM_CHROMIUM, on PATH, in a usual place, or in Playwright's cache. */
export function findChromium(): string | undefined {
  return findAll()[0];
}

/** The folders in which Chromium's own libraries may lie, likeliest first. */
export function chromiumFolders(): string[] {
  return findAll().map((executable) => dirname(realpathSync(executable)));
}

function findAll(): string[] {
  const { TRANSOM_CHROMIUM = '', PATH = '' } = process.env;
  const folders = PATH.split(delimiter).filter(Boolean);
  const onPath = COMMANDS.flatMap((command) => folders.map((folder) => join(folder, command)));
  return [TRANSOM_CHROMIUM, ...onPath, ...USUAL_PLACES, ...playwrightPlaces()].filter(
    (path) => existsSync(path) && statSync(path).isFile(),
  );
}

/** Playwright keeps each download in `chromium-BUILD/chrome-PLATFORM`. */
function playwrightPlaces(): string[] {
  return entries(process.env.PLAYWRIGHT_BROWSERS_PATH || join(cacheFolder(), 'ms-playwright'), 'chromium-')
    .flatMap((build) => entries(build, 'chrome-'))
    .flatMap((folder) => PLAYWRIGHT_EXECUTABLES.map((executable) => join(folder, executable)));
}

function cacheFolder(): string {
  if (process.platform === 'darwin') return join(homedir(), 'Library/Caches');
  if (process.platform === 'win32') return process.env.LOCALAPPDATA || join(homedir(), 'AppData/Local');
  return process.env.XDG_CACHE_HOME || join(homedir(), '.cache');
}

/** Highest name, and so newest build, first. */
function entries(folder: string, prefix: string): string[] {
  const names = existsSync(folder) && statSync(folder).isDirectory() ? readdirSync(folder) : [];
  return names
    .filter((name) => name.startsWith(prefix))
    .sort()
    .reverse()
    .map((name) => join(folder, name));
}
