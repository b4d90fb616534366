// Written by scripts/generate, from the fields that the server declares.
export type paths = Record<string, never>;
export type webhooks = Record<string, never>;
export interface components {
  schemas: {
    Server: {
      version: string;
      /** @description the base of links */
      url: string;
      /** @description whether other devices can use that */
      reachable: boolean;
      /** @description signs tallies */
      key: string;
      anyoneCreates: boolean;
      /** @description in ms since 1970 */
      now: number;
    };
    Poll: {
      /** @enum {string} */
      type: "poll";
      /** Format: date-time */
      createdAt: string;
      title: string;
      /** @description lists it on the home page, and shows its changes on the open channels */
      public: boolean;
      /** @description `false` shuts out identities made from now on */
      newVoters?: boolean;
      /** @description how many voters may take part from one address */
      maxVotersPerAddress?: number;
      /** @description its room has run it again */
      replaced?: boolean;
      /** @description why the server has set it aside */
      damaged?: string;
      /** @description at least two, of which no two look the same, unless the kind has none */
      options: string[];
      /**
       * @description the form of the question
       * @enum {string}
       */
      kind: "single" | "multiple" | "ranked" | "scale" | "words";
      /** @description for `multiple` */
      minChoices?: number;
      /** @description for `multiple`; by default, the number of options */
      maxChoices?: number;
      /**
       * @description for `ranked`
       * @enum {string}
       */
      method?: "irv" | "schulze";
      /** @description for `words`: `true` holds each word until it is shown, also those sent earlier */
      approval?: boolean;
      /**
       * @description what has one ballot
       * @enum {string}
       */
      voting: "device" | "address" | "invite" | "relay";
      /** @description whether a new ballot replaces the voter's old one. If not, it is a `Conflict` */
      changeable: boolean;
      /**
       * @description who sees them, and when
       * @enum {string}
       */
      results: "live" | "afterVote" | "afterClose" | "hidden";
      /** Format: date-time */
      closesAt?: string;
      closed: boolean;
      /** @description overrides `results` for now */
      revealed?: boolean;
      /** @description rises when a frozen setting changes or a seal is lifted */
      wording?: number;
      /** @description the version of the rules of counting, unless it is the first */
      counting?: number;
      /** @description the right options, which make it a quiz */
      correct?: number[];
      /** @description for a quiz: it closes this long after it is shown */
      timerSeconds?: number;
      /** @description it has `correct` */
      quiz?: boolean;
      /** @description of a quiz: the room that scores it */
      room?: string;
      /**
       * Format: date-time
       * @description of a quiz: when its clock began to run
       */
      startedAt?: string;
    };
    Runoff: {
      winner: number | null;
      rounds: number[][];
      eliminated: number[];
      ties: {
        round: number;
        options: number[];
        /** @enum {string} */
        by: "earlierRound" | "listOrder";
      }[];
    };
    Schulze: {
      winner: number | null;
      pairwise: number[][];
      tied: number[];
    };
    Word: {
      text: string;
      count: number;
    };
    Tally: {
      /** @description people with a current ballot: the denominator of every share */
      voters: number;
      /** @description one for each option. Of a ranking, only the first choice counts here */
      counts?: number[];
      /** @description current ballots that were relayed */
      relayed?: number;
      /** @description the log's length */
      size?: number;
      /** @description the log's Merkle root, in hex */
      root?: string;
      /** @description the poll is closed and the count covers every ballot */
      final?: boolean;
      /** @description Ed25519 in hex. Missing until the tabulator has seen the poll, its new wording or its reopening */
      signature?: string;
      /** @description `true` if a host has approved each text that is listed */
      approved?: boolean;
      /** @description `ranked`: the winner by the poll's `method`, once there is a ballot */
      winner?: number;
      /** @description `ranked`: the options that would each win under some order of the list, if there are several. Then `winner` is only the one that this order gives */
      tied?: number[];
      /** @description `ranked`: the instant runoff */
      irv?: components["schemas"]["Runoff"];
      /** @description `ranked`: the Schulze method */
      schulze?: components["schemas"]["Schulze"];
      /** @description `scale`, once there is a ballot, if every step has a worth */
      mean?: number;
      /** @description `scale`, once there is a ballot, if every step has a worth */
      median?: number;
      /** @description `words`: the top 200, largest first, then earliest */
      words?: components["schemas"]["Word"][];
      /** @description `words`: current ballots whose word is held or hidden */
      withheld?: number;
      /** @description of an invite poll: how many codes were `issued` and `revoked` */
      invites?: {
        issued: number;
        revoked: number;
      };
    };
    Review: {
      held: string[];
      hidden: string[];
      heldCount: number;
      hiddenCount: number;
    };
    WithheldWord: {
      text: string;
      /** @enum {string} */
      state: "held" | "hidden";
    };
    Board: {
      /** @enum {string} */
      type: "board";
      /** Format: date-time */
      createdAt: string;
      title: string;
      /** @description lists it on the home page, and shows its changes on the open channels */
      public: boolean;
      /** @description `false` shuts out identities made from now on */
      newVoters?: boolean;
      /** @description how many voters may take part from one address */
      maxVotersPerAddress?: number;
      /** @description its room has run it again */
      replaced?: boolean;
      /** @description why the server has set it aside */
      damaged?: string;
      /** @description `true` holds new and edited posts until a moderator approves them. Not for a public board */
      approval: boolean;
      /** @description with `true`, voters' posts, edits and votes get `Closed` */
      locked: boolean;
      /** @description the least time between one voter's posts; an earlier one gets `Cooldown` */
      slowModeSeconds: number;
      /** @description the ids of the pinned posts */
      pinned: string[];
    };
    Post: {
      text?: string;
      name?: string;
      /** @enum {string} */
      status: "visible" | "held" | "removed" | "deleted";
      /** Format: date-time */
      createdAt: string;
      /** @description only on a reply */
      parent?: string;
      author?: string;
      /** Format: date-time */
      editedAt?: string;
      /** @description one more with each edit */
      version?: number;
      /** @description the `version` at which the text last changed */
      textVersion?: number;
      approved?: boolean;
      pinned?: boolean;
      answered?: boolean;
      locked?: boolean;
      byHost?: boolean;
    };
    PostTally: {
      up: number;
      down: number;
      score: number;
      /** @description visible and direct */
      replies: number;
      /** @description visible, at any depth */
      comments: number;
    };
    BoardTally: {
      posts: number;
      comments: number;
    };
    PostListing: {
      ids: string[];
      more: boolean;
    };
    BoardBanChanges: {
      changes: number;
    };
    Canvas: {
      /** @enum {string} */
      type: "canvas";
      /** Format: date-time */
      createdAt: string;
      title: string;
      /** @description lists it on the home page, and shows its changes on the open channels */
      public: boolean;
      /** @description `false` shuts out identities made from now on */
      newVoters?: boolean;
      /** @description how many painters may come from one address. The default holds only while there is a cooldown */
      maxVotersPerAddress?: number;
      /** @description its room has run it again */
      replaced?: boolean;
      /** @description why the server has set it aside */
      damaged?: string;
      width: number;
      height: number;
      /** @description between one painter's pixels. A change also holds for those already waiting */
      cooldownSeconds: number;
      /** @description without one, any colour will do. Painted pixels outlast a change */
      palette?: string[];
      /** @description `true` freezes the canvas */
      closed: boolean;
      /** @description how many painters are banned */
      bans: number;
      /** @description how many are under way */
      rollbacks: number;
      /** @description rises with each ban, lifting or rollback */
      banRevision?: number;
    };
    Pixels: {
      [key: string]: string | null;
    };
    AgendaEntry: {
      /** Format: item-id */
      id: string;
      type: string;
      shown: boolean;
      round: number;
      /**
       * Format: item-id
       * @description the round before
       */
      previous?: string;
      /** @description it was shown, and is hidden now */
      withdrawn?: boolean;
    };
    Room: {
      /** @enum {string} */
      type: "room";
      /** Format: date-time */
      createdAt: string;
      title: string;
      /** @description lists it on the home page, and shows its changes on the open channels */
      public: boolean;
      /** @description `false` shuts out identities made from now on */
      newVoters?: boolean;
      /** @description how many voters from one address may take a nickname */
      maxVotersPerAddress?: number;
      /** @description its room has run it again */
      replaced?: boolean;
      /** @description why the server has set it aside */
      damaged?: string;
      /** @description `true` holds each nickname until it is approved */
      approval: boolean;
      /** @description `true` marks the room's pages as having a simulated audience */
      simulated?: boolean;
      /**
       * Format: item-id
       * @description the item that the show is on
       */
      current?: string;
      /**
       * @description what the projector shows
       * @enum {string}
       */
      screen: "join" | "item" | "leaderboard";
      /** @description `true` blanks the projector and the overlay */
      blank: boolean;
      /** @description the join code */
      code: string;
      /** @description those that are shown, in order */
      items: components["schemas"]["AgendaEntry"][];
      /** @description it has a quiz */
      wantsNicknames?: boolean;
      /** @description a quiz has been shown */
      hasQuiz?: boolean;
    };
    IssuedKey: {
      serial: number;
      /** @enum {string} */
      role: "moderator" | "relay";
      label: string;
    };
    RoomConsole: {
      items: components["schemas"]["AgendaEntry"][];
      /**
       * Format: item-id
       * @description the item that the show had reached, if `current` was hidden or deleted
       */
      place?: string;
      /** @description for the host only */
      keys?: components["schemas"]["IssuedKey"][];
    };
    LeaderboardRow: {
      player: string;
      /** @description absent while it is held or hidden */
      nickname?: string;
      approved: boolean;
      score: number;
      correct: number;
      rank: number;
    };
    Leaderboard: {
      /** @description scored so far */
      quizzes: number;
      /** @description who answered one of them */
      players: number;
      top: components["schemas"]["LeaderboardRow"][];
    };
    RoomPlayers: {
      /** @description of nicknames */
      count: number;
      /** @description neither approved nor hidden */
      waiting: number;
      pending: string[];
    };
    PlayerName: {
      nickname?: string;
      /** @enum {string} */
      state?: "pending" | "approved" | "hidden";
    };
    Home: Record<string, never>;
    HomeEntry: {
      type: string;
      title: string;
      /** Format: date-time */
      createdAt: string;
      /** Format: date-time */
      usedAt: string;
    };
    HomeListing: {
      ids: string[];
      items: {
        id: string;
        type: string;
        title: string;
        /** Format: date-time */
        createdAt: string;
      }[];
    };
    NodeMessage: {
      id: string;
      seq: number;
      snapshot: boolean;
      fields?:
        | components["schemas"]["Poll"]
        | components["schemas"]["Tally"]
        | components["schemas"]["Review"]
        | components["schemas"]["WithheldWord"]
        | components["schemas"]["Board"]
        | components["schemas"]["Post"]
        | components["schemas"]["PostTally"]
        | components["schemas"]["BoardTally"]
        | components["schemas"]["PostListing"]
        | components["schemas"]["BoardBanChanges"]
        | components["schemas"]["Canvas"]
        | components["schemas"]["Pixels"]
        | components["schemas"]["Room"]
        | components["schemas"]["RoomConsole"]
        | components["schemas"]["Leaderboard"]
        | components["schemas"]["RoomPlayers"]
        | components["schemas"]["PlayerName"]
        | components["schemas"]["Home"]
        | components["schemas"]["HomeEntry"]
        | components["schemas"]["HomeListing"];
      /** @description in place of the fields of a canvas's pixels: the URL to load them from */
      image?: string;
    };
    Ballot: {
      /** @description options, counted from 0 */
      choice?: number[];
      text?: string;
      relayed?: boolean;
    };
    Receipt: {
      /** @description the ballot's place in the log */
      index: number;
      /** @description the voter's pseudonym in this poll */
      voter: string;
    };
    PollMe: {
      ballot: components["schemas"]["Ballot"] | null;
      receipt: components["schemas"]["Receipt"] | null;
      seq: number;
    };
    BoardMe: {
      /** @description those that count, by post */
      votes: {
        [key: string]: number;
      };
      /** @description for posts that have a `textVersion`, the one that the caller voted on */
      votedOn: {
        [key: string]: number;
      };
      /** @description the caller's own, newest first */
      posts: string[];
      held: string[];
      banned: boolean;
      /** Format: date-time */
      nextPostAt?: string;
      seq: number;
    };
    CanvasMe: {
      painter: string;
      banned: boolean;
      paintedAtMs: number | null;
      readyAtMs: number | null;
      retryAfterMs: number;
      seq: number;
    };
    RoomMe: {
      player: string;
      /** @description one of their nicknames was hidden or erased, so the next is held */
      needsApproval?: boolean;
      nickname?: string;
      /** @enum {string} */
      state?: "pending" | "approved" | "hidden";
      seq: number;
    };
    NewPoll: {
      title: string;
      /** @description lists it on the home page, and shows its changes on the open channels */
      public?: boolean;
      /** @description `false` shuts out identities made from now on */
      newVoters?: boolean;
      /** @description how many voters may take part from one address */
      maxVotersPerAddress?: number | null;
      /** @description at least two, of which no two look the same, unless the kind has none */
      options?: string[];
      /**
       * @description the form of the question
       * @enum {string}
       */
      kind?: "single" | "multiple" | "ranked" | "scale" | "words";
      /** @description for `multiple` */
      minChoices?: number;
      /** @description for `multiple`; by default, the number of options */
      maxChoices?: number;
      /**
       * @description for `ranked`
       * @enum {string}
       */
      method?: "irv" | "schulze";
      /** @description for `words`: `true` holds each word until it is shown, also those sent earlier */
      approval?: boolean;
      /**
       * @description what has one ballot
       * @enum {string}
       */
      voting?: "device" | "address" | "invite" | "relay";
      /** @description whether a new ballot replaces the voter's old one. If not, it is a `Conflict` */
      changeable?: boolean;
      /**
       * @description who sees them, and when
       * @enum {string}
       */
      results?: "live" | "afterVote" | "afterClose" | "hidden";
      closesAt?: string | null;
      /** @description the right options, which make it a quiz */
      correct?: number[] | null;
      /** @description for a quiz: it closes this long after it is shown */
      timerSeconds?: number | null;
    };
    Created: {
      /** Format: item-id */
      id: string;
      /** @description controls the item. Keep it secret */
      hostKey: string;
      /** @description the page where people take part */
      url: string;
    };
    PollChange: {
      title?: string;
      /** @description `false` shuts out identities made from now on */
      newVoters?: boolean;
      /** @description how many voters may take part from one address */
      maxVotersPerAddress?: number | null;
      /** @description at least two, of which no two look the same, unless the kind has none */
      options?: string[];
      /**
       * @description the form of the question
       * @enum {string}
       */
      kind?: "single" | "multiple" | "ranked" | "scale" | "words";
      /** @description for `multiple` */
      minChoices?: number;
      /** @description for `multiple`; by default, the number of options */
      maxChoices?: number;
      /**
       * @description for `ranked`
       * @enum {string}
       */
      method?: "irv" | "schulze";
      /** @description for `words`: `true` holds each word until it is shown, also those sent earlier */
      approval?: boolean;
      /**
       * @description what has one ballot
       * @enum {string}
       */
      voting?: "device" | "address" | "invite" | "relay";
      /** @description whether a new ballot replaces the voter's old one. If not, it is a `Conflict` */
      changeable?: boolean;
      /**
       * @description who sees them, and when
       * @enum {string}
       */
      results?: "live" | "afterVote" | "afterClose" | "hidden";
      closesAt?: string | null;
      closed?: boolean;
      /** @description overrides `results` for now */
      revealed?: boolean | null;
      /** @description the right options, which make it a quiz */
      correct?: number[] | null;
      /** @description for a quiz: it closes this long after it is shown */
      timerSeconds?: number | null;
    };
    NewBallot: {
      /** @description options, counted from 0 */
      choice?: number[];
      text?: string;
      /** @description with a host key or a relay key: any name for the person */
      voter?: string;
      /** @description the poll's `wording` as the voter saw it, or 0 if it has none. A ballot for another is a `Conflict` */
      wording?: number;
      /** @description with `false`, it is a `Conflict` if the voter has any ballot already */
      replace?: boolean;
      /** @description a code, in an invite poll */
      invite?: string;
      /** @description the poll's `room`, if it has one */
      room?: string;
    };
    NewInvites: {
      count: number;
    };
    InclusionProof: {
      index: number;
      size: number;
      root: string;
      leaf: string;
      proof: string[];
    };
    ConsistencyProof: {
      from: number;
      to: number;
      fromRoot: string;
      toRoot: string;
      proof: string[];
    };
    InviteTotals: {
      issued: number;
      revoked: number;
      used: number;
    };
    InviteCode: {
      number: number;
      code: string;
      revoked: boolean;
    };
    InvitePage: {
      codes: components["schemas"]["InviteCode"][];
    };
    NewBoard: {
      title: string;
      /** @description lists it on the home page, and shows its changes on the open channels */
      public?: boolean;
      /** @description `false` shuts out identities made from now on */
      newVoters?: boolean;
      /** @description how many voters may take part from one address */
      maxVotersPerAddress?: number | null;
      /** @description `true` holds new and edited posts until a moderator approves them. Not for a public board */
      approval?: boolean;
      /** @description with `true`, voters' posts, edits and votes get `Closed` */
      locked?: boolean;
      /** @description the least time between one voter's posts; an earlier one gets `Cooldown` */
      slowModeSeconds?: number;
    };
    BoardChange: {
      title?: string;
      /** @description `false` shuts out identities made from now on */
      newVoters?: boolean;
      /** @description how many voters may take part from one address */
      maxVotersPerAddress?: number | null;
      /** @description `true` holds new and edited posts until a moderator approves them. Not for a public board */
      approval?: boolean;
      /** @description with `true`, voters' posts, edits and votes get `Closed` */
      locked?: boolean;
      /** @description the least time between one voter's posts; an earlier one gets `Cooldown` */
      slowModeSeconds?: number;
    };
    NewPost: {
      text: string;
      name?: string | null;
      /** @description the id of the post that it replies to */
      parent?: string;
    };
    PostChange: {
      text?: string;
      name?: string | null;
      approved?: boolean;
      removed?: boolean;
      pinned?: boolean;
      answered?: boolean;
      locked?: boolean;
      /** @description the post's, as the sender read it. If its author has changed it since, this is a `Conflict` */
      version?: number;
    };
    CountedPost: {
      id: string;
      text?: string;
      name?: string;
      /** @enum {string} */
      status: "visible" | "held" | "removed" | "deleted";
      /** Format: date-time */
      createdAt: string;
      /** @description only on a reply */
      parent?: string;
      author?: string;
      /** Format: date-time */
      editedAt?: string;
      /** @description one more with each edit */
      version?: number;
      /** @description the `version` at which the text last changed */
      textVersion?: number;
      approved?: boolean;
      pinned?: boolean;
      answered?: boolean;
      locked?: boolean;
      byHost?: boolean;
      tally: components["schemas"]["PostTally"];
    };
    PostPage: {
      /** @description unless `only` is given */
      posts?: components["schemas"]["CountedPost"][];
      /** @description with `only=ids` */
      ids?: string[];
      next: string | null;
      /** @description the first page's order is no longer known */
      reordered?: boolean;
      seq?: number;
    };
    BoardBan: {
      post: string;
      author: string;
      name?: string;
    };
    NewCanvas: {
      title: string;
      /** @description lists it on the home page, and shows its changes on the open channels */
      public?: boolean;
      /** @description `false` shuts out identities made from now on */
      newVoters?: boolean;
      /** @description how many painters may come from one address. The default holds only while there is a cooldown */
      maxVotersPerAddress?: number | null;
      width?: number;
      height?: number;
      /** @description between one painter's pixels. A change also holds for those already waiting */
      cooldownSeconds?: number;
      /** @description without one, any colour will do. Painted pixels outlast a change */
      palette?: string[] | null;
      /** @description `true` freezes the canvas */
      closed?: boolean;
    };
    CanvasChange: {
      title?: string;
      /** @description `false` shuts out identities made from now on */
      newVoters?: boolean;
      /** @description how many painters may come from one address. The default holds only while there is a cooldown */
      maxVotersPerAddress?: number | null;
      /** @description between one painter's pixels. A change also holds for those already waiting */
      cooldownSeconds?: number;
      /** @description without one, any colour will do. Painted pixels outlast a change */
      palette?: string[] | null;
      /** @description `true` freezes the canvas */
      closed?: boolean;
    };
    NewPixel: {
      x: number;
      y: number;
      /** Format: color */
      color: string;
    };
    Painted: {
      seq: number;
      paintedAtMs: number;
      readyAtMs: number;
    };
    NewFill: {
      x: number;
      y: number;
      width: number;
      height: number;
      /** @description `null` erases */
      color: string | null;
    };
    Filled: {
      seq: number;
      pixels: number;
    };
    CanvasBan: {
      /** Format: painter */
      painter: string;
      banned?: boolean;
      /** @description undoes all their pixels */
      rollBack?: boolean;
    };
    PixelChange: {
      color: string | null;
      painter: string | null;
      index: number;
      /** @enum {string} */
      action: "paint" | "fill" | "rollback";
      /** Format: date-time */
      at: string;
      undone: boolean;
    };
    PixelHistory: {
      color: string | null;
      painter: string | null;
      history: components["schemas"]["PixelChange"][];
      /** @description leads from one page to the next */
      cursor?: string;
      seq: number;
    };
    CanvasBans: {
      painters: string[];
      /** @description leads from one page to the next */
      cursor?: string;
      seq: number;
    };
    NewRoom: {
      title: string;
      /** @description lists it on the home page, and shows its changes on the open channels */
      public?: boolean;
      /** @description `false` shuts out identities made from now on */
      newVoters?: boolean;
      /** @description how many voters from one address may take a nickname */
      maxVotersPerAddress?: number | null;
      /** @description `true` holds each nickname until it is approved */
      approval?: boolean;
      /** @description `true` marks the room's pages as having a simulated audience */
      simulated?: boolean;
    };
    CreatedRoom: {
      /** Format: item-id */
      id: string;
      /** @description controls the item. Keep it secret */
      hostKey: string;
      /** @description the page where people take part */
      url: string;
      code: string;
      joinUrl: string;
    };
    RoomOrigin: {
      /** @description the item that the show is on */
      current?: string | null;
      /**
       * @description what the projector shows
       * @enum {string}
       */
      screen?: "join" | "item" | "leaderboard";
      /** @description `true` blanks the projector and the overlay */
      blank?: boolean;
    };
    RoomChange: {
      title?: string;
      /** @description `false` shuts out identities made from now on */
      newVoters?: boolean;
      /** @description how many voters from one address may take a nickname */
      maxVotersPerAddress?: number | null;
      /** @description `true` holds each nickname until it is approved */
      approval?: boolean;
      /** @description the item that the show is on */
      current?: string | null;
      /**
       * @description what the projector shows
       * @enum {string}
       */
      screen?: "join" | "item" | "leaderboard";
      /** @description `true` blanks the projector and the overlay */
      blank?: boolean;
      /** @description what the sender last saw. If one differs now, nothing changes */
      from?: components["schemas"]["RoomOrigin"];
      /** @description shows these without moving to them */
      show?: string[];
      /** @description makes these secret again */
      hide?: string[];
      /** @description every item once, in the new order */
      order?: string[];
    };
    NewRoomItem:
      | {
          /** @enum {string} */
          type: "poll";
          shown?: boolean;
          title: string;
          /** @description lists it on the home page, and shows its changes on the open channels */
          public?: boolean;
          /** @description `false` shuts out identities made from now on */
          newVoters?: boolean;
          /** @description how many voters may take part from one address */
          maxVotersPerAddress?: number | null;
          /** @description at least two, of which no two look the same, unless the kind has none */
          options?: string[];
          /**
           * @description the form of the question
           * @enum {string}
           */
          kind?: "single" | "multiple" | "ranked" | "scale" | "words";
          /** @description for `multiple` */
          minChoices?: number;
          /** @description for `multiple`; by default, the number of options */
          maxChoices?: number;
          /**
           * @description for `ranked`
           * @enum {string}
           */
          method?: "irv" | "schulze";
          /** @description for `words`: `true` holds each word until it is shown, also those sent earlier */
          approval?: boolean;
          /**
           * @description what has one ballot
           * @enum {string}
           */
          voting?: "device" | "address" | "invite" | "relay";
          /** @description whether a new ballot replaces the voter's old one. If not, it is a `Conflict` */
          changeable?: boolean;
          /**
           * @description who sees them, and when
           * @enum {string}
           */
          results?: "live" | "afterVote" | "afterClose" | "hidden";
          closesAt?: string | null;
          /** @description the right options, which make it a quiz */
          correct?: number[] | null;
          /** @description for a quiz: it closes this long after it is shown */
          timerSeconds?: number | null;
        }
      | {
          /** @enum {string} */
          type: "board";
          shown?: boolean;
          title: string;
          /** @description lists it on the home page, and shows its changes on the open channels */
          public?: boolean;
          /** @description `false` shuts out identities made from now on */
          newVoters?: boolean;
          /** @description how many voters may take part from one address */
          maxVotersPerAddress?: number | null;
          /** @description `true` holds new and edited posts until a moderator approves them. Not for a public board */
          approval?: boolean;
          /** @description with `true`, voters' posts, edits and votes get `Closed` */
          locked?: boolean;
          /** @description the least time between one voter's posts; an earlier one gets `Cooldown` */
          slowModeSeconds?: number;
        }
      | {
          /** @enum {string} */
          type: "canvas";
          shown?: boolean;
          title: string;
          /** @description lists it on the home page, and shows its changes on the open channels */
          public?: boolean;
          /** @description `false` shuts out identities made from now on */
          newVoters?: boolean;
          /** @description how many painters may come from one address. The default holds only while there is a cooldown */
          maxVotersPerAddress?: number | null;
          width?: number;
          height?: number;
          /** @description between one painter's pixels. A change also holds for those already waiting */
          cooldownSeconds?: number;
          /** @description without one, any colour will do. Painted pixels outlast a change */
          palette?: string[] | null;
          /** @description `true` freezes the canvas */
          closed?: boolean;
        };
    NewKey: {
      /** @enum {string} */
      role: "moderator" | "relay";
      label?: string;
    };
    NewNickname: {
      nickname: string;
      /** @description with a host key or a relay key: any name for the person */
      voter?: string;
    };
    Player: {
      player: string;
      /** @description one of their nicknames was hidden or erased, so the next is held */
      needsApproval?: boolean;
      nickname?: string;
      /** @enum {string} */
      state?: "pending" | "approved" | "hidden";
    };
    PlayerPage: {
      players: components["schemas"]["Player"][];
      next?: string;
      seq: number;
    };
    Standing: {
      score: number;
      correct: number;
      players: number;
      /** @description once a quiz that they answered has closed */
      rank?: number;
    };
    FoundCode: {
      id: string;
      /** @description for a join code */
      title?: string;
      code?: string;
      /** @description for an invite code */
      invite?: string;
      seq: number;
    };
    /** @enum {string} */
    Reason:
      | "accountsOnly"
      | "addressFull"
      | "addressUsed"
      | "adminOnly"
      | "aheadOfStorage"
      | "alreadyVoted"
      | "badBearer"
      | "badColor"
      | "badCursor"
      | "badEnvelope"
      | "badHandshake"
      | "badHttp"
      | "badId"
      | "badJson"
      | "badMsgId"
      | "badMsgpack"
      | "badPainter"
      | "badParameter"
      | "badPresence"
      | "badSince"
      | "badTime"
      | "badToken"
      | "banned"
      | "boardLocked"
      | "canvasFrozen"
      | "channelForbidden"
      | "choiceCount"
      | "choiceLimits"
      | "cooldown"
      | "damaged"
      | "deadlinePassed"
      | "diffsGone"
      | "diskFull"
      | "fillTooLarge"
      | "fixedAtCreation"
      | "frozen"
      | "grantLost"
      | "grantNeeded"
      | "guessableMsgId"
      | "historyFull"
      | "hostOnly"
      | "httpsOnly"
      | "imagesBusy"
      | "inviteNeeded"
      | "inviteRevoked"
      | "inviteUnknown"
      | "inviteUsed"
      | "keyNeeded"
      | "keyOfRoom"
      | "listLength"
      | "listedTwice"
      | "logShortened"
      | "mixedChange"
      | "mixedRevocation"
      | "moderatorOnly"
      | "movedOn"
      | "msgIdReused"
      | "nestedTooDeep"
      | "neverReopens"
      | "nicknameTaken"
      | "noAnswer"
      | "noChallenge"
      | "noInvites"
      | "noNewVoters"
      | "noOptions"
      | "noQuestions"
      | "noQuizForm"
      | "noRelaying"
      | "noRoute"
      | "noSuchAnswer"
      | "noSuchBallot"
      | "noSuchExport"
      | "noSuchKey"
      | "noSuchListing"
      | "noSuchNode"
      | "noSuchOption"
      | "noSuchPainter"
      | "noSuchParent"
      | "noSuchQuery"
      | "noWords"
      | "nobodyRight"
      | "notAVoter"
      | "notCountedYet"
      | "notForThisKind"
      | "notInPalette"
      | "notInRoom"
      | "notOneOf"
      | "notShown"
      | "notSignedYet"
      | "notSubscribed"
      | "notThatStage"
      | "notUpgraded"
      | "notUtf8"
      | "notYourNode"
      | "notYours"
      | "numberOutOfRange"
      | "offCanvas"
      | "optionCount"
      | "optionTwice"
      | "outOfRange"
      | "overloaded"
      | "pinnedUnapproved"
      | "pollClosed"
      | "postEdited"
      | "postGone"
      | "postHeld"
      | "privateQuery"
      | "publicInRoom"
      | "publicIsLive"
      | "publicQueue"
      | "quizResults"
      | "relayKeyNeeded"
      | "relayOnly"
      | "relayedOnly"
      | "removalNeedsBan"
      | "required"
      | "resultsWithheld"
      | "reworded"
      | "roundReplaced"
      | "sameOptions"
      | "sealed"
      | "serverFull"
      | "slowMode"
      | "stageDown"
      | "stageMissing"
      | "storageFull"
      | "textEmpty"
      | "textTooLong"
      | "threadLocked"
      | "timerNeedsQuiz"
      | "tokenNeeded"
      | "tooDeep"
      | "tooFast"
      | "tooLargeToCopy"
      | "tooMany"
      | "tooManyAsked"
      | "tooManyBytes"
      | "tooManyConnections"
      | "tooManyMarks"
      | "tooManySubscriptions"
      | "transferCoding"
      | "unanswered"
      | "unknownCode"
      | "unknownEvent"
      | "unknownField"
      | "unknownForm"
      | "unknownRoute"
      | "unknownVoting"
      | "utf16"
      | "wordsWithheld"
      | "wrongBallot"
      | "wrongKey"
      | "wrongRoom"
      | "wrongType";
    Error: {
      /** @enum {string} */
      name:
        | "InvalidInput"
        | "Unauthorized"
        | "Forbidden"
        | "NotFound"
        | "Closed"
        | "Conflict"
        | "Gone"
        | "TooLarge"
        | "RateLimited"
        | "Cooldown"
        | "Unavailable"
        | "Timeout";
      /** @description for programmers. Its words may change */
      message: string;
      reason: components["schemas"]["Reason"];
      /** @description those in `ReasonParams`, and perhaps more */
      params: {
        [key: string]: string | number;
      };
      retryAfterMs?: number;
    };
    refusal: {
      error: components["schemas"]["Error"];
    };
    ReasonParams: {
      accountsOnly: Record<string, never>;
      addressFull: {
        most: number;
      };
      addressUsed: Record<string, never>;
      adminOnly: Record<string, never>;
      aheadOfStorage: Record<string, never>;
      alreadyVoted: {
        why: string;
      };
      badBearer: Record<string, never>;
      badColor: {
        field: string;
      };
      badCursor: Record<string, never>;
      badEnvelope: Record<string, never>;
      badHandshake: Record<string, never>;
      badHttp: {
        fault: string;
      };
      badId: {
        field: string;
      };
      badJson: Record<string, never>;
      badMsgId: {
        most: number;
      };
      badMsgpack: Record<string, never>;
      badPainter: {
        field: string;
      };
      badParameter: Record<string, never>;
      badPresence: Record<string, never>;
      badSince: Record<string, never>;
      badTime: {
        field: string;
      };
      badToken: {
        why: string;
      };
      banned: Record<string, never>;
      boardLocked: Record<string, never>;
      canvasFrozen: Record<string, never>;
      channelForbidden: {
        channel: string;
      };
      choiceCount: {
        allowed: string;
        given: number;
      };
      choiceLimits: {
        options: number;
      };
      cooldown: {
        seconds: number;
      };
      damaged: {
        why: string;
      };
      deadlinePassed: Record<string, never>;
      diffsGone: {
        seq: number;
      };
      diskFull: Record<string, never>;
      fillTooLarge: {
        most: number;
        pixels: number;
      };
      fixedAtCreation: {
        field: string;
      };
      frozen: {
        setting: string;
      };
      grantLost: Record<string, never>;
      grantNeeded: {
        more: string;
        query: string;
      };
      guessableMsgId: {
        least: number;
      };
      historyFull: {
        most: number;
      };
      hostOnly: Record<string, never>;
      httpsOnly: {
        url: string;
      };
      imagesBusy: Record<string, never>;
      inviteNeeded: Record<string, never>;
      inviteRevoked: Record<string, never>;
      inviteUnknown: Record<string, never>;
      inviteUsed: Record<string, never>;
      keyNeeded: Record<string, never>;
      keyOfRoom: Record<string, never>;
      listLength: {
        field: string;
        least: number;
        most: number;
      };
      listedTwice: {
        entry: string;
        field: string;
      };
      logShortened: Record<string, never>;
      mixedChange: Record<string, never>;
      mixedRevocation: Record<string, never>;
      moderatorOnly: Record<string, never>;
      movedOn: Record<string, never>;
      msgIdReused: Record<string, never>;
      nestedTooDeep: {
        most: number;
      };
      neverReopens: Record<string, never>;
      nicknameTaken: {
        nickname: string;
      };
      noAnswer: {
        fields: string;
      };
      noChallenge: Record<string, never>;
      noInvites: Record<string, never>;
      noNewVoters: Record<string, never>;
      noOptions: {
        kind: string;
      };
      noQuestions: Record<string, never>;
      noQuizForm: {
        kinds: string;
      };
      noRelaying: Record<string, never>;
      noRoute: {
        route: string;
      };
      noSuchAnswer: {
        most: number;
      };
      noSuchBallot: {
        allowed: string;
        parameter: string;
      };
      noSuchExport: Record<string, never>;
      noSuchKey: {
        serial: number;
      };
      noSuchListing: Record<string, never>;
      noSuchNode: {
        id: string;
      };
      noSuchOption: {
        most: number;
        option: number;
      };
      noSuchPainter: Record<string, never>;
      noSuchParent: {
        id: string;
      };
      noSuchQuery: {
        query: string;
        type: string;
      };
      noWords: {
        kind: string;
      };
      nobodyRight: Record<string, never>;
      notAVoter: Record<string, never>;
      notCountedYet: Record<string, never>;
      notForThisKind: {
        kind: string;
        setting: string;
      };
      notInPalette: {
        color: string;
      };
      notInRoom: {
        id: string;
      };
      notOneOf: {
        allowed: string;
        field: string;
      };
      notShown: Record<string, never>;
      notSignedYet: Record<string, never>;
      notSubscribed: Record<string, never>;
      notThatStage: Record<string, never>;
      notUpgraded: Record<string, never>;
      notUtf8: Record<string, never>;
      notYourNode: {
        node: string;
      };
      notYours: Record<string, never>;
      numberOutOfRange: {
        field: string;
        least: number;
        most: number;
      };
      offCanvas: {
        mostX: number;
        mostY: number;
      };
      optionCount: {
        least: number;
        most: number;
      };
      optionTwice: {
        option: number;
      };
      outOfRange: {
        field: string;
        least: number;
        most: number;
      };
      overloaded: Record<string, never>;
      pinnedUnapproved: Record<string, never>;
      pollClosed: Record<string, never>;
      postEdited: Record<string, never>;
      postGone: Record<string, never>;
      postHeld: Record<string, never>;
      privateQuery: Record<string, never>;
      publicInRoom: Record<string, never>;
      publicIsLive: Record<string, never>;
      publicQueue: Record<string, never>;
      quizResults: Record<string, never>;
      relayKeyNeeded: Record<string, never>;
      relayOnly: Record<string, never>;
      relayedOnly: Record<string, never>;
      removalNeedsBan: Record<string, never>;
      required: {
        field: string;
        rule: string;
      };
      resultsWithheld: {
        how: string;
      };
      reworded: Record<string, never>;
      roundReplaced: Record<string, never>;
      sameOptions: {
        first: number;
        option: string;
        second: number;
        twin: string;
      };
      sealed: Record<string, never>;
      serverFull: Record<string, never>;
      slowMode: {
        seconds: number;
      };
      stageDown: Record<string, never>;
      stageMissing: {
        stage: string;
      };
      storageFull: Record<string, never>;
      textEmpty: {
        field: string;
      };
      textTooLong: {
        field: string;
        most: number;
      };
      threadLocked: Record<string, never>;
      timerNeedsQuiz: Record<string, never>;
      tokenNeeded: Record<string, never>;
      tooDeep: {
        most: number;
      };
      tooFast: {
        most: number;
        seconds: number;
        what: string;
      };
      tooLargeToCopy: {
        most: number;
      };
      tooMany: {
        most: number;
      };
      tooManyAsked: {
        most: number;
      };
      tooManyBytes: {
        most: number;
      };
      tooManyConnections: {
        most: number;
      };
      tooManyMarks: {
        field: string;
        most: number;
      };
      tooManySubscriptions: {
        most: number;
      };
      transferCoding: Record<string, never>;
      unanswered: Record<string, never>;
      unknownCode: {
        length: number;
      };
      unknownEvent: {
        event: string;
      };
      unknownField: {
        allowed: string;
        field: string;
      };
      unknownForm: {
        kind: string;
      };
      unknownRoute: Record<string, never>;
      unknownVoting: Record<string, never>;
      utf16: Record<string, never>;
      wordsWithheld: Record<string, never>;
      wrongBallot: {
        given: string;
        wanted: string;
      };
      wrongKey: Record<string, never>;
      wrongRoom: Record<string, never>;
      wrongType: {
        expected: string;
        field: string;
      };
    };
  };
  responses: never;
  parameters: never;
  requestBodies: never;
  headers: never;
  pathItems: never;
}
export type Server = components["schemas"]["Server"];
export type Poll = components["schemas"]["Poll"];
export type Runoff = components["schemas"]["Runoff"];
export type Schulze = components["schemas"]["Schulze"];
export type Word = components["schemas"]["Word"];
export type Tally = components["schemas"]["Tally"];
export type Review = components["schemas"]["Review"];
export type WithheldWord = components["schemas"]["WithheldWord"];
export type Board = components["schemas"]["Board"];
export type Post = components["schemas"]["Post"];
export type PostTally = components["schemas"]["PostTally"];
export type BoardTally = components["schemas"]["BoardTally"];
export type PostListing = components["schemas"]["PostListing"];
export type BoardBanChanges = components["schemas"]["BoardBanChanges"];
export type Canvas = components["schemas"]["Canvas"];
export type Pixels = components["schemas"]["Pixels"];
export type AgendaEntry = components["schemas"]["AgendaEntry"];
export type Room = components["schemas"]["Room"];
export type IssuedKey = components["schemas"]["IssuedKey"];
export type RoomConsole = components["schemas"]["RoomConsole"];
export type LeaderboardRow = components["schemas"]["LeaderboardRow"];
export type Leaderboard = components["schemas"]["Leaderboard"];
export type RoomPlayers = components["schemas"]["RoomPlayers"];
export type PlayerName = components["schemas"]["PlayerName"];
export type Home = components["schemas"]["Home"];
export type HomeEntry = components["schemas"]["HomeEntry"];
export type HomeListing = components["schemas"]["HomeListing"];
export type NodeMessage = components["schemas"]["NodeMessage"];
export type Ballot = components["schemas"]["Ballot"];
export type Receipt = components["schemas"]["Receipt"];
export type PollMe = components["schemas"]["PollMe"];
export type BoardMe = components["schemas"]["BoardMe"];
export type CanvasMe = components["schemas"]["CanvasMe"];
export type RoomMe = components["schemas"]["RoomMe"];
export type NewPoll = components["schemas"]["NewPoll"];
export type Created = components["schemas"]["Created"];
export type PollChange = components["schemas"]["PollChange"];
export type NewBallot = components["schemas"]["NewBallot"];
export type NewInvites = components["schemas"]["NewInvites"];
export type InclusionProof = components["schemas"]["InclusionProof"];
export type ConsistencyProof = components["schemas"]["ConsistencyProof"];
export type InviteTotals = components["schemas"]["InviteTotals"];
export type InviteCode = components["schemas"]["InviteCode"];
export type InvitePage = components["schemas"]["InvitePage"];
export type NewBoard = components["schemas"]["NewBoard"];
export type BoardChange = components["schemas"]["BoardChange"];
export type NewPost = components["schemas"]["NewPost"];
export type PostChange = components["schemas"]["PostChange"];
export type CountedPost = components["schemas"]["CountedPost"];
export type PostPage = components["schemas"]["PostPage"];
export type BoardBan = components["schemas"]["BoardBan"];
export type NewCanvas = components["schemas"]["NewCanvas"];
export type CanvasChange = components["schemas"]["CanvasChange"];
export type NewPixel = components["schemas"]["NewPixel"];
export type Painted = components["schemas"]["Painted"];
export type NewFill = components["schemas"]["NewFill"];
export type Filled = components["schemas"]["Filled"];
export type CanvasBan = components["schemas"]["CanvasBan"];
export type PixelChange = components["schemas"]["PixelChange"];
export type PixelHistory = components["schemas"]["PixelHistory"];
export type CanvasBans = components["schemas"]["CanvasBans"];
export type NewRoom = components["schemas"]["NewRoom"];
export type CreatedRoom = components["schemas"]["CreatedRoom"];
export type RoomOrigin = components["schemas"]["RoomOrigin"];
export type RoomChange = components["schemas"]["RoomChange"];
export type NewRoomItem = components["schemas"]["NewRoomItem"];
export type NewKey = components["schemas"]["NewKey"];
export type NewNickname = components["schemas"]["NewNickname"];
export type Player = components["schemas"]["Player"];
export type PlayerPage = components["schemas"]["PlayerPage"];
export type Standing = components["schemas"]["Standing"];
export type FoundCode = components["schemas"]["FoundCode"];
export type Reason = components["schemas"]["Reason"];
export type Error = components["schemas"]["Error"];
export type Refusal = components["schemas"]["refusal"];
export type ReasonParams = components["schemas"]["ReasonParams"];
export type $defs = Record<string, never>;
export type operations = Record<string, never>;
