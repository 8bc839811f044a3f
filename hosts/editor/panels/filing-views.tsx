import type { ComponentChildren, VNode } from 'preact';
import { Icon, type IconName } from './controls/icon.tsx';
import { IconButton } from './controls/icon-button.tsx';
import type { Desk } from './desk.ts';
import { describeChord } from './shortcuts.ts';

const STATES = { saved: 'Saved', unsaved: 'Unsaved', saving: 'Saving…' } as const;

export function FileState({ editor, filing }: Desk): VNode {
  return (
    <div class="group file" title={editor.live.file}>
      <Icon name="aperture" />
      <span class="clip">{filing.name}</span>
      <span class={`state ${filing.status.value}`} role="status" aria-label="State of the file">
        {STATES[filing.status.value]}
      </span>
    </div>
  );
}

export function SaveButton({ filing }: Desk): VNode {
  const isDownload = filing.server.value === 'none';
  const title = `${isDownload ? 'This page has no server to write the file, so download it' : 'Save'} (${describeChord('Ctrl+S')})`;
  return (
    <button type="button" class={filing.status.value === 'unsaved' ? 'primary' : ''} title={title} onClick={() => filing.save()}>
      {isDownload ? 'Download' : 'Save'}
    </button>
  );
}

/** What stands between the work and its file, or the view. Each stays until it is settled. */
export function Banners({ editor, filing, layout }: Desk): VNode {
  const isBehind = !editor.live.verdict.value.isShown;
  const { name, conflict, broken, server, restored, draftWarning } = filing;
  const action = (label: string, act: () => unknown): VNode => (
    <button type="button" onClick={act}>
      {label}
    </button>
  );
  const download = action('Download mine', () => filing.download());
  return (
    <div class="banners">
      {conflict.value && (
        <Banner kind="warning" text={`${name} has changed on disk, and you have unsaved work.`}>
          {action('Keep mine', () => filing.keepMine())}
          {action('Take theirs', () => filing.takeTheirs())}
          {download}
        </Banner>
      )}
      {broken.value !== undefined && (
        <Banner kind="error" text={`The file on disk cannot be read, so it was not loaded and Save leaves it alone.\n${broken.value}`}>
          {action('Overwrite with mine', () => filing.keepMine())}
        </Banner>
      )}
      {server.value === 'gone' && (
        <Banner kind="error" text="The editor's server has stopped. Start it again to save.">
          {download}
        </Banner>
      )}
      {isBehind && (
        <Banner kind="error" text="The view does not show the level as it now is, until its errors are mended.">
          {action('List them', () => (layout.tab.value = 'Problems'))}
        </Banner>
      )}
      {draftWarning.value && <Banner kind="warning" text={draftWarning.value} />}
      {restored.value && !conflict.value && (
        <Banner kind="tick" text="Your unsaved work has been restored.">
          {action('Discard it', () => filing.takeTheirs())}
          <IconButton icon="close" label="Dismiss" onClick={() => (restored.value = false)} />
        </Banner>
      )}
    </div>
  );
}

interface BannerProps {
  readonly kind: IconName;
  readonly text: string;
  readonly children?: ComponentChildren;
}

function Banner({ kind, text, children }: BannerProps): VNode {
  return (
    <div class={`card ${kind}`} role="alert">
      <Icon name={kind} />
      <p>{text}</p>
      {children}
    </div>
  );
}
