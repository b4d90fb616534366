import type * as api from "../../../api/schemas";
import { useNode } from "../../../core/nodes";
import { write } from "../../../core/requests";
import { Chips } from "../../../host/Chips";
import type { Tally } from "../../types";
import { text } from "./hostStrings";

type Review = api.Review;

export function WordReview({ id, tally }: { id: string; tally?: Tally }) {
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
      <Chips title={text.shownWords} texts={tally?.words?.map((word) => word.text) ?? []} actions={[hide]} />
      <Chips
        title={text.hiddenWords(hiddenCount)}
        texts={hidden}
        actions={[{ icon: "eye", label: text.restoreWord, run: setState("shown") }]}
      />
    </>
  );
}
