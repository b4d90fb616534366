import { browserMemory, memoryKey } from "../core/memory";

/** Each takes a subscription. */
const MOST_SIGNED_POSTS = 50;

/** The name that this browser offers for its next post on a board, and the posts that were sent under it. */
export class Signature {
  private readonly nameEntry: string;
  private readonly postsEntry: string;

  constructor(board: string) {
    this.nameEntry = `name:${board}`;
    this.postsEntry = `signed:${board}`;
  }

  get name(): string {
    return browserMemory.get<string>(this.nameEntry) ?? "";
  }

  get posts(): string[] {
    return browserMemory.get<string[]>(this.postsEntry) ?? [];
  }

  sign(post: string, name: string): void {
    if (!name) return this.forget();
    const posts = new Set([...(name === this.name ? this.posts : []), post]);
    browserMemory.set(this.postsEntry, [...posts].slice(-MOST_SIGNED_POSTS));
    browserMemory.set(this.nameEntry, name);
  }

  /** Call it before deleting a post: the server shows that just as it shows the host's erasure. */
  release(post: string): void {
    browserMemory.set(
      this.postsEntry,
      this.posts.filter((other) => other !== post),
    );
  }

  forget(): void {
    browserMemory.set(this.postsEntry, undefined);
    browserMemory.set(this.nameEntry, undefined);
  }

  onForgottenElsewhere(listener: (name: string) => void): void {
    addEventListener("storage", ({ key, oldValue, newValue }) => {
      if (key === memoryKey(this.nameEntry) && oldValue && !newValue) listener(JSON.parse(oldValue));
    });
  }
}
