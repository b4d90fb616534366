import { useContext, useState } from "preact/hooks";
import { hostKey } from "../core/connection";
import { hostPath } from "../core/hosted";
import { serverFacts } from "../core/server";
import { useStore } from "../core/store";
import { isJoinable } from "../items/damage";
import type { ItemFields } from "../items/types";
import { asRoom } from "../room/types";
import { JoinCode, LoopbackNotice, QrCode, useJoinLink } from "../stage/Joining";
import { hostStrings as text } from "../strings/host";
import { CopyField } from "../ui/CopyField";
import { Segments } from "../ui/fields";
import { IsHost } from "./role";

export function AudienceLink({ id, code }: { id: string; code?: string }) {
  const link = useJoinLink(id);
  return (
    <>
      <LoopbackNotice />
      <div class="share-code">
        <QrCode id={id} />
        {code && <JoinCode id={id} code={code} />}
      </div>
      <CopyField label={text.audienceLink} value={link} />
    </>
  );
}

/** The host link is on a tab of its own, so that it isn't on screen when the audience's link is. */
export function SharePanel({ id, item }: { id: string; item: ItemFields }) {
  const { audience, screens, host } = text.shareTabs;
  const tabs: Record<string, string> = {
    ...(isJoinable(item) && { audience }),
    screens,
    ...(useContext(IsHost) && { host }),
  };
  const [picked, setTab] = useState("audience");
  const tab = picked in tabs ? picked : "screens";
  const { url } = useStore(serverFacts);
  const overlay = `${url}${id}/overlay`;
  return (
    <>
      <Segments label={text.share} value={tab} onChange={setTab} choices={tabs} />
      {tab === "audience" && <AudienceLink id={id} code={asRoom(item)?.code} />}
      {tab === "screens" && (
        <>
          <CopyField label={text.projectorLink} hint={text.projectorHint} value={`${url}${id}/present`} />
          <CopyField label={text.overlayLink} hint={text.overlayHint} value={overlay} />
          <CopyField
            label={text.embedCode}
            value={`<iframe src="${overlay}" title="Plenum" width="960" height="540" style="border:0"></iframe>`}
          />
        </>
      )}
      {tab === "host" && (
        <CopyField label={text.hostLink} hint={text.hostLinkHint} value={url + hostPath(id, hostKey() ?? "")} />
      )}
    </>
  );
}
