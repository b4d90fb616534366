const PATHS = {
  check: "M5 12.5l4.5 4.5L19 7.5",
  close: "M6 6l12 12M18 6L6 18",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  up: "M6 15l6-6 6 6",
  down: "M6 9l6 6 6-6",
  previous: "M15 6l-6 6 6 6",
  next: "M9 6l6 6-6 6",
  send: "M12 19V5M6 11l6-6 6 6",
  reply: "M9 7l-5 5 5 5M4 12h11a5 5 0 015 5v1",
  edit: "M4 20l1-4L16.5 4.5l3 3L8 19zM14 7l3 3",
  trash: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13M10 11v5M14 11v5",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  share: "M12 15V4M8 8l4-4 4 4M5 13v7h14v-7",
  eye: "M2 12s4-7 10-7 10 7 10 7-4 7-10 7S2 12 2 12zM12 9a3 3 0 100 6 3 3 0 000-6z",
  eyeOff: "M2 12s4-7 10-7 10 7 10 7-4 7-10 7S2 12 2 12zM4 4l16 16",
  lock: "M5 11h14v9H5zM8 11V8a4 4 0 018 0v3",
  unlock: "M5 11h14v9H5zM8 11V8a4 4 0 017.5-2",
  key: "M8 11a4.5 4.5 0 100 9 4.5 4.5 0 000-9zM11.5 12.5L20 4M16 8l3 3",
  shield: "M12 3l8 3v6c0 4.5-3.5 7.5-8 9-4.5-1.5-8-4.5-8-9V6zM8.5 12l2.5 2.5 4.5-5",
  people:
    "M9 4a3.5 3.5 0 100 7 3.5 3.5 0 000-7zM2.5 20a6.5 6 0 0113 0M16 4.5a3.5 3.5 0 010 6M18 14.5c2 1 3.5 3 3.5 5.5",
  clock: "M12 3a9 9 0 100 18 9 9 0 000-18zM12 7v5l3 2",
  play: "M7 4.5v15L19 12z",
  again: "M20 12a8 8 0 11-2.5-5.8M18 2.5v4h-4",
  screen: "M3 4h18v12H3zM8 20h8M12 16v4",
  settings: "M4 7h9M17 7h3M4 17h3M11 17h9M15 4.5v5M9 14.5v5",
  more: "M5 11.5v1M12 11.5v1M19 11.5v1",
  flag: "M5 21V4h13l-3 4.5 3 4.5H5",
  pin: "M9 3h6l-1 7 4 4H6l4-4zM12 14v7",
  star: "M12 3l2.8 5.9 6.2.8-4.6 4.4 1.2 6.4-5.6-3.1-5.6 3.1 1.2-6.4L3 9.7l6.2-.8z",
  trophy: "M7 4h10v5a5 5 0 01-10 0zM7 6H3.5c0 3 1.5 5 4 5M17 6h3.5c0 3-1.5 5-4 5M12 14v6M8 20h8",
  warning: "M12 4L2.5 20h19zM12 10v4M12 17v.1",
  theme: "M20 14.5A8.5 8.5 0 019.5 4 8.5 8.5 0 1020 14.5z",
  expand: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  keyboard: "M3 6h18v12H3zM7 10h.1M12 10h.1M17 10h.1M8 14h8",
  poll: "M5 20v-8M12 20V4M19 20V9",
  checklist: "M3 7l2 2 4-4M3 17l2 2 4-4M13 7h8M13 17h8",
  sorted: "M4 6h16M4 12h11M4 18h6",
  slider: "M3 12h10M19 12h2M16 9a3 3 0 100 6 3 3 0 000-6z",
  cloud: "M7 19a4.5 4.5 0 01-.5-9 6 6 0 0111.5 1 4 4 0 01-.5 8z",
  board: "M4 4h16v12H10l-6 4.5zM8 8.5h8M8 12h5",
  canvas: "M4 4h16v16H4zM4 9.3h16M4 14.7h16M9.3 4v16M14.7 4v16",
  room: "M3 18a9 9 0 0118 0M8 18a4 4 0 018 0",
  dropper: "M11 7l6 6M13 9l4.5-4.5a1.5 1.5 0 012 2L15 11l-8 8-3 1 1-3z",
};

export type IconName = keyof typeof PATHS;

/** Decoration only: the control around it carries the label. */
export function Icon({ name }: { name: IconName }) {
  return (
    <svg class={`icon icon-${name}`} viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
