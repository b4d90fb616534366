import { useState } from "preact/hooks";
import { write } from "../../core/requests";
import { CreateDialog } from "../../host/CreateDialog";
import type { ItemType } from "../../items/types";
import { hostFormOf, KINDS } from "../../poll/forms/lookup";
import { FORMS } from "../../poll/forms/registry";
import { hostStrings as text } from "../../strings/host";
import { Button } from "../../ui/Button";
import type { IconName } from "../../ui/Icon";

interface Addable {
  label: string;
  icon: IconName;
  type: ItemType;
  settings?: Record<string, unknown>;
}

const addables = (): Addable[] => [
  { label: text.addChoices.poll, icon: "poll", type: "poll" },
  { label: text.addChoices.quiz, icon: "trophy", type: "poll", settings: { correct: [] } },
  ...KINDS.flatMap((kind): Addable[] => {
    const { label, hasShortcut } = hostFormOf({ kind });
    return hasShortcut ? [{ label, icon: FORMS[kind].icon, type: "poll", settings: { kind } }] : [];
  }),
  { label: text.addChoices.board, icon: "board", type: "board" },
  { label: text.addChoices.canvas, icon: "canvas", type: "canvas" },
];

export function AddButtons({ roomId, onAdded }: { roomId: string; onAdded(id: string): void }) {
  const [chosen, setChosen] = useState<Addable>();
  async function add(body: object) {
    const { id } = await write<{ id: string }>("POST", `/api/rooms/${roomId}/items`, { type: chosen?.type, ...body });
    setChosen(undefined);
    onAdded(id);
  }
  return (
    <div class="add-buttons" role="group" aria-label={text.addItem}>
      {addables().map((addable) => (
        <Button key={addable.label} size="small" icon={addable.icon} onClick={() => setChosen(addable)}>
          {addable.label}
        </Button>
      ))}
      {chosen && (
        <CreateDialog
          type={chosen.type}
          initialSettings={chosen.settings}
          onCreate={add}
          onClose={() => setChosen(undefined)}
        />
      )}
    </div>
  );
}
