const DOUBLE_TAP_MS = 350;
const DOUBLE_TAP_PX = 16;

const nameOf = (control: Element | null) => `${control?.ariaLabel} ${control?.ariaPressed} ${control?.textContent}`;

/** The second half of a double click or tap is never meant for a control that the first half put in its way. */
export function ignoreStrayClicks() {
  let first: { event: MouseEvent; control: Element | null; name: string } | undefined;
  let byTouch = false;
  addEventListener("pointerdown", (event) => (byTouch = event.pointerType === "touch"), true);
  addEventListener(
    "click",
    (event) => {
      if (!event.detail) return;
      const control = (event.target as Element).closest("button, a");
      const isNear =
        first &&
        event.timeStamp - first.event.timeStamp < DOUBLE_TAP_MS &&
        Math.hypot(event.clientX - first.event.clientX, event.clientY - first.event.clientY) < DOUBLE_TAP_PX;
      const isSecond = byTouch ? isNear : event.detail > 1;
      if (isSecond && control && (control !== first?.control || nameOf(control) !== first.name)) {
        event.preventDefault();
        event.stopPropagation();
      } else {
        first = { event, control, name: nameOf(control) };
      }
    },
    true,
  );
}
