import { useState } from "preact/hooks";
import { useLoaded } from "../core/loading";
import { read } from "../core/requests";
import { base, goTo } from "../core/urls";
import { roomStrings as text } from "../strings/room";
import { Button } from "../ui/Button";
import { Form, TextField } from "../ui/fields";
import { Loading, Notice } from "../ui/notices";
import { TopBar } from "./chrome";
import { ParticipantPage } from "./Participant";

/** Where a room's code or an invite code leads, below the site's root. */
function pathOf({ id, invite }: { id: string; invite?: string }) {
  return id + location.search + (invite ? `#invite=${invite}` : "");
}

const lookUp = (code: string) => read<{ id: string; invite?: string }>("home", { query: "code", code });

export function JoinForm() {
  const [code, setCode] = useState("");
  return (
    <Form class="stack tight join-form" onSubmit={async () => goTo(pathOf(await lookUp(code)))}>
      <TextField label={text.code} hideLabel placeholder={text.codeExample} value={code} onChange={setCode} required />
      <Button look="primary" size="large" submit>
        {text.join}
      </Button>
    </Form>
  );
}

/** Becomes the room's page without another load. The address changes to the room's own, which outlasts its code. */
export function JoinPage({ code }: { code: string }) {
  const { value: id, error } = useLoaded(async () => {
    const found = await lookUp(code);
    history.replaceState(null, "", new URL(pathOf(found), base));
    return found.id;
  }, []);
  if (id) return <ParticipantPage id={id} />;
  return (
    <>
      <TopBar />
      <main class="column">
        {error ? (
          <>
            <h1>{text.joinHeading}</h1>
            <Notice tone="error" icon="warning">
              {error.message}
            </Notice>
            <JoinForm />
          </>
        ) : (
          <Loading />
        )}
      </main>
    </>
  );
}
