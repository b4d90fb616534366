// The process that `tryAbuse` starts.
import { abuses } from "./abuses.js";
import { Site } from "./harness.js";

process.on("disconnect", () => process.exit());
process.once("message", ({ name, port, plan, scale }) => abuses[name].run(new Site(port), plan, scale));
