import { useNode } from "../core/nodes";
import { isJoinable } from "../items/damage";
import type { ItemFields } from "../items/types";
import { usePageTitle } from "../pages/chrome";
import { HeadCount, useHeadCount } from "../pages/HeadCount";
import { SimulatedBadge } from "../room/SimulatedBadge";
import { asRoom } from "../room/types";
import { JoinCode } from "./Joining";
import { sceneOf } from "./Scene";
import "./overlay.css";

/** For a stream or another site's frame. When it has nothing to show, it is wholly transparent. */
export function OverlayPage({ id }: { id: string }) {
  const item = useNode<ItemFields>(id).fields;
  const room = asRoom(item);
  const headCount = useHeadCount(id, "crew");
  usePageTitle(item?.title);
  if (!item || room?.blank) return <main class="overlay" />;
  const scene = sceneOf(id, item, "overlay");
  return (
    <main class="overlay">
      <div class={scene ? "overlay-card" : "overlay-card slim"}>
        {scene}
        <div class="overlay-join">
          {isJoinable(item) && <JoinCode id={id} code={room?.code} />}
          <SimulatedBadge room={room} />
          <HeadCount count={headCount} />
        </div>
      </div>
    </main>
  );
}
