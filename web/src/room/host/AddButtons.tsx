import { useState } from "preact/hooks";
import { write } from "../../core/requests";
import { CreateDialog } from "../../host/CreateDialog";
import type { ItemType } from "../../items/types";
import { hostStrings as text } from "../../strings/host";
import { Button } from "../../ui/Button";
import type { IconName } from "../../ui/Icon";

type Choice = keyof typeof text.addChoices;

const ADDABLE: Record<Choice, { icon: IconName; type: ItemType; settings?: Record<string, unknown> }> = {
  poll: { icon: "poll", type: "poll" },
  quiz: { icon: "trophy", type: "poll", settings: { correct: [] } },
  words: { icon: "words", type: "poll", settings: { kind: "words" } },
  board: { icon: "board", type: "board" },
  canvas: { icon: "canvas", type: "canvas" },
};

export function AddButtons({ roomId, onAdded }: { roomId: string; onAdded(id: string): void }) {
  const [adding, setAdding] = useState<Choice>();
  const chosen = adding && ADDABLE[adding];
  async function add(body: object) {
    const { id } = await write<{ id: string }>("POST", `/api/rooms/${roomId}/items`, { type: chosen?.type, ...body });
    setAdding(undefined);
    onAdded(id);
  }
  return (
    <div class="add-buttons" role="group" aria-label={text.addItem}>
      {(Object.keys(ADDABLE) as Choice[]).map((name) => (
        <Button key={name} size="small" icon={ADDABLE[name].icon} onClick={() => setAdding(name)}>
          {text.addChoices[name]}
        </Button>
      ))}
      {chosen && (
        <CreateDialog
          type={chosen.type}
          initialSettings={chosen.settings}
          onCreate={add}
          onClose={() => setAdding(undefined)}
        />
      )}
    </div>
  );
}
