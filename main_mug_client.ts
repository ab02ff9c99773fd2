import { mugClient } from "./lib/app/client/main.ts";
import { runProgram } from "./lib/app/program.ts";

await runProgram(mugClient);
