import { mugServer } from "./lib/app/server/main.ts";
import { IS_STORY_THREAD } from "./lib/app/server/story_thread.ts";
import { runProgram } from "./lib/app/program.ts";

if (!IS_STORY_THREAD) await runProgram(mugServer);
