import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button } from "../ui/Button";
import type { IconName } from "../ui/Icon";

interface ChipsProps {
  title: string;
  texts: string[];
  actions: { icon: IconName; label(text: string): string; run(text: string): unknown }[];
  urgent?: boolean;
}

const GAP_KEPT_MS = 1000;

/**
 * Short texts from the audience, each with a moderator's buttons. None moves under the pointer: new ones go last, and
 * one that has gone leaves a gap until the pointer is elsewhere.
 */
export function Chips({ title, texts, actions, urgent }: ChipsProps) {
  const [kept, setKept] = useState(texts);
  const order = [...new Set([...kept, ...texts])];
  const section = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    setKept(order);
    if (order.length === texts.length) return;
    const timer = setInterval(() => {
      if (section.current?.matches(":hover")) return;
      clearInterval(timer);
      setKept(order.filter((text) => texts.includes(text)));
    }, GAP_KEPT_MS);
    return () => clearInterval(timer);
  }, [JSON.stringify(texts)]);
  if (!order.length) return null;
  return (
    <section ref={section} class="stack tight">
      <h3>{title}</h3>
      <ul class={urgent ? "chips urgent" : "chips"}>
        {order.map((text) => (
          <li key={text} class={texts.includes(text) ? undefined : "gone"}>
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
