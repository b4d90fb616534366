import { strings } from "../strings/common";
import { pollStrings as text } from "../strings/poll";
import { Button } from "../ui/Button";
import { Empty } from "../ui/notices";

/** A page that was loaded before the server's upgrade can meet a newer form. */
export function UnknownForm({ canReload = true }: { canReload?: boolean }) {
  return (
    <Empty icon="warning" title={text.unknownForm}>
      {canReload && <Button onClick={() => location.reload()}>{strings.reload}</Button>}
    </Empty>
  );
}
