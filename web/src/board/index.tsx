import "./board.css";
import { isOnStage, type ItemProps } from "../items/types";
import { Discussion } from "./Discussion";
import { Display } from "./Display";
import { Moderator } from "./Moderator";
import type { Board } from "./types";
import { useNewVisit, VisitContext } from "./visit";

export { CreateFields } from "./settings";

function Visited({ id, item: board, view }: ItemProps<Board>) {
  const visit = useNewVisit(id, board, view === "host");
  return (
    <VisitContext.Provider value={visit}>
      <div class={`stack board board-${view}`}>{visit.moderates ? <Moderator /> : <Discussion />}</div>
    </VisitContext.Provider>
  );
}

export function Item(props: ItemProps<Board>) {
  return isOnStage(props.view) ? <Display {...props} /> : <Visited {...props} />;
}
