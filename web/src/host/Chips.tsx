import { useRef } from "preact/hooks";
import { Button } from "../ui/Button";
import type { IconName } from "../ui/Icon";

interface ChipsProps {
  title: string;
  texts: string[];
  actions: { icon: IconName; label(text: string): string; run(text: string): unknown }[];
  urgent?: boolean;
}

/** Short texts from the audience, each with a moderator's buttons. New ones go last, so none moves under the pointer. */
export function Chips({ title, texts, actions, urgent }: ChipsProps) {
  const order = useRef<string[]>([]);
  order.current = [...new Set([...order.current.filter((text) => texts.includes(text)), ...texts])];
  if (!texts.length) return null;
  return (
    <section class="stack tight">
      <h3>{title}</h3>
      <ul class={urgent ? "chips urgent" : "chips"}>
        {order.current.map((text) => (
          <li key={text}>
            <bdi>{text}</bdi>
            {actions.map(({ icon, label, run }) => (
              <Button look="quiet" size="small" icon={icon} label={label(text)} onClick={() => run(text)} />
            ))}
          </li>
        ))}
      </ul>
    </section>
  );
}
