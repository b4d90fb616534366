// A program against the client that openapi-typescript makes of the served description.
import createClient from "openapi-fetch";
import type { paths } from "./api.js";

export async function run(baseUrl: string): Promise<object> {
  const client = createClient<paths>({ baseUrl });
  const as = (token: string) => ({ headers: { authorization: `Bearer ${token}` } });

  const room = (await client.POST("/api/rooms", { body: { title: "Talk" } })).data!;
  const inRoom = { params: { path: { id: room.id } }, ...as(room.hostKey) };
  const added = await client.POST("/api/rooms/{id}/items", {
    ...inRoom,
    body: { type: "poll", title: "Lunch?", options: ["Soup", "Salad"], kind: "ranked", shown: true },
  });
  const path = { id: added.data!.id };
  const voter = as((await client.POST("/api/voters")).data!.token);
  const receipt = (await client.POST("/api/polls/{id}/votes", { params: { path }, body: { choice: [1, 0] }, ...voter }))
    .data!;
  const proof = (await client.GET("/api/polls/{id}/proof", { params: { path, query: { index: receipt.index } } }))
    .data!;
  const poll = (await client.GET("/api/polls/{id}", { params: { path } })).data!;
  const refusal = (
    await client.PATCH("/api/polls/{id}", { params: { path }, body: { title: "Tea?" }, ...as(room.hostKey) })
  ).error!.error;

  // @ts-expect-error no such kind
  const misnamed = await client.POST("/api/polls", { body: { title: "Lunch?", kind: "several" } });
  // @ts-expect-error the index is required
  const unplaced = await client.GET("/api/polls/{id}/proof", { params: { path, query: {} } });

  const winner: number | null | undefined = poll.tally.irv?.winner;
  return {
    winner: poll.options[winner ?? -1],
    size: proof.size,
    refusal: [refusal.reason === "frozen", refusal.params.setting],
    wrong: [misnamed, unplaced].map(({ error }) => error?.error.reason),
  };
}
