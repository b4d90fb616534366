// What a form provides. A poll's `kind` names its form.
import type { ComponentType } from "preact";
import type { View } from "../../items/types";
import type { IconName } from "../../ui/Icon";
import type { Ballot, Draft, Poll, Tally } from "../types";

/** What a form's `index` exports. It is in a participant's first load. */
export interface PollForm {
  icon: IconName;
  /** How to answer, in a sentence or two. */
  instruction(poll: Poll): string;
  /** For a voter, and for a host who enters a paper ballot. */
  Ballot: ComponentType<BallotProps>;
  /** `Ballot` draws the results, so a phone gets no `Results` below it. */
  showsResultsInBallot?: boolean;
  Results: ComponentType<ResultsProps>;
  /** On a stage, `Results` sizes itself. Otherwise it is shrunk until it fits. */
  fillsStage?: boolean;
  /** Only a form that has this can be a quiz. */
  isRight?(choice: number[], correct: number[]): boolean;

  /** For "Check my vote", as are the next three. */
  inWords(ballot: Ballot, poll: Poll): string;
  /** A ballot without whatever the server changes in storing it. */
  folded?(ballot: Ballot): Ballot;
  /** The form's own settings that a tally's signature covers. */
  signedSettings?: (keyof Poll)[];
  /** The members of a tally that its signature leaves out. */
  unsignedFigures?(poll: Poll): (keyof Tally)[];

  /** A dynamic import, which keeps the host's part out of the first load. */
  loadHost(): Promise<{ host: HostForm }>;
}

export interface BallotProps {
  poll: Poll;
  /** The ballot that has been sent, counted or not. */
  current?: Ballot;
  /** What has been ticked or typed since. */
  draft?: Ballot;
  locked: boolean;
  tally?: Tally;
  onDraft(ballot: Ballot): void;
  onCast(ballot: Ballot): void;
}

export interface ResultsProps {
  poll: Poll;
  /** It has only `voters` while the results are withheld. */
  tally: Tally;
  view: View;
  /** They stand beside another round's. */
  compared: boolean;
}

/** What a form's `host` exports. */
export interface HostForm {
  label: string;
  /** A room's console has a button that adds a poll of this form. */
  hasShortcut?: boolean;
  /** Absent if the form has no options. */
  options?: OptionsFormat;
  /** The settings that only this form has. They are cleared when the host picks another. */
  settings?: (keyof Draft)[];
  /** Fields for settings that the first ballot fixes. A quiz doesn't get them. */
  FixedFields?: ComponentType<FieldsProps>;
  /** Fields for settings that can change at any time. */
  FreeFields?: ComponentType<FieldsProps>;
  /** What the server takes for a field that is left empty, where it must be sent in place of null. */
  whenEmpty?(draft: Draft): Draft;
  /** The stored settings that the editor shows differently. */
  asEdited?(poll: Poll): Draft;
  /** A quiz starts in the default form. With several correct answers, a switch with this label changes it to this one. */
  quizSwitch?: string;
  /** A label and a hint for each further file under `api/polls/ID/`. */
  exports?: Record<string, string[]>;
  /** Below the results in the console, for moderators too. */
  Moderation?: ComponentType<{ id: string; tally?: Tally }>;
}

export interface OptionsFormat {
  legend: string;
  hint: string;
  /** Whole lists, by the labels of their buttons. The first fills an empty editor. */
  presets?: Record<string, string[]>;
  /** The numbers of a pasted list are part of its options. */
  keepsNumbers?: boolean;
}

export interface FieldsProps {
  value: Draft;
  set(changes: Draft): void;
}
