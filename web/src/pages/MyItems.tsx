import { useLayoutEffect, useState } from "preact/hooks";
import { connectionCount } from "../core/connection";
import type { Refusal } from "../core/errors";
import { forgetHosted, type Hosted, hostedItems, updateHosted } from "../core/hosted";
import type { NodeMessage } from "../core/nodes";
import { read } from "../core/requests";
import { useRedraw, useStore } from "../core/store";
import { type ItemFields, typeOf } from "../items/types";
import { homeStrings as text } from "../strings/home";
import { hostStrings } from "../strings/host";
import { Button } from "../ui/Button";
import { confirmAction } from "../ui/Dialog";
import { Icon } from "../ui/Icon";
import { Badge } from "../ui/notices";

export function ItemLink({ id, title, href }: { id: string; title: string; href: string }) {
  return (
    <a class="item-link grow" href={href}>
      <Icon name={typeOf(id)} />
      <bdi class="grow">{title}</bdi>
      <Badge>{hostStrings.types[typeOf(id)]}</Badge>
    </a>
  );
}

/** Notes the item's title, and whether its key holds. Resolves with whether it still exists. */
async function refresh({ id, hostKey }: Hosted): Promise<boolean> {
  try {
    const { fields } = await read<NodeMessage<ItemFields>>(id, { hostKey });
    updateHosted(hostKey, { title: fields.title, refused: false });
  } catch (error) {
    if ((error as Refusal).reason === "wrongKey") updateHosted(hostKey, { refused: true });
    return (error as Refusal).name !== "NotFound";
  }
  return true;
}

/** A deleted item is left out, but its key is kept: a restored backup could bring it back. */
export function MyItems() {
  const [gone, setGone] = useState<string[]>([]);
  const redraw = useRedraw();
  const connections = useStore(connectionCount);
  useLayoutEffect(() => {
    async function refreshAll() {
      const all = hostedItems();
      const exists = await Promise.all(all.map(refresh));
      setGone(all.filter((_, index) => !exists[index]).map(({ id }) => id));
    }
    if (connections) void refreshAll();
    addEventListener("focus", refreshAll);
    addEventListener("storage", redraw);
    return () => {
      removeEventListener("focus", refreshAll);
      removeEventListener("storage", redraw);
    };
  }, [connections]);

  async function forget(id: string) {
    if (!(await confirmAction(text.forgetTitle, text.forgetConsequence, text.forget))) return;
    forgetHosted(id);
    redraw();
  }

  const items = hostedItems().filter(({ id }) => !gone.includes(id));
  if (!items.length) return null;
  return (
    <section class="stack tight">
      <h2>{text.myRooms}</h2>
      <ul class="card link-list">
        {items.map(({ id, title, refused }) => (
          <li key={id} class="row">
            <ItemLink id={id} title={title} href={`${id}/host`} />
            {refused && <Badge tone="warning">{text.keyRefused}</Badge>}
            <Button look="quiet" size="small" icon="close" label={text.forgetItem(title)} onClick={() => forget(id)} />
          </li>
        ))}
      </ul>
    </section>
  );
}
