import { mugServer } from "./lib/app/server/main.ts";
import { runProgram } from "./lib/app/program.ts";

await runProgram(mugServer);
