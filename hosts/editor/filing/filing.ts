import { batch, computed, effect, type ReadonlySignal, type Signal, signal } from '@preact/signals';
import pLimit from 'p-limit';
import { keyOf } from '../../../engine/assets/asset.ts';
import { TransomError } from '../../../engine/error.ts';
import { describeLevelFault, LevelError } from '../../../systems/levels/level-fault.ts';
import type { LevelDocument } from '../document/level-document.ts';
import { readDocument } from '../document/read-document.ts';
import type { Editor } from '../editor.ts';
import type { Spot } from '../viewport/viewport.ts';
import { addModel } from './add-model.ts';
import type { Draft, Drafts } from './drafts.ts';
import type { LevelStore, Stored } from './level-store.ts';
import { ABSENT } from './protocol.ts';
import { serverGone } from './server-store.ts';

/** What filing needs of the place where it runs. */
export interface FilingHost {
  readonly store: LevelStore;
  readonly drafts: Drafts;
  /** Tells this level from others where no server does. */
  readonly address: string;
  download(name: string, text: string): void;
}

/** The version of the file that the work began from. Its text is not known if the file changed while a draft waited. */
interface Base {
  readonly version: string;
  readonly text: string | undefined;
}

const DRAFT_WARNINGS = {
  kept: undefined,
  blocked: "The browser's storage is blocked, so unsaved work will not survive a reload.",
  full: "The browser's storage is full, so the latest unsaved work will not survive a reload.",
};

/** Keeps the editor and the level's file in step, and never lets either overwrite the other unasked. No verb throws: each reports. */
export class Filing {
  /** The file's name, with no folder. */
  readonly name: string;
  readonly status: ReadonlySignal<'saved' | 'unsaved' | 'saving'> = computed(() => {
    if (this.#saves.value > 0) return 'saving';
    return this.#hasEdits.value || this.#diskVersion.value === ABSENT ? 'unsaved' : 'saved';
  });
  /** `none` if the page has no server for this level, so that Save downloads it. One that is `gone` may come back. */
  readonly server = signal<'present' | 'gone' | 'none'>('present');
  /** The file has changed under unsaved work. It lasts until `keepMine` or `takeTheirs`. */
  readonly conflict: ReadonlySignal<boolean> = computed(() => this.#isOvertaken.value && this.broken.value === undefined);
  /** Why the file is no level, with line and column. It lasts until the file is mended, or `keepMine`. */
  readonly broken = signal<string | undefined>(undefined);
  /** The unsaved work is from before a reload. It lasts until a save or `takeTheirs`, or until it is set false. */
  readonly restored = signal(false);
  /** Why unsaved work would not survive a reload. */
  readonly draftWarning = signal<string | undefined>(undefined);
  readonly #editor: Editor;
  readonly #host: FilingHost;
  readonly #inTurn = pLimit(1);
  readonly #dropInTurn = pLimit(1);
  readonly #base: Signal<Base>;
  readonly #saves = signal(0);
  readonly #diskVersion = signal<string | undefined>(undefined);
  readonly #hasEdits = computed(() => this.#editor.document.value.text !== this.#base.value.text);
  readonly #isOvertaken = computed(() => ![undefined, ABSENT, this.#base.value.version].includes(this.#diskVersion.value));
  #disk: Stored | undefined;

  /** It does nothing until the first `refresh`. */
  constructor(editor: Editor, host: FilingHost) {
    this.#editor = editor;
    this.#host = host;
    this.name = editor.live.file.replace(/.*[\\/]/, '');
    this.#base = signal({ version: '', text: editor.document.peek().text });
  }

  /** Looks at the file, and acts on any change. The first call also brings back unsaved work. */
  refresh(): Promise<void> {
    return this.#inTurn(() => this.#refresh());
  }

  /** Says whether the file was written. */
  save(): Promise<boolean> {
    return this.#saving(async () => {
      await this.#refresh();
      if (!this.conflict.peek() && this.broken.peek() === undefined) return this.#write();
      throw notSaved(this.name);
    });
  }

  /** Saves over a file that is broken or in conflict, unless it has changed yet again. */
  keepMine(): Promise<boolean> {
    const seen = this.#disk;
    return this.#saving(() => (seen === this.#disk ? this.#write() : Promise.reject(notSaved(this.name))));
  }

  /** Gives up the unsaved work for what the file holds, as a step that can be undone. */
  takeTheirs(): void {
    const theirs = this.#disk && this.#read(this.#disk);
    if (theirs) this.#adopt(theirs, (document) => this.#editor.edit('take the version on disk', () => document));
    else this.#editor.tell(`${this.name} is not a level at present, so there is nothing to go back to.`);
  }

  /** Hands the level to the browser as a download. The work stays unsaved, since the page cannot tell what became of it. */
  download(): void {
    this.#host.download(this.name, this.#editor.document.peek().text);
  }

  /** Copies a .glb file, or a .gltf file and those that it needs, into the level's folder, and adds a `Model`. Says whether it did. */
  addModel(files: Iterable<File>, spot: Spot): Promise<boolean> {
    const dropped = [...files];
    const add = (): Promise<boolean> => {
      if (this.server.peek() === 'none') throw nowhereToCopy();
      return addModel(this.#editor, this.#host.store, dropped, spot);
    };
    return this.#reporting(this.#dropInTurn(add));
  }

  async #refresh(): Promise<void> {
    if (this.server.peek() === 'none') return;
    try {
      const stored = await this.#host.store.read(this.#disk?.version);
      if (!this.#disk) return await this.#begin(stored);
      if (stored === 'unserved') throw serverGone();
      this.server.value = 'present';
      if (stored !== 'unchanged') this.#follow(stored, (document) => this.#editor.edit('the change on disk', () => document));
    } catch (error) {
      if (!(error instanceof TransomError)) throw error;
      if (error.code === 'server-gone') this.server.value = 'gone';
      else this.#noteUnreadable(error);
    }
  }

  async #begin(first: Stored | 'unchanged' | 'unserved'): Promise<void> {
    const bytes = new TextEncoder().encode(this.#base.peek().text);
    const stored = typeof first === 'object' ? first : { identity: this.#host.address, version: keyOf(bytes), bytes };
    this.server.value = typeof first === 'object' ? 'present' : 'none';
    // `keep` says that storage is blocked, once there is work to lose.
    const draft = await this.#host.drafts.open(stored.identity).catch(() => undefined);
    batch(() => {
      this.#follow(stored, (document) => this.#editor.open(document));
      if (draft) this.#restore(draft);
    });
    this.#editor.app.onDispose(effect(() => this.#keepDraft()));
  }

  /** A file that has been deleted is left for Save to make again. */
  #follow(stored: Stored, show: (document: LevelDocument) => void): void {
    const isDeleted = this.#disk !== undefined && stored.version === ABSENT;
    batch(() => {
      this.#disk = stored;
      this.#diskVersion.value = stored.version;
      const theirs = this.#read(stored);
      if (!theirs || isDeleted) return;
      if (theirs.text === this.#base.peek().text) this.#base.value = { version: stored.version, text: theirs.text };
      else if (!this.#hasEdits.peek() || theirs.text === this.#editor.document.peek().text) this.#adopt(theirs, show);
    });
  }

  #adopt(theirs: LevelDocument, show: (document: LevelDocument) => void): void {
    batch(() => {
      if (theirs.text !== this.#editor.document.peek().text) show(theirs);
      this.#base.value = { version: (this.#disk as Stored).version, text: theirs.text };
      this.restored.value = false;
    });
  }

  #restore({ base, text }: Draft): void {
    const editor = this.#editor;
    if (text === editor.document.peek().text) return;
    this.restored.value = editor.edit('restore unsaved work', (former) => readDocument(editor.world, text, this.name, former));
    if (this.restored.peek() && base !== this.#base.peek().version) this.#base.value = { version: base, text: undefined };
  }

  #keepDraft(): void {
    const draft = this.#hasEdits.value ? { base: this.#base.value.version, text: this.#editor.document.value.text } : undefined;
    this.draftWarning.value = DRAFT_WARNINGS[this.#host.drafts.keep(draft)];
  }

  #read({ bytes }: Stored): LevelDocument | undefined {
    try {
      const document = readDocument(this.#editor.world, bytes, this.name, this.#editor.document.peek());
      this.broken.value = undefined;
      return document;
    } catch (error) {
      if (!(error instanceof LevelError)) throw error;
      this.broken.value = error.errors.map(describeLevelFault).join('\n');
      return undefined;
    }
  }

  /** The version is forgotten, so that the file is read afresh once it can be. */
  #noteUnreadable(error: TransomError): void {
    if (this.#disk) this.#disk = { ...this.#disk, version: '' };
    this.server.value = 'present';
    this.broken.value = error.message;
  }

  #saving(work: () => Promise<boolean>): Promise<boolean> {
    this.#saves.value++;
    return this.#reporting(this.#inTurn(work)).finally(() => this.#saves.value--);
  }

  #reporting(work: Promise<boolean>): Promise<boolean> {
    return work.catch((error: unknown) => {
      this.#editor.report(error);
      return false;
    });
  }

  async #write(): Promise<boolean> {
    const disk = this.#disk;
    if (!disk || this.server.peek() === 'gone') throw serverGone();
    if (this.server.peek() === 'none') {
      this.#base.value = { version: disk.version, text: new TextDecoder().decode(disk.bytes) };
      this.download();
      return false;
    }
    const { text } = this.#editor.document.peek();
    const version = await this.#host.store.write(text, disk.version);
    if (version === undefined) {
      await this.#refresh();
      throw notSaved(this.name);
    }
    batch(() => {
      this.#disk = { ...disk, version, bytes: new TextEncoder().encode(text) };
      this.#diskVersion.value = version;
      this.#base.value = { version, text };
      this.broken.value = undefined;
      this.restored.value = false;
    });
    return true;
  }
}

function notSaved(name: string): TransomError {
  const message = `Nothing was saved, because ${name} has changed on disk.`;
  return new TransomError({ code: 'changed-on-disk', message, fix: 'Choose which version to keep.' });
}

function nowhereToCopy(): TransomError {
  const message = "This page has no editor's server, so it cannot copy a model into the level's folder.";
  return new TransomError({ code: 'no-editor-server', message, fix: 'Use transom edit, or add editorServer to your dev server.' });
}
