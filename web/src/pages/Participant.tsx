import { refusal } from "../core/errors";
import { useNode } from "../core/nodes";
import { Absent, ParticipantItem } from "../items/mount";
import type { ItemFields } from "../items/types";
import { RoomParticipant } from "../room/Participant";
import { asRoom } from "../room/types";
import { TopBar, usePageTitle } from "./chrome";
import { HeadCount, useHeadCount } from "./HeadCount";

export function ParticipantPage({ id }: { id: string }) {
  const node = useNode<ItemFields>(id);
  const headCount = useHeadCount(id, "audience");
  const item = node.fields;
  const room = asRoom(item);
  usePageTitle(item?.title);
  return (
    <>
      <TopBar title={room?.title}>
        <HeadCount count={headCount} />
      </TopBar>
      <main class="column">
        {room ? (
          <RoomParticipant id={id} room={room} />
        ) : item ? (
          <ParticipantItem id={id} item={item} />
        ) : (
          <Absent node={node} id={id} />
        )}
      </main>
    </>
  );
}

export function MissingPage() {
  return (
    <>
      <TopBar />
      <main class="column">
        <Absent node={{ error: refusal({ name: "NotFound" }) }} />
      </main>
    </>
  );
}
