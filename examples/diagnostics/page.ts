// Checks portal views against their twins on the visitor's own GPU. Try ?checks=recursion,light&size=640x400.
import { addCard, find } from './cards.ts';
import { allChecks, type Check, type Outcome } from './checks.ts';
import { type Setup, type Size, Studio, Unavailable } from './studio.ts';

function chooseChecks(list: string | null): Check[] {
  const checks = allChecks();
  const ids = checks.map(({ id }) => id);
  const wanted = list?.split(',') ?? ids;
  const unknown = wanted.find((id) => !ids.includes(id));
  if (unknown !== undefined) throw new Error(`There is no check "${unknown}". Choose from ${ids.join(', ')}.`);
  return checks.filter(({ id }) => wanted.includes(id));
}

function chooseSize(text: string | null): Size {
  const [width, height] = (text ?? '320x200').split('x').map(Number);
  if ([width, height].every((side) => Number.isInteger(side) && side >= 32 && side <= 2048)) return { width, height };
  throw new Error(`"${text}" is no size. Write one such as 320x200, with sides from 32 to 2048.`);
}

function describeGpu({ adapterInfo }: GPUDevice): string {
  const { vendor, architecture, device, description } = adapterInfo ?? {};
  return [vendor, architecture, device, description].filter(Boolean).join(' ') || 'not named by this browser';
}

function outcomeOf(error: unknown): Outcome {
  return error instanceof Unavailable ? { verdict: 'skip', note: error.message } : { verdict: 'fail', note: String(error) };
}

/** Checks with one setup share a device. A browser that will open none ends them all. */
async function runChecks(checks: readonly Check[], size: Size, tell: (check: Check, outcome: Outcome) => void): Promise<void> {
  const keyOf = (setup: Setup): string => JSON.stringify(setup);
  for (const key of new Set(checks.map(({ setup }) => keyOf(setup)))) {
    const group = checks.filter(({ setup }) => keyOf(setup) === key);
    const studio = new Studio(size);
    try {
      await studio.open(group[0].setup);
      find('#gpu').textContent = describeGpu(studio.device);
      for (const check of group) tell(check, await check.run(studio, size).catch(outcomeOf));
    } finally {
      studio.close();
    }
  }
}

function summarise(outcomes: readonly Outcome[]): string {
  const count = (wanted: Outcome['verdict']): number => outcomes.filter(({ verdict }) => verdict === wanted).length;
  return `${count('pass')} passed, ${count('fail')} failed, ${count('skip')} skipped`;
}

async function diagnose(parameters: URLSearchParams): Promise<{ holds: boolean; summary: string; lines: string[] }> {
  const checks = chooseChecks(parameters.get('checks'));
  const size = chooseSize(parameters.get('size'));
  const cards = new Map(checks.map((check) => [check, addCard(check)]));
  const outcomes = new Map<Check, Outcome>();
  await runChecks(checks, size, (check, outcome) => {
    outcomes.set(check, outcome);
    cards.get(check)?.(outcome);
    find('#summary').textContent = `Checking: ${outcomes.size} of ${checks.length}`;
  });
  const all = checks.map((check) => outcomes.get(check) as Outcome);
  const lines = all.map(({ verdict, note }, index) => `${verdict.toUpperCase()}  ${checks[index].id.padEnd(12)} ${note}`);
  return { holds: all.every(({ verdict }) => verdict !== 'fail'), summary: summarise(all), lines };
}

async function copyReport(): Promise<void> {
  const report = find<HTMLTextAreaElement>('#report');
  report.select();
  // Without leave to use the clipboard, the report is at least selected.
  const isCopied = await navigator.clipboard?.writeText(report.value).then(
    () => true,
    () => false,
  );
  find('#copy').textContent = isCopied ? 'Copied' : 'Copy it from below';
}

const { holds, summary, lines } = await diagnose(new URLSearchParams(location.search)).catch((error: Error) => {
  for (const card of Array.from(document.querySelectorAll('article:not([data-verdict])'))) card.remove();
  return { holds: false, summary: error.message, lines: [] };
});
const features = [...((await navigator.gpu?.requestAdapter({ powerPreference: 'high-performance' }))?.features ?? [])].sort();
const facts = [`Browser: ${navigator.userAgent}`, `GPU: ${find('#gpu').textContent}`, `Features: ${features.join(' ') || 'none'}`];
find<HTMLTextAreaElement>('#report').value = [`Transom diagnostics: ${summary}`, ...facts, '', ...lines].join('\n');
find('#summary').textContent = summary;
find('#copy').addEventListener('click', copyReport);
document.body.dataset.verdict = holds ? 'pass' : 'fail';
