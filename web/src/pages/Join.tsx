import { useState } from "preact/hooks";
import type { Refusal } from "../core/errors";
import { useLoaded } from "../core/loading";
import { read } from "../core/requests";
import { base, goTo } from "../core/urls";
import { passInvite } from "../poll/invite";
import { roomStrings as text } from "../strings/room";
import { Button } from "../ui/Button";
import { Form, TextField } from "../ui/fields";
import { Loading, Notice } from "../ui/notices";
import { TopBar } from "./chrome";
import { ParticipantPage } from "./Participant";

/** The item that a room's code or an invite code leads to. A whole link with such a code does too. */
async function findItem(typed: string): Promise<string> {
  const code = /(?:\/j\/|invite=)([^?&]+)/i.exec(typed)?.[1] ?? typed;
  const { id, invite } = await read<{ id: string; invite?: string }>("home", { query: "code", code }).catch(
    (error: Refusal) => {
      throw error.name === "RateLimited" ? new Error(text.tooManyGuesses) : error;
    },
  );
  if (invite) passInvite(id, invite);
  return id;
}

export function JoinForm() {
  const [code, setCode] = useState("");
  return (
    <Form class="stack tight join-form" onSubmit={async () => goTo(await findItem(code))}>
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
    const found = await findItem(code);
    history.replaceState(null, "", new URL(found + location.search, base));
    return found;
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
