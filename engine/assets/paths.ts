// A file is known by a URL, or by a plain path: forward slashes, and no character that stands for another.

/** A scheme of one letter is a Windows drive. */
export function isUrl(path: string): boolean {
  return /^(data:|blob:|[a-z][a-z\d+.-]+:\/\/)/i.test(path);
}

/** Where `path` leads when it is written in the file `from`. Backslashes count as slashes. */
export function resolvePath(from: string, path: string): string {
  if (isUrl(path)) return path;
  const plain = path.replaceAll('\\', '/');
  if (isUrl(from)) return URL.canParse('.', from) ? urlOf(plain, from) : tidy(plain);
  const isAbsolute = /^([a-z]:)?\//i.test(plain);
  return tidy(isAbsolute ? plain : from.replaceAll('\\', '/').replace(/[^/]*$/, '') + plain);
}

/** Likewise for a URI reference, as glTF has. Exporters often leave a percent sign bare, so one that escapes nothing is kept. */
export function resolveUri(from: string, uri: string): string {
  return isUrl(uri) ? uri : resolvePath(from, uri.replace(/(%[\da-f]{2})+/gi, unescapeRun));
}

/** The URL of a file, for a page or folder at `base`. */
export function urlOf(path: string, base: string | URL): string {
  return isUrl(path) ? path : new URL(path.replace(/[%?#:\s]/g, encodeURIComponent), base).href;
}

/** For messages. A `data:` URL is the whole file. */
export function labelOf(path: string): string {
  return /^data:/i.test(path) ? `${path.slice(0, 32)}…` : path;
}

function unescapeRun(run: string): string {
  try {
    return decodeURIComponent(run);
  } catch {
    return run;
  }
}

/** Takes out each `.` and each `..` that it can, so that a file has one name. */
function tidy(path: string): string {
  const [root] = /^([a-z]:)?\/{0,2}/i.exec(path) as RegExpExecArray;
  const steps: string[] = [];
  for (const step of path.slice(root.length).split('/')) {
    if (step === '..' && steps.length > 0 && steps.at(-1) !== '..') steps.pop();
    else if (step !== '' && step !== '.') steps.push(step);
  }
  return root + steps.join('/') || '.';
}
