import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useNode } from "../core/nodes";
import { boardStrings as text } from "../strings/board";
import { Button } from "../ui/Button";
import { useSize } from "../ui/measuring";
import type { Post } from "./types";

/** A post's text with its line breaks, but never two blank lines in a row; or why it is withheld. */
export const shownText = (post: Post) =>
  post.text?.replace(/\n\s*\n/g, "\n\n") ?? (post.status === "visible" ? "" : text.withheld[post.status]);

/** A long text is cut short until the reader asks for all of it. */
export function PostText({ elementId, post }: { elementId: string; post: Post }) {
  const element = useRef<HTMLParagraphElement>(null);
  const [whole, setWhole] = useState(false);
  const [isCut, setCut] = useState(false);
  const size = useSize(element);
  useLayoutEffect(() => {
    const paragraph = element.current;
    if (paragraph && size.width && !whole) setCut(paragraph.scrollHeight > paragraph.clientHeight + 1);
  }, [size, post.text, whole]);
  return (
    <div class="post-words">
      <p
        ref={element}
        id={elementId}
        class={`post-text ${post.text === undefined ? "withheld muted" : "user-text"} ${whole ? "whole" : ""}`}
        dir="auto"
        tabIndex={whole ? 0 : undefined}
      >
        {shownText(post)}
      </p>
      {isCut && (
        <Button look="quiet" size="small" icon={whole ? "up" : "down"} onClick={() => setWhole(!whole)}>
          {whole ? text.showLess : text.showAll}
        </Button>
      )}
    </div>
  );
}

/** The start of the post that a reply answers, if `mayShow` allows it. */
export function ParentQuote({ id, mayShow }: { id: string; mayShow?(post: Post): boolean }) {
  const parent = useNode<Post>(id).fields;
  const quoted = parent?.text !== undefined && (mayShow?.(parent) ?? true);
  return (
    <p class="parent-quote muted">
      {quoted || !parent ? text.inReplyTo : text.inReplyToUnshown} <bdi>{quoted && shownText(parent)}</bdi>
    </p>
  );
}
