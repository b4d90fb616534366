import { tabMemory } from "../core/memory";
import { serverNowMs } from "../core/server";
import { Store } from "../core/store";
import { answerTo, type Ticket, writeWithTicket } from "../core/tickets";
import { boardStrings as text } from "../strings/board";
import { showError, showToast } from "../ui/toasts";
import { Signature } from "./signature";
import { postPath, type Status } from "./types";

export interface Wording {
  text: string;
  name: string;
}

/** What a text is for. `target` is the board for a post, and otherwise the post that is replied to or edited. */
export interface Slot {
  purpose: "post" | "reply" | "edit";
  target: string;
}

export interface Draft extends Slot, Wording {
  /** While it is on its way. */
  ticket?: Ticket;
  /** Why it was not sent, or was refused. */
  problem?: string;
}

/** A draft that the server has accepted. */
interface Written extends Slot {
  id: string;
  atMs: number;
}

/** All about a board's drafts but their words, so that typing redraws no list. */
export interface Progress {
  open: Slot[];
  /** Oldest first. */
  written: Written[];
  refusals: number;
}

const BLANK = /^[\s\p{Cc}\p{Default_Ignorable_Code_Point}]*$/u;

export const isSlot = (slot: Slot) => (other: Slot) => other.purpose === slot.purpose && other.target === slot.target;

/** What a reader is writing on one board. A draft outlives its form and a reload, and goes only once it is accepted. */
export class Drafts {
  readonly all: Store<Draft[]>;
  readonly progress: Store<Progress>;
  /** A moderator has none. */
  readonly signature?: Signature;
  private readonly memoryName: string;
  private wantsFocus?: Slot;

  constructor(
    private readonly board: string,
    moderates: boolean,
  ) {
    this.memoryName = `${moderates ? "host-drafts" : "drafts"}:${board}`;
    this.signature = moderates ? undefined : new Signature(board);
    this.signature?.onForgottenElsewhere((name) => this.dropName(name));
    this.all = new Store(tabMemory.get<Draft[]>(this.memoryName) ?? []);
    this.progress = new Store<Progress>({ open: this.all.value, written: [], refusals: 0 });
    for (const draft of this.all.value) if (draft.ticket) void this.settle(draft, draft.ticket);
  }

  /** The slot's draft, or an empty one. */
  get(slot: Slot): Draft {
    const { purpose, target } = slot;
    return this.all.value.find(isSlot(slot)) ?? { purpose, target, text: "", name: this.signature?.name ?? "" };
  }

  /** Asks for a form, with the focus in it. A draft that is there already keeps its words. */
  open(slot: Slot, wording?: Wording) {
    this.wantsFocus = slot;
    this.change(slot, this.all.value.some(isSlot(slot)) ? {} : { ...wording });
  }

  /** True once after `open`. */
  takeFocus(slot: Slot) {
    const wanted = Boolean(this.wantsFocus && isSlot(slot)(this.wantsFocus));
    if (wanted) this.wantsFocus = undefined;
    return wanted;
  }

  change(slot: Slot, changes: Partial<Draft>) {
    this.keep([...this.without(slot), { ...this.get(slot), problem: undefined, ...changes }]);
  }

  discard(slot: Slot) {
    this.keep(this.without(slot));
  }

  /** The posts whose words or name this browser holds a copy of. */
  copiedPosts(): string[] {
    const edited = this.all.value.filter(({ purpose }) => purpose === "edit").map(({ target }) => target);
    return [...new Set([...edited, ...(this.signature?.posts ?? [])])];
  }

  /** Drops the copies of a post that has been deleted or erased. */
  forgetPost(post: string): void {
    this.discard({ purpose: "edit", target: post });
    if (!this.signature?.posts.includes(post)) return;
    const { name } = this.signature;
    this.signature.forget();
    this.dropName(name);
  }

  send(slot: Slot) {
    const draft = this.get(slot);
    if (draft.ticket) return;
    if (BLANK.test(draft.text)) return this.change(slot, { problem: text.isBlank });
    const wording: Wording = { text: draft.text, name: draft.name };
    const parent = slot.purpose === "reply" ? slot.target : undefined;
    const ticket =
      slot.purpose === "edit"
        ? writeWithTicket("PATCH", postPath(slot.target), wording)
        : writeWithTicket("POST", `/api/boards/${this.board}/posts`, { ...wording, parent });
    this.change(slot, { ticket });
    void this.settle(slot, ticket);
  }

  private async settle(slot: Slot, ticket: Ticket) {
    try {
      const { id = slot.target, status } = await answerTo<{ id?: string; status: Status }>(ticket);
      this.finish(slot, id, ticket.request.body as Wording);
      const written = { purpose: slot.purpose, target: slot.target, id, atMs: serverNowMs() };
      this.report({ written: [...this.progress.value.written, written] });
      showToast(status === "held" ? text.sentForApproval : text.sent);
    } catch (error) {
      this.change(slot, { ticket: undefined, problem: (error as Error).message });
      this.report({ refusals: this.progress.value.refusals + 1 });
      // The form may be out of sight by now.
      showError(error);
    }
  }

  /** What was typed while the draft was on its way stays. */
  private finish(slot: Slot, post: string, sent: Wording) {
    const isEdit = slot.purpose === "edit";
    if (!isEdit || !sent.name || sent.name === this.signature?.name) this.signature?.sign(post, sent.name);
    // Whoever takes their name off a post doesn't want it on the next.
    if (isEdit && !sent.name) this.change({ purpose: "post", target: this.board }, { name: "" });
    if (this.get(slot).text !== sent.text) this.change(slot, { ticket: undefined });
    else if (slot.purpose === "post") this.change(slot, { ticket: undefined, text: "" });
    else this.discard(slot);
  }

  private dropName(name: string): void {
    this.keep(this.all.value.map((draft) => (draft.name === name ? { ...draft, name: "" } : draft)));
  }

  private without(slot: Slot) {
    return this.all.value.filter((draft) => !isSlot(slot)(draft));
  }

  private keep(drafts: Draft[]) {
    if (drafts.length !== this.all.value.length) this.report({ open: drafts });
    this.all.set(drafts);
    tabMemory.set(this.memoryName, drafts);
  }

  private report(changes: Partial<Progress>) {
    this.progress.set({ ...this.progress.value, ...changes });
  }
}

const byBoard = new Map<string, Drafts>();

/** The same for as long as the page lives, so that an answer finds its draft while the board isn't drawn. */
export function draftsOn(board: string, moderates: boolean) {
  const drafts = byBoard.get(board) ?? new Drafts(board, moderates);
  byBoard.set(board, drafts);
  return drafts;
}
