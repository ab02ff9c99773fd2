import { beetleProgram } from "./lib/app/beetle/main.ts";
import { runProgram } from "./lib/app/program.ts";
import { isWorker, serveSimulation } from "./lib/app/beetle/simulation.ts";

// Simulation threads start from this same module, so an executable needs no second file.
if (isWorker(self)) serveSimulation(self);
else await runProgram(beetleProgram(import.meta.url));
