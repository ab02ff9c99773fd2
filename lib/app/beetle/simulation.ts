import { Simulation, type SimulationPlan } from "../../beetle/simulation.ts";
import { addTally, emptyTally, type Tally } from "../../beetle/tally.ts";

export interface SimulationOptions {
  /**
   * A module that calls {@link serveSimulation} when it runs in a worker. The program passes its
   * main module: the one file that is sure to be there in an executable or a bundle.
   */
  readonly workerModule: string;
  /** The most threads to use. By default, one for each core. */
  readonly threads?: number;
  /** Called after each batch with the share that is done, from 0 to 1. */
  readonly onProgress?: (done: number) => void;
}

interface BatchOrder {
  readonly plan: SimulationPlan;
  readonly batch: number;
}

interface WorkerScope {
  onmessage: (event: MessageEvent<BatchOrder>) => void;
  postMessage(tally: Tally): void;
}

/** Starting a worker costs about as much as playing a few batches. */
const MIN_BATCHES_PER_WORKER = 4;

/** Plays the plan's games, on several threads when there are enough games to share. */
export async function runSimulation(
  plan: SimulationPlan,
  { workerModule, threads = navigator.hardwareConcurrency, onProgress }: SimulationOptions,
): Promise<Tally> {
  const simulation = new Simulation(plan);
  const total = emptyTally(plan.players);
  let [started, finished] = [0, 0];
  const takeBatches = async (play: (batch: number) => Tally | Promise<Tally>): Promise<void> => {
    while (started < simulation.batches) {
      addTally(total, await play(started++));
      finished++;
      onProgress?.(finished / simulation.batches);
    }
  };

  const useful = Math.min(threads, Math.floor(simulation.batches / MIN_BATCHES_PER_WORKER));
  if (useful < 2) {
    await takeBatches((batch) => simulation.playBatch(batch));
    return total;
  }
  const workers = Array.from(
    { length: useful },
    () => new Worker(workerModule, { type: "module" }),
  );
  try {
    await Promise.all(
      workers.map((worker) => takeBatches((batch) => ask(worker, { plan, batch }))),
    );
    return total;
  } finally {
    for (const worker of workers) worker.terminate();
  }
}

function ask(worker: Worker, order: BatchOrder): Promise<Tally> {
  return new Promise((resolve, reject) => {
    worker.onmessage = (event: MessageEvent<Tally>) => resolve(event.data);
    worker.onerror = (event) => {
      event.preventDefault();
      reject(new Error(`a simulation thread failed: ${event.message}`));
    };
    worker.postMessage(order);
  });
}

export function isWorker(scope: object): scope is WorkerScope {
  return "WorkerGlobalScope" in scope;
}

/** Makes this worker play the batches that it is sent, all of which belong to one plan. */
export function serveSimulation(scope: WorkerScope): void {
  let simulation: Simulation | undefined;
  scope.onmessage = ({ data: { plan, batch } }) => {
    simulation ??= new Simulation(plan);
    scope.postMessage(simulation.playBatch(batch));
  };
}
