import type { Word } from "../../charts/WordCloud";
import { useNode } from "../../core/nodes";
import { write } from "../../core/requests";
import { Chips } from "../../host/Chips";
import { pollHostStrings as text } from "../../strings/pollHost";

interface Review {
  held?: string[];
  hidden?: string[];
  heldCount?: number;
  hiddenCount?: number;
}

export function WordReview({ id, shown }: { id: string; shown: Word[] }) {
  const { held = [], hidden = [], heldCount = 0, hiddenCount = 0 } = useNode<Review>(`${id}/review`).fields ?? {};
  const setState = (state: string) => (word: string) => write("PUT", `/api/polls/${id}/words`, { text: word, state });
  const hide = { icon: "close", label: text.hideWord, run: setState("hidden") } as const;
  return (
    <>
      <Chips
        title={text.heldWords(heldCount)}
        texts={held}
        actions={[{ icon: "check", label: text.approveWord, run: setState("shown") }, hide]}
        urgent
      />
      <Chips title={text.shownWords} texts={shown.map((word) => word.text)} actions={[hide]} />
      <Chips
        title={text.hiddenWords(hiddenCount)}
        texts={hidden}
        actions={[{ icon: "eye", label: text.restoreWord, run: setState("shown") }]}
      />
    </>
  );
}
