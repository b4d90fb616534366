import { Button } from "../ui/Button";

interface PagerProps {
  /** Absent on the first page. */
  cursor?: string;
  /** Absent on the last page. */
  next?: string;
  labels: { first: string; next: string };
  onTurn(cursor: string | undefined): void;
}

/** Turns the pages of a list whose cursors only lead forward. */
export function Pager({ cursor, next, labels, onTurn }: PagerProps) {
  if (!cursor && !next) return null;
  return (
    <div class="row">
      {cursor && (
        <Button size="small" onClick={() => onTurn(undefined)}>
          {labels.first}
        </Button>
      )}
      {next && (
        <Button size="small" onClick={() => onTurn(next)}>
          {labels.next}
        </Button>
      )}
    </div>
  );
}
