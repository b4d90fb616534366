import { BALLOT_TEXT_MOST } from "../../../api/limits";
import { Button } from "../../../ui/Button";
import { Form, TextField } from "../../../ui/fields";
import type { BallotProps } from "../form";
import { text } from "./strings";

export function WordBallot({ current, draft, locked, onDraft, onCast }: BallotProps) {
  const value = (draft ?? current)?.text ?? "";
  if (locked && !value) return null;
  return (
    <Form class="word-ballot" onSubmit={() => onCast({ text: value })}>
      <TextField
        label={text.yourAnswer}
        hideLabel
        placeholder={text.wordExample}
        value={value}
        onChange={(typed) => onDraft({ text: typed })}
        limit={BALLOT_TEXT_MOST}
        disabled={locked}
        required
      />
      {!locked && (
        <Button look="primary" submit>
          {text.send}
        </Button>
      )}
    </Form>
  );
}
